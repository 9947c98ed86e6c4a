#pragma once

#include "compute/cluster/method.h"

#include <QWidget>

namespace lloyd {

class Playback;

/// Where a finished run's time went: a bar for each phase.
class PhaseBars : public QWidget {
public:
    explicit PhaseBars(const Playback& playback);

private:
    void showRun();
    QSize sizeHint() const override;
    void paintEvent(QPaintEvent* event) override;

    const Playback* m_playback;
    const Method* m_method = nullptr;
    std::vector<Stage> m_phases = RunSummary().phases();
};

} // namespace lloyd
