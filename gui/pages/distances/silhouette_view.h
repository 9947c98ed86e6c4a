#pragma once

#include "app/playback/playback.h"
#include "app/render/renderer.h"
#include "app/render/silhouette_picture.h"

#include <QWidget>

namespace lloyd {

class DisplayModel;
struct Theme;

/// Plots each point's silhouette in the shown frame, cluster by cluster, with their mean. It asks for the values as it
/// paints, so it costs nothing while hidden. Its accessible description is its heading.
class SilhouetteView : public QWidget {
    Q_OBJECT
public:
    SilhouetteView(const Playback& playback, const DisplayModel& display);

private:
    void paintEvent(QPaintEvent* event) override;
    void paintPlot(QPainter& painter, const QRectF& area, const Theme& theme) const;

    const Playback* m_playback;
    const DisplayModel* m_display;
    Renderer<SilhouetteArtist> m_renderer;
};

} // namespace lloyd
