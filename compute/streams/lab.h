#pragma once

#include "compute/backend/backend.h"
#include "compute/streams/experiment.h"

#include <map>

namespace lloyd {

/// Describes a job and its size: "Euclidean distances from 16,384 rows to 1,024, of 1,024 columns".
std::string describe(StreamsJob job);

/// Runs experiments with streams. It caches each job's input and the CPU's answer for later experiments.
class StreamsLab {
public:
    StreamsLab();
    ~StreamsLab();

    /// Repeats the experiment and returns the repetition of median duration. Throws an `Error` for a setup that is out
    /// of range, and a `DeviceError` if `backend` is not a GPU.
    StreamsOutcome run(Backend& backend, const StreamsSetup& setup, Pacer& pacer);

private:
    struct Material;
    std::map<StreamsJob, std::unique_ptr<Material>> m_materials;
};

} // namespace lloyd
