#include "app/explore/streams_runner.h"

#include "compute/streams/lab.h"

namespace lloyd {

StreamsRunner::StreamsRunner(Engine& engine)
    : LaneTask(engine, Priority::Background), m_lab(engine.worker().owner()(std::make_unique<StreamsLab>())) {}

void StreamsRunner::start(const StreamsSetup& setup) {
    startJob("Measuring streams", [this, setup, lab = m_lab, backends = engine().backends()](Job& job) {
        job.reply([this, outcome = lab->run(*backends->get(BackendChoice::Cuda), setup, job.pacer)] {
            Q_EMIT measured(outcome);
        });
    });
}

void StreamsRunner::forgetInputs() {
    m_lab = engine().worker().owner()(std::make_unique<StreamsLab>());
}

} // namespace lloyd
