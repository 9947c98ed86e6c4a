#include "app/document/comparer.h"

#include "compute/image/colors.h"
#include "compute/methods/kmeans/edited_run.h"

#include <algorithm>

namespace lloyd {

Comparer::Comparer(Engine& engine)
    : m_engine(&engine),
      m_backendLane(engine.worker(), Priority::Background, std::bind_front(&Comparer::endTurn, this)),
      m_openCvLane(m_openCvWorker, Priority::Background, std::bind_front(&Comparer::endTurn, this)) {}

void Comparer::start(const Run& run) {
    if (!run.summary) return;
    cancel();
    const auto [start, updates] = lastPlainStretch(run.frames);
    m_updates = std::clamp(updates, 1, maxOpenCvUpdates);
    Contest contest{{}, start->centers, m_updates, run.subject->hasUnitRows()};
    if (run.subject->image()) {
        // cv::kmeans is given plain pixels, so the contest is in sRGB whatever the run's space.
        PointsInfo srgb = run.subject->info;
        if (std::exchange(srgb.space, ColorSpace::Srgb) != ColorSpace::Srgb)
            contest.start = pointsOf(colorsOf(start->centers, run.subject->info), srgb);
        contest.data = *run.subject->image();
    } else {
        contest.data = run.subject->dataset();
    }
    m_contest = m_openCvWorker.owner()(std::make_unique<const Contest>(std::move(contest)));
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
