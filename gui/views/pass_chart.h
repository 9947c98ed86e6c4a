#pragma once

#include "gui/paint/chart.h"

#include <QWidget>

namespace lloyd {

class Method;
class Playback;
struct Moment;

/// A chart of one number for each assignment pass of a run, which follows playback.
class PassChart : public QWidget {
    Q_OBJECT
public:
    enum class Measure { Time, Objective, Moved };

    PassChart(const Playback& playback, Measure measure);

    Chart chart() const;

    /// Adds the line of a pinned run.
    void compareWith(const Playback& pinned);

private:
    /// Takes its name from the method's objective, and hides if there is none.
    void nameObjective(const Method& method);
    void follow(const Playback& playback);
    Chart chartOf(const Moment& moment) const;
    QSize minimumSizeHint() const override;
    QSize sizeHint() const override;
    void paintEvent(QPaintEvent* event) override;

    const Playback* m_playback;
    const Playback* m_pinned = nullptr;
    Measure m_measure;
};

} // namespace lloyd
