#pragma once

#include <QWidget>

class QLabel;
class QSlider;

namespace lloyd {

class Playback;

/// The playback buttons, the scrubber, the name of the half-step that is shown, and the speed.
class TransportBar : public QWidget {
    Q_OBJECT
public:
    TransportBar(Playback& playback, const QList<QAction*>& buttons);

private:
    void showPosition();

    const Playback* m_playback;
    QSlider* m_scrubber;
    QLabel* m_position;
};

} // namespace lloyd
