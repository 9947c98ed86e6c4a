#pragma once

#include "app/images/timing.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QLabel;
class QPushButton;
class QSlider;

namespace lloyd {

class ImageView;

/// Plays an animated image in its view, over and over, and lets the user pause it and choose a frame. It is hidden for
/// a still image.
class FrameBar : public QWidget {
public:
    explicit FrameBar(ImageView& view);

private:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    void takeSubject();
    void setPlaying(bool playing);
    void showFrame();

    /// Goes to the frame that is due, skipping those that the view was too slow for.
    void advance();

    ImageView* m_view;
    QPushButton* m_button;
    QSlider* m_slider;
    QLabel* m_label;
    Timing m_timing;
    bool m_playing = true;
    QTimer m_timer;
    QElapsedTimer m_clock;
    double m_frameStart = 0; ///< When the shown frame was due, in milliseconds of `m_clock`.
};

} // namespace lloyd
