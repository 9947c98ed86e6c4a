#pragma once

#include "app/jobs/lane_task.h"
#include "app/subjects/subject.h"

#include <lloyd/distances.h>

namespace lloyd {

/// The times for one matrix, in milliseconds. Each is a median, with the rows already where they are computed.
struct DistanceTimes {
    struct Gpu {
        double onDevice = 0, toHost = 0;
        bool sameBits = false; ///< Whether every cell has the same bits as the CPU's.
    };

    Metric metric = Metric::Euclidean;
    std::size_t rows = 0; ///< How many leading rows were used, since the whole matrix may be too large.
    double cpu = 0;
    std::optional<Gpu> gpu = {};
};

/// Times a distance matrix on the CPU backend and on the GPU, if there is one.
class DistanceComparer : public LaneTask {
    Q_OBJECT
public:
    explicit DistanceComparer(Engine& engine);

    void start(const std::shared_ptr<const Subject>& subject, Metric metric);

    /// Stops, and forgets the result.
    void clear();

    const std::optional<DistanceTimes>& times() const { return m_times; }

private:
    std::optional<DistanceTimes> m_times;
};

} // namespace lloyd
