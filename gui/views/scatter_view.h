#pragma once

#include "app/render/label_places.h"
#include "app/render/points_picture.h"
#include "gui/paint/cluster_labels.h"
#include "gui/views/canvas.h"

namespace lloyd {

struct Shading;
class TeachingLayer;

/// The points with their clusters: a plane for two axes, and a box to orbit for three. An image's points are its
/// colours.
class ScatterView : public Canvas {
    Q_OBJECT
public:
    ScatterView(const Playback& playback, const DisplayModel& display);

    /// Whether the subject's points have been drawn in the current space.
    bool hasPicture() const { return m_renderer.picture() && m_renderer.picture()->request.space == m_space; }

    /// The space in which the points are plotted. Null until there is a subject.
    const std::shared_ptr<const PlotSpace>& space() const { return m_space; }

    /// Where the centres of the frame's clusters are in that space just now.
    std::vector<Vec3> centerPlaces() const;

    /// The numbers and names of the clusters, as they stand in the viewport just now.
    ClusterLabels labels() const;

    /// Changes with each new picture of the points.
    qint64 pictureKey() const { return layerOf(m_renderer).image.cacheKey(); }

private:
    Camera adopt(const std::shared_ptr<const Subject>& source) override;
    void paint(QPainter& painter, const Theme& theme) override;
    QMargins margins() const override;
    bool orderPicture() override;
    PointsArtist::Request request(const Theme& theme) const;

    /// Takes the axes and the colouring that the display has for the subject. Returns whether the axes are new.
    bool takeLook();
    void followLook();

    /// The clusters whose labels need a place from the worker, because their centres have none. Otherwise null.
    std::shared_ptr<const Clusters> unplacedClusters() const;

    std::shared_ptr<const Subject> m_subject;
    std::shared_ptr<const PlotSpace> m_space, m_tableSpace; ///< `m_space` is `m_tableSpace` after scaling.
    std::shared_ptr<const Shading> m_coloring;              ///< Null where the clusters give the colours.
    mutable CenterPlaces m_places;
    Renderer<PointsArtist> m_renderer;
    Renderer<LabelPlacer> m_labelPlaces;
    TeachingLayer* m_teaching = nullptr;
    Layer m_standIn; ///< The points before a stroke or a map's next step, until those after it are drawn.
};

} // namespace lloyd
