#pragma once

#include "app/playback/playback.h"

namespace lloyd {

/// The frame of `follower` that is as far on as frame `index` of `leader`: after as many assignments, and as many
/// frames since the last of them. Both runs need a frame.
int frameInStep(const Run& leader, int index, const Run& follower);

/// What sets `run` apart from `other`, such as "random start, seed 3". Empty if nothing does.
QString differences(const Run& run, const Run& other);

/// Plays a pinned run in step with the current one.
///
/// The two share one timeline. Its positions are the current run's frames and then, while the Side by side page is
/// shown, the pinned run's remaining frames. With nothing pinned, it acts as the current run's playback does.
class SideBySide : public QObject {
    Q_OBJECT
public:
    explicit SideBySide(Playback& current);

    const Playback& current() const { return *m_current; }

    /// The pinned run's playback. With nothing pinned, it holds the current run.
    const Playback& pinned() const { return m_follower; }
    bool hasPin() const { return m_pin != nullptr; }

    /// Only a finished run can be pinned. The pin stays until a subject is opened that cannot share its axes.
    bool canPin() const;
    void pin();
    void unpin();
    void setOnShow(bool onShow);

    int position() const;
    int lastPosition() const;
    bool playing() const { return m_current->playing() || m_follower.playing(); }

    /// Whether any centre moves between the previous position and this one.
    bool glidesInto(int position) const;

    void togglePlaying();
    void step(int direction);

    /// Pauses `glide` of the way to `position` from the one before.
    void hold(int position, double glide = 1);

Q_SIGNALS:
    void pinChanged();
    /// The pin, or what the pinned run adds to the timeline, has changed.
    void timelineChanged();

private:
    void setPin(std::shared_ptr<const Run> run);
    void movePinToCpu();
    void follow();
    void followState();
    bool currentAtEnd() const;
    int pinnedIndexAt(int position) const;

    Playback* m_current;
    Playback m_follower;
    std::shared_ptr<const Run> m_pin;
    bool m_onShow = false;
    bool m_currentWasPlaying = false;
    Lane m_moving;
};

} // namespace lloyd
