#include "app/explore/streams_runner.h"

#include "compute/streams/lab.h"

namespace lloyd {

StreamsRunner::StreamsRunner(Engine& engine)
    : m_engine(&engine),
      m_lab(engine.worker().owner()(std::make_unique<StreamsLab>())),
      m_lane(engine.worker(), Priority::Background, [this](const std::exception_ptr& failure) {
          // The failure does not switch to the CPU: a GPU without room for the experiment may still fit the run.
          if (failure) Q_EMIT m_engine->failed(messageOf(failure));
          Q_EMIT activityChanged();
      }) {}

void StreamsRunner::start(const StreamsSetup& setup) {
    m_lane.start([this, setup, lab = m_lab, backends = m_engine->backends()](Job& job) {
        job.reply([this, outcome = lab->run(*backends->get(BackendChoice::Cuda), setup, job.pacer)] {
            Q_EMIT measured(outcome);
        });
    });
    Q_EMIT activityChanged();
}

void StreamsRunner::forgetInputs() {
    m_lab = m_engine->worker().owner()(std::make_unique<StreamsLab>());
}

std::optional<Activity> StreamsRunner::activity() const {
    return m_lane.busy() ? std::optional(Activity{"Measuring streams"}) : std::nullopt;
}

void StreamsRunner::cancel() {
    m_lane.cancel();
    Q_EMIT activityChanged();
}

} // namespace lloyd
