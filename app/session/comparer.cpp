#include "app/session/comparer.h"

#include <algorithm>

namespace lloyd {

Comparer::Comparer(Engine& engine)
    : m_engine(&engine),
      m_backendLane(engine.worker(), Priority::Background, std::bind_front(&Comparer::endTurn, this)),
      m_openCvLane(m_openCvWorker, Priority::Background, std::bind_front(&Comparer::endTurn, this)) {}

void Comparer::start(const Run& run) {
    if (!run.summary) return;
    cancel();
    m_updates = std::clamp(run.summary->updates, 1, maxOpenCvUpdates);
    const Frame& firstPass = *std::ranges::find(run.frames, FrameKind::Assign, &Frame::kind);
    m_contest = m_openCvWorker.owner()(
        std::make_unique<const Contest>(Contest{run.data->content, firstPass.labelledBy->values, m_updates}));
    m_contenders = {{"CPU"}, {"OpenCV"}};
    if (m_engine->hasGpu()) m_contenders.insert(m_contenders.begin(), {"GPU"});
    m_turn = 0;
    startTurn();
}

void Comparer::cancel() {
    if (!busy()) return;
    m_backendLane.cancel();
    m_openCvLane.cancel();
    m_contest = nullptr;
    for (; m_turn < m_contenders.size(); ++m_turn)
        if (!m_contenders[m_turn].entry) m_contenders[m_turn].failure = "Cancelled.";
    Q_EMIT changed();
}

void Comparer::clear() {
    cancel();
    m_contenders.clear();
    Q_EMIT changed();
}

void Comparer::startTurn() {
    const std::size_t turnsLeft = m_contenders.size() - m_turn;
    if (turnsLeft == 0) {
        m_contest = nullptr;
    } else if (turnsLeft == 1) {
        m_openCvLane.start([this, contest = m_contest](Job& job) {
            job.reply([this, entry = runOnOpenCv(*contest, job.pacer), description = openCvDescription()] {
                record(entry, description);
            });
        });
    } else {
        const BackendChoice choice = turnsLeft == 2 ? BackendChoice::Cpu : BackendChoice::Cuda;
        m_backendLane.start([this, choice, contest = m_contest, backends = m_engine->backends()](Job& job) {
            const std::shared_ptr<Backend> backend = backends->get(choice);
            job.reply(
                [this, entry = runOnBackend(*contest, *backend, job.pacer),
                 description = backend->deviceName() + ", " + backend->details()] { record(entry, description); });
        });
    }
    Q_EMIT changed();
}

void Comparer::record(const ContestEntry& entry, const std::string& description) {
    m_contenders[m_turn].entry = entry;
    m_contenders[m_turn].description = QString::fromStdString(description);
}

void Comparer::endTurn(const std::exception_ptr& failure) {
    if (failure) m_contenders[m_turn].failure = messageOf(failure);
    ++m_turn;
    startTurn();
}

} // namespace lloyd
