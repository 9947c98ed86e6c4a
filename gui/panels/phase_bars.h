#pragma once

#include <QWidget>

namespace lloyd {

class Playback;

/// Where a finished run's time went: a bar for each phase.
class PhaseBars : public QWidget {
public:
    explicit PhaseBars(const Playback& playback);

private:
    QSize sizeHint() const override;
    void paintEvent(QPaintEvent* event) override;

    const Playback* m_playback;
};

} // namespace lloyd
