#include "app/session/playback.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace lloyd {

std::vector<double> Moment::centroids() const {
    const PointsInfo& info = data()->info;
    const Centroids& target = *frame()->shown;
    std::vector<double> positions = info.toUser(target.values);
    if (glide >= 1) return positions;

    const Centroids& source = *run->frames[from].shown;
    const std::vector<double> origins = info.toUser(source.values);
    std::unordered_map<int, std::size_t> rowOfId;
    for (std::size_t row = 0; row < source.ids.size(); ++row) rowOfId[source.ids[row]] = row;
    for (std::size_t row = 0; row < target.ids.size(); ++row) {
        const auto origin = rowOfId.find(target.ids[row]);
        if (origin == rowOfId.end()) continue;
        for (std::size_t j = 0; j < info.columns; ++j) {
            double& position = positions[row * info.columns + j];
            position = std::lerp(origins[origin->second * info.columns + j], position, glide);
        }
    }
    return positions;
}

Playback::Playback() {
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
    m_moment = {std::move(run), index, index};
    Q_EMIT runReplaced();
    Q_EMIT runChanged();
    moveTo(index, false);
    if (!playing) return pause();
    setPlaying(true);
    m_dwell.start(stepMilliseconds());
}

void Playback::catchUp() {
    Q_EMIT runChanged();
    if (m_playing && !m_dwell.isActive()) advance();
}

int Playback::lastIndex() const {
    return m_moment.frame() ? static_cast<int>(run()->frames.size()) - 1 : 0;
}

void Playback::play() {
    if (!run() || m_playing) return;
    setPlaying(true);
    if (m_moment.index < lastIndex() || run()->growing) return advance();
    moveTo(0, false);
    m_dwell.start(stepMilliseconds());
}

void Playback::pause() {
    m_dwell.stop();
    setPlaying(false);
}

void Playback::setSpeed(double speed) {
    m_speed = speed;
    Q_EMIT stateChanged();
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
    const Moment before = std::exchange(m_moment, moment);
    if (before.run != moment.run) {
        Q_EMIT runReplaced();
        Q_EMIT runChanged();
    }
    if (before.run != moment.run || before.index != moment.index) Q_EMIT frameChanged();
    Q_EMIT momentChanged();
}

void Playback::advance() {
    if (m_moment.index < lastIndex()) {
        moveTo(m_moment.index + 1, true);
        m_dwell.start(stepMilliseconds());
    } else if (!run()->growing) {
        pause();
    }
}

void Playback::moveTo(int index, bool gliding) {
    m_glide.stop();
    const bool glides = gliding && run()->frames[index].shown != m_moment.frame()->shown;
    m_moment = {m_moment.run, index, m_moment.index, glides ? 0.0 : 1.0};
    if (glides) {
        m_glide.setDuration(stepMilliseconds() * 9 / 10);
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
