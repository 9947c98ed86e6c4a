#pragma once

#include "app/jobs/engine.h"
#include "app/jobs/task.h"
#include "compute/streams/experiment.h"

namespace lloyd {

class StreamsLab;

/// Runs experiments with streams on the worker, one at a time. It uses the GPU whichever backend clusters.
class StreamsRunner : public Task {
    Q_OBJECT
public:
    explicit StreamsRunner(Engine& engine);

    void start(const StreamsSetup& setup);

    /// Frees the inputs that are kept from one experiment to the next, once any in progress has ended.
    void forgetInputs();

    std::optional<Activity> activity() const override;
    void cancel() override;

Q_SIGNALS:
    void measured(const StreamsOutcome& outcome);

private:
    Engine* m_engine;
    std::shared_ptr<StreamsLab> m_lab;
    Lane m_lane;
};

} // namespace lloyd
