#include "app/playback/side_by_side.h"

#include <algorithm>

namespace lloyd {
namespace {

/// How far a run has come: its assignments so far, and the frames since the last of them.
using Milestone = std::pair<int, int>;

Milestone after(Milestone stage, const Frame& frame) {
    return frame.assigns() ? Milestone{stage.first + 1, 0} : Milestone{stage.first, stage.second + 1};
}

QString phraseOf(const Parameter& parameter, double value) {
    if (parameter.phrase) return QString::fromStdString(parameter.phrase(value));
    const QString label = QString::fromStdString(parameter.label).toLower();
    if (parameter.type == Parameter::Type::Flag) return value != 0 ? label : "not: " + label;
    if (parameter.type != Parameter::Type::Choice) return label + ' ' + QString::number(value);
    return label + ' ' + QString::fromStdString(parameter.choices[static_cast<std::size_t>(value)].label);
}

QString describe(const std::vector<Edit>& edits) {
    if (edits.empty()) return "as it ran";
    return std::ranges::all_of(edits, &Edit::improves) ? "improved" : "edited by hand";
}

} // namespace

int frameInStep(const Run& leader, int index, const Run& follower) {
    Milestone target;
    for (int i = 0; i <= index; ++i) target = after(target, leader.frames[i]);
    // Seedings differ in length, but both are complete before the first assignment.
    if (target.first == 0 && index + 1 < std::ssize(leader.frames) && leader.frames[index + 1].assigns())
        target.second = static_cast<int>(follower.frames.size());

    int reached = 0;
    Milestone stage;
    for (const Frame& frame : follower.frames) {
        stage = after(stage, frame);
        if (stage > target) break;
        ++reached;
    }
    return std::max(reached - 1, 0);
}

QString differences(const Run& run, const Run& other) {
    const RunSettings &own = run.settings, &theirs = other.settings;
    QStringList parts;
    const auto noteParameters = [&](Parameter::Place place) {
        for (const Parameter& parameter : own.method().parameters)
            if (const double value = own[parameter.key];
                parameter.place == place &&
                (!theirs.method().parameter(parameter.key) || value != theirs[parameter.key]))
                parts << phraseOf(parameter, value);
    };
    if (run.subject->standardized() != other.subject->standardized())
        parts << (run.subject->standardized() ? "standardized" : "not standardized");
    else if (run.subject->recipe != other.subject->recipe)
        parts << "its own data";
    if (&own.method() != &theirs.method()) parts << QString::fromStdString(own.method().name);
    noteParameters(Parameter::Place::Main);
    if (own.seed != theirs.seed) parts << QString("seed %1").arg(own.seed);
    if (&own.method() == &theirs.method()) noteParameters(Parameter::Place::More);
    if (run.edits != other.edits) parts << describe(run.edits);
    if (run.subject->onGpu != other.subject->onGpu) parts << (run.subject->onGpu ? "GPU" : "CPU");
    return parts.join(", ");
}

SideBySide::SideBySide(Playback& current)
    : m_current(&current),
      m_follower(current.engine()),
      m_moving(current.engine().worker(), Priority::Foreground, std::bind_front(&Engine::report, &current.engine())) {
    connect(&current.engine(), &Engine::deviceFailed, this, &SideBySide::movePinToCpu);
    connect(&current, &Playback::runReplaced, this, [this] {
        m_follower.pause();
        if (!m_pin || !m_pin->subject->sharesAxesWith(*m_current->moment().subject())) unpin();
    });
    connect(&current, &Playback::momentChanged, this, &SideBySide::follow);
    connect(&current, &Playback::stateChanged, this, &SideBySide::followState);
    for (const auto signal : {&Playback::frameChanged, &Playback::stateChanged})
        connect(&m_follower, signal, this, &SideBySide::timelineChanged);
}

bool SideBySide::canPin() const {
    const Run* run = m_current->run();
    return run && run->summary && !run->growing && run != m_pin.get();
}

void SideBySide::pin() {
    if (canPin()) setPin(m_current->moment().run);
}

void SideBySide::unpin() {
    setPin(nullptr);
}

void SideBySide::setPin(std::shared_ptr<const Run> run) {
    const bool changed = run != m_pin;
    m_pin = std::move(run);
    if (changed) m_moving.cancel();
    if (m_current->run()) m_follower.hold(m_pin ? m_current->moment() : Moment{m_current->moment().run});
    if (!changed) return;
    Q_EMIT pinChanged();
    Q_EMIT timelineChanged();
}

void SideBySide::movePinToCpu() {
    if (!m_pin || !m_pin->subject->onGpu || m_moving.busy()) return;
    Engine& engine = m_current->engine();
    m_moving.start(
        [this, lost = m_pin->subject, backends = engine.backends(), own = engine.worker().owner()](Job& job) {
            auto subject =
                Subject::load(lost->recipe, lost->content, lost->form, backends->get(BackendChoice::Cpu), job.pacer);
            job.reply([this, moved = own(std::move(subject))] {
                const auto run = std::make_shared<Run>(*m_pin);
                run->subject = moved;
                setPin(run);
                follow();
            });
        });
}

void SideBySide::setOnShow(bool onShow) {
    m_onShow = onShow;
    m_follower.pause();
    Q_EMIT timelineChanged();
}

int SideBySide::position() const {
    const int index = m_current->moment().index;
    if (!m_pin || !m_onShow || !currentAtEnd()) return index;
    return index + std::max(m_follower.moment().index - pinnedIndexAt(index), 0);
}

int SideBySide::lastPosition() const {
    const int last = m_current->lastIndex();
    if (!m_pin || !m_onShow || m_current->run()->growing) return last;
    return last + m_follower.lastIndex() - pinnedIndexAt(last);
}

bool SideBySide::glidesInto(int position) const {
    if (position == 0) return false;
    if (position <= m_current->lastIndex() && movesCenters(*m_current->run(), position - 1, position)) return true;
    return m_pin && m_onShow && movesCenters(*m_pin, pinnedIndexAt(position - 1), pinnedIndexAt(position));
}

void SideBySide::togglePlaying() {
    if (playing()) {
        m_current->pause();
        m_follower.pause();
    } else {
        (currentAtEnd() && position() < lastPosition() ? m_follower : *m_current).play();
    }
}

void SideBySide::step(int direction) {
    const int last = m_current->lastIndex();
    const bool beyond = std::max(position(), position() + direction) > last && lastPosition() > last;
    m_current->pause();
    (beyond ? m_follower : *m_current).step(direction);
}

void SideBySide::hold(int position, double glide) {
    if (!m_current->run()) return;
    const int last = m_current->lastIndex(), before = std::max(position - 1, 0);
    m_current->hold({m_current->moment().run, std::min(position, last), std::min(before, last), glide});
    if (m_pin) m_follower.hold({m_pin, pinnedIndexAt(position), pinnedIndexAt(before), glide});
}

void SideBySide::follow() {
    const Moment& lead = m_current->moment();
    if (!m_pin || position() > lead.index) return;
    const int index = pinnedIndexAt(lead.index);
    m_follower.hold({m_pin, index, lead.glide < 1 ? pinnedIndexAt(lead.from) : index, lead.glide});
}

void SideBySide::followState() {
    m_follower.setSpeed(m_current->speed());
    m_follower.setInLesson(m_current->inLesson());
    const bool stopped = std::exchange(m_currentWasPlaying, m_current->playing()) && !m_current->playing();
    if (stopped && currentAtEnd() && position() < lastPosition()) m_follower.play();
}

bool SideBySide::currentAtEnd() const {
    return m_current->run() && !m_current->run()->growing && m_current->moment().index == m_current->lastIndex();
}

int SideBySide::pinnedIndexAt(int position) const {
    if (!m_current->moment().frame()) return 0;
    const int index = std::min(position, m_current->lastIndex());
    return std::min(frameInStep(*m_current->run(), index, *m_pin) + position - index,
                    static_cast<int>(m_pin->frames.size()) - 1);
}

} // namespace lloyd
