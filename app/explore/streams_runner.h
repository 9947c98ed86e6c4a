#pragma once

#include "app/jobs/lane_task.h"
#include "compute/streams/experiment.h"

namespace lloyd {

class StreamsLab;

/// Runs experiments with streams on the worker, one at a time. It uses the GPU whichever backend clusters.
class StreamsRunner : public LaneTask {
    Q_OBJECT
public:
    explicit StreamsRunner(Engine& engine);

    void start(const StreamsSetup& setup);

    /// Frees the inputs that are kept from one experiment to the next, once any in progress has ended.
    void forgetInputs();

Q_SIGNALS:
    void measured(const StreamsOutcome& outcome);

private:
    std::shared_ptr<StreamsLab> m_lab;
};

} // namespace lloyd
