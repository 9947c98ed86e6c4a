#pragma once

#include "app/session/run.h"

#include <QTimer>
#include <QVariantAnimation>

#include <array>

namespace lloyd {

/// An instant in a run: at frame `index`, with the centroids `glide` of the way there from frame `from`.
struct Moment {
    std::shared_ptr<const Run> run;
    int index = 0;
    int from = 0;
    double glide = 1;

    const Data* data() const { return run ? run->data.get() : nullptr; }

    /// The frame that is shown, or the one so many steps from it. Null where the run has none.
    const Frame* frame(int steps = 0) const {
        const int at = index + steps;
        return run && at >= 0 && at < std::ssize(run->frames) ? &run->frames[at] : nullptr;
    }

    /// Whether k-means++ has more centroids to pick.
    bool picking() const { return frame(1) && frame(1)->kind == FrameKind::Seed; }

    /// Where the frame's centroids are just now: row-major, in the user's units. Needs a frame.
    std::vector<double> centroids() const;
};

/// Reads a run's frames at the viewer's pace. No timer runs unless it is playing or gliding.
class Playback : public QObject {
    Q_OBJECT
public:
    /// Each is twice the one before. At 1, a half-step takes half a second.
    static constexpr std::array speeds{0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};

    Playback();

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

    /// From the beginning, if it stands at the end.
    void play();
    void pause();
    void setSpeed(double speed);

    /// Both pause. A step glides, and a seek jumps.
    void step(int frames);
    void seek(int index);

    /// Pauses at exactly `moment`, which may be of another run or part of the way through a glide.
    void hold(const Moment& moment);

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

private:
    void advance();
    void moveTo(int index, bool gliding);
    void setPlaying(bool playing);

    Moment m_moment;
    bool m_playing = false;
    double m_speed = 1;
    QTimer m_dwell;
    QVariantAnimation m_glide;
};

} // namespace lloyd
