#pragma once

#include "app/session/points_picture.h"
#include "gui/views/canvas.h"

namespace lloyd {

/// The points with their centroids: a plane in 2-D, and otherwise a box to orbit. An image's points are its colours.
class ScatterView : public Canvas {
    Q_OBJECT
public:
    ScatterView(Engine& engine, const Playback& playback, const DisplayModel& display);

    /// Whether the points of the data on show have been drawn.
    bool hasPicture() const { return m_renderer.picture() != nullptr; }

    /// Changes with each new picture of the points.
    qint64 pictureKey() const { return layerOf(m_renderer).image.cacheKey(); }

private:
    Camera adopt(const std::shared_ptr<const Data>& source) override;
    void paint(QPainter& painter, const Theme& theme) override;
    QMargins margins() const override;
    bool orderPicture() override;
    PointsArtist::Request request(const Theme& theme) const;

    Renderer<PointsArtist> m_renderer;
    Layer m_standIn; ///< The points before a stroke, until those after it are drawn.
};

} // namespace lloyd
