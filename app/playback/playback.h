#pragma once

#include "app/jobs/engine.h"
#include "app/runs/history.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QVariantAnimation>

#include <array>

namespace lloyd {

/// An instant in a run: frame `index`, with the centres `glide` of the way there from frame `from`.
struct Moment {
    std::shared_ptr<const Run> run;
    int index = 0;
    int from = 0;
    double glide = 1;
    std::shared_ptr<const RecomputedFrames> recalled = {}; ///< Stands in for frames of the run that are evicted.

    const Subject* subject() const { return run ? run->subject.get() : nullptr; }

    /// Returns the shown frame, or the frame `steps` away from it, or null if the run has none there.
    ///
    /// A `Playback` first recomputes the shown frame, the one it glides from and the one it reads, if they are evicted.
    const Frame* frame(int steps = 0) const {
        const int at = index + steps;
        if (!run || at < 0 || at >= std::ssize(run->frames)) return nullptr;
        return recalled && recalled->at(at) && isEvicted(run->frames[at]) ? recalled->at(at) : &run->frames[at];
    }
};

/// Reads a run's frames at the viewer's pace. No timer runs unless it is playing or gliding.
///
/// A run on blobs, or in a lesson, plays frame by frame. One on a table or an image plays through in
/// `briskMilliseconds` by the clock, and skips the frames for which that leaves no time.
///
/// A move to an evicted frame happens once the worker has computed that again, unless another move is asked for first.
class Playback : public QObject {
    Q_OBJECT
public:
    /// The playback speeds. At 1, a frame lasts half a second.
    static constexpr std::array speeds{0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};

    /// How long a whole run on a table or an image plays at speed 1.
    static constexpr int briskMilliseconds = 2000;

    explicit Playback(Engine& engine);

    Engine& engine() const { return *m_engine; }

    /// Goes to a frame of `run`, and plays from there or waits.
    void show(std::shared_ptr<const Run> run, int index = 0, bool playing = true);

    /// To be called when the frame that is shown has been changed in place.
    void refresh() { moveTo(m_moment.index, false); }

    /// To be called when the run has gained frames or has ended.
    void catchUp();

    const Moment& moment() const { return m_moment; }
    const Run* run() const { return m_moment.run.get(); }
    int lastIndex() const;
    bool playing() const { return m_playing; }
    double speed() const { return m_speed; }
    int stepMilliseconds() const;

    /// Starts playing, from the beginning if the last frame is shown.
    void play();
    void pause();
    void setSpeed(double speed);

    /// Whether the run belongs to a lesson, and so plays frame by frame whatever its data. Opening data resets it.
    bool inLesson() const { return m_inLesson; }
    void setInLesson(bool inLesson);

    /// Both pause playback. `step` glides to its frame, and `seek` jumps.
    void step(int frames);
    void seek(int index);

    /// Pauses at exactly `moment`, which may be of another run or part of the way through a glide.
    void hold(const Moment& moment);

    /// Whether a move is waiting for an evicted frame to be recomputed.
    bool recalling() const { return m_recalling.busy(); }
    void cancelRecall();

Q_SIGNALS:
    void runReplaced();
    /// The run was replaced, has grown or has ended.
    void runChanged();
    /// Another frame is shown, perhaps of another run.
    void frameChanged();
    /// Anything in `moment` has changed, if only the glide.
    void momentChanged();
    /// `playing` or `speed` has changed.
    void stateChanged();
    void recallingChanged();

private:
    void replaceRun(std::shared_ptr<const Run> run, int index);
    bool isBrisk() const;
    void startClock();
    int dwellMilliseconds() const;
    int dueIndex() const;
    void advance();
    void moveTo(int index, bool gliding);
    void setPlaying(bool playing);

    /// Completes `target` if its frames are at hand. Otherwise returns false, and calls `retry` once they are.
    bool prepare(Moment& target, std::function<void()> retry);

    Engine* m_engine;
    Moment m_moment;
    bool m_playing = false;
    double m_speed = 1;
    bool m_inLesson = false;
    QElapsedTimer m_clock;
    double m_shareAtClockStart = 0; ///< How much of the run had been played when `m_clock` was started.
    QTimer m_dwell;
    QVariantAnimation m_glide;
    std::shared_ptr<const RecomputedFrames> m_recalled; ///< The latest recomputed frames of the shown run.
    int m_awaitedIndex = 0;
    std::function<void()> m_retry;
    Lane m_recalling;
};

} // namespace lloyd
