#include "app/playback/playback.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

/// In brisk playback a frame is shown for at least this long.
constexpr int shortestDwell = 40;

/// Whether none of the frames that a view reads for this moment is evicted.
bool isAtHand(const Moment& moment) {
    const Frame* frame = moment.frame();
    if (!frame) return true;
    const bool needsBefore = frame->step->readsPrevious;
    return !isEvicted(*frame) && !(needsBefore && moment.frame(-1) && isEvicted(*moment.frame(-1)));
}

} // namespace

Playback::Playback(Engine& engine)
    : m_engine(&engine), m_recalling(engine.worker(), Priority::Foreground, [this](const std::exception_ptr& failure) {
          const std::function<void()> retry = std::exchange(m_retry, {});
          failure ? pause() : retry();
          m_engine->report(failure);
          Q_EMIT recallingChanged();
      }) {
    m_dwell.setSingleShot(true);
    connect(&m_dwell, &QTimer::timeout, this, &Playback::advance);
    m_glide.setStartValue(0.0);
    m_glide.setEndValue(1.0);
    m_glide.setEasingCurve(QEasingCurve::InOutCubic);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant& value) {
        if (m_glide.state() != QAbstractAnimation::Running) return;
        m_moment.glide = value.toDouble();
        Q_EMIT momentChanged();
    });
}

void Playback::show(std::shared_ptr<const Run> run, int index, bool playing) {
    m_glide.stop();
    replaceRun(std::move(run), index);
    if (m_moment.index != index) moveTo(m_moment.index, false); // Frame 0 is shown while `index` is recomputed.
    moveTo(index, false);
    if (!playing) return pause();
    setPlaying(true);
    startClock();
    // A run that is still growing gets a moment to finish, so that its pace can be even.
    m_dwell.start(m_moment.run->growing ? stepMilliseconds() : dwellMilliseconds());
}

void Playback::catchUp() {
    Q_EMIT runChanged();
    if (m_playing && !run()->growing && isBrisk() && m_dwell.remainingTime() > dwellMilliseconds())
        m_dwell.start(dwellMilliseconds());
    if (m_playing && !m_dwell.isActive()) advance();
}

int Playback::lastIndex() const {
    return m_moment.frame() ? static_cast<int>(run()->frames.size()) - 1 : 0;
}

void Playback::play() {
    if (!run() || m_playing) return;
    setPlaying(true);
    const bool goesOn = m_moment.index < lastIndex() || run()->growing;
    if (!goesOn) moveTo(0, false);
    startClock();
    goesOn ? advance() : m_dwell.start(dwellMilliseconds());
}

void Playback::pause() {
    m_dwell.stop();
    setPlaying(false);
}

void Playback::setSpeed(double speed) {
    if (std::exchange(m_speed, speed) != speed) startClock();
    Q_EMIT stateChanged();
}

void Playback::setInLesson(bool inLesson) {
    if (std::exchange(m_inLesson, inLesson) == inLesson || !m_playing) return;
    startClock();
    m_dwell.start(dwellMilliseconds());
}

void Playback::step(int frames) {
    pause();
    const int index = std::clamp(m_moment.index + frames, 0, lastIndex());
    if (index != m_moment.index) moveTo(index, true);
}

void Playback::seek(int index) {
    pause();
    moveTo(std::clamp(index, 0, lastIndex()), false);
}

void Playback::hold(const Moment& moment) {
    pause();
    m_glide.stop();
    const bool replaced = m_moment.run != moment.run;
    if (replaced) replaceRun(moment.run, moment.index);
    const int before = m_moment.index;
    if (Moment target = moment; prepare(target, [this, moment] { hold(moment); })) m_moment = target;
    if (replaced || before != m_moment.index) Q_EMIT frameChanged();
    Q_EMIT momentChanged();
}

void Playback::replaceRun(std::shared_ptr<const Run> run, int index) {
    cancelRecall();
    m_recalled = nullptr;
    m_moment = {std::move(run), index, index};
    if (!isAtHand(m_moment)) m_moment.index = m_moment.from = 0;
    Q_EMIT runReplaced();
    Q_EMIT runChanged();
}

bool Playback::prepare(Moment& target, std::function<void()> retry) {
    target.recalled = m_recalled;
    if (isAtHand(target)) {
        if (target.glide < 1 && isEvicted(*target.frame(target.from - target.index))) target.glide = 1;
        cancelRecall();
        return true;
    }
    m_retry = std::move(retry);
    if (std::exchange(m_awaitedIndex, target.index) == target.index && recalling()) return false;
    m_recalling.start([this, recall = Recall(*target.run, target.index, m_recalled.get())](Job& job) {
        job.reply(
            [this, stretch = std::make_shared<const RecomputedFrames>(recall(job.pacer))] { m_recalled = stretch; });
    });
    Q_EMIT recallingChanged();
    return false;
}

void Playback::cancelRecall() {
    if (!recalling()) return;
    m_recalling.cancel();
    m_retry = {};
    Q_EMIT recallingChanged();
}

bool Playback::isBrisk() const {
    return !m_inLesson && run() && (run()->subject->image() || run()->subject->tableFile());
}

void Playback::startClock() {
    m_clock.start();
    m_shareAtClockStart = static_cast<double>(m_moment.index) / std::max(lastIndex(), 1);
}

int Playback::dwellMilliseconds() const {
    if (!isBrisk()) return stepMilliseconds();
    const int even = static_cast<int>(briskMilliseconds / m_speed / std::max(lastIndex(), 1));
    return std::min(std::max(even, shortestDwell), stepMilliseconds());
}

/// The next frame to play. Brisk playback takes the one that the clock has reached, and waits for no evicted frame.
int Playback::dueIndex() const {
    if (!isBrisk()) return m_moment.index + 1;
    const double share = m_shareAtClockStart + static_cast<double>(m_clock.elapsed()) * m_speed / briskMilliseconds;
    int index = std::max(m_moment.index + 1, static_cast<int>(std::lround(std::min(share, 1.0) * lastIndex())));
    while (index < lastIndex() && !isAtHand({m_moment.run, index})) ++index;
    return index;
}

void Playback::advance() {
    if (m_moment.index < lastIndex()) {
        moveTo(dueIndex(), true);
        m_dwell.start(dwellMilliseconds());
    } else if (!run()->growing) {
        pause();
    }
}

void Playback::moveTo(int index, bool gliding) {
    Moment target{m_moment.run, index, m_moment.index,
                  gliding && movesCenters(*run(), m_moment.index, index) ? 0. : 1.};
    if (!prepare(target, [this, index, gliding] { moveTo(index, gliding); })) return;
    m_glide.stop();
    m_moment = target;
    if (target.glide < 1) {
        m_glide.setDuration((m_playing ? dwellMilliseconds() : stepMilliseconds()) * 9 / 10);
        m_glide.start();
    }
    Q_EMIT frameChanged();
    Q_EMIT momentChanged();
}

void Playback::setPlaying(bool playing) {
    if (std::exchange(m_playing, playing) != playing) Q_EMIT stateChanged();
}

int Playback::stepMilliseconds() const {
    return static_cast<int>(500 / m_speed);
}

} // namespace lloyd
