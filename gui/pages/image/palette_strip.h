#pragma once

#include "app/playback/playback.h"
#include "gui/paint/display.h"

#include <QWidget>

namespace lloyd {

/// The colours of the frame that is shown, each about as wide as its share of the pixels. A click selects one,
/// and one can be dragged onto another.
class PaletteStrip : public QWidget {
    Q_OBJECT
public:
    PaletteStrip(const Playback& playback, DisplayModel& display);

Q_SIGNALS:
    /// Gives the ids of the two clusters.
    void dropped(int from, int to);

private:
    struct Swatch {
        QRectF area;
        Argb color = 0;
        Argb trueColor = 0; ///< The palette entry, which differs from `color` in a label map.
        QString share;      ///< Empty before the first pass, when all are equally wide.
        int id = 0;
        bool locked = false;
    };

    /// A press of the mouse, which ends as a click or as a drop.
    struct Grip {
        Swatch swatch;
        QPointF start, position;
        bool dragging = false;
    };

    QSize sizeHint() const override;
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    std::vector<Swatch> swatches() const;
    std::optional<Swatch> swatchAt(QPointF position) const;
    void paintDrag(QPainter& painter, const Grip& grip) const;

    const Playback* m_playback;
    DisplayModel* m_display;
    std::optional<Grip> m_grip;
};

} // namespace lloyd
