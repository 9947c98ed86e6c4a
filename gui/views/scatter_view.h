#pragma once

#include "app/session/points_picture.h"
#include "gui/views/canvas.h"

namespace lloyd {

/// The points with their centroids: a plane in 2-D, and otherwise a box to orbit. An image's points are its colours.
class ScatterView : public Canvas {
    Q_OBJECT
public:
    ScatterView(Engine& engine, const Playback& playback, const DisplayModel& display);

private:
    Camera adopt(const std::shared_ptr<const Data>& source) override;
    void paint(QPainter& painter, const Theme& theme) override;
    QMargins margins() const override;
    PointsArtist::Request request(const Theme& theme) const;

    Renderer<PointsArtist> m_renderer;
};

} // namespace lloyd
