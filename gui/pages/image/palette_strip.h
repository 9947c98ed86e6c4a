#pragma once

#include "app/playback/playback.h"
#include "gui/paint/display.h"

#include <QWidget>

namespace lloyd {

/// The colours of the frame that is shown, each about as wide as its share of the pixels. A click selects one.
class PaletteStrip : public QWidget {
    Q_OBJECT
public:
    PaletteStrip(const Playback& playback, DisplayModel& display);

private:
    struct Swatch {
        QRectF area;
        Argb color = 0;
        Argb trueColor = 0; ///< The palette entry, which differs from `color` in a label map.
        QString share;      ///< Empty before the first pass, when all are equally wide.
        int id = 0;
        bool locked = false;
    };

    QSize sizeHint() const override;
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    std::vector<Swatch> swatches() const;

    const Playback* m_playback;
    DisplayModel* m_display;
};

} // namespace lloyd
