#pragma once

#include "compute/backend/backend.h"
#include "compute/streams/experiment.h"

#include <map>

namespace lloyd {

/// What a job computes, and on how much: "Euclidean distances from 16,384 rows to 1,024, of 1,024 columns".
std::string describe(StreamsJob job);

/// Runs experiments with streams. It keeps each job's input, and the CPU's answer, for the next one.
class StreamsLab {
public:
    StreamsLab();
    ~StreamsLab();

    /// The run of median length among several. Throws an `Error` for a setup that is out of range, and a `DeviceError`
    /// if `backend` is no GPU.
    StreamsOutcome run(Backend& backend, const StreamsSetup& setup, Pacer& pacer);

private:
    struct Material;
    std::map<StreamsJob, std::unique_ptr<Material>> m_materials;
};

} // namespace lloyd
