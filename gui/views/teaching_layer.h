#pragma once

#include "app/render/center_links.h"
#include "app/render/renderer.h"
#include "gui/paint/points_scene.h"

namespace lloyd {

/// Draws the lines from points to their centres, and one point's distances, in a scatter view that owns this object.
class TeachingLayer : public QObject {
    Q_OBJECT
public:
    TeachingLayer(Engine& engine, QWidget& view);

    void setSubject(const std::shared_ptr<const Subject>& subject);

    /// Orders what the scene's display asks for. Until that arrives, the previous answer for the same clusters serves.
    void prepare(const PointsScene& scene, const std::shared_ptr<const PlotSpace>& space);

    /// What was prepared. Either is null if it is not shown.
    const std::vector<Spoke>* spokes() const;
    const PointDistances* distances() const;

    /// The lines go beneath the centres' pins, and the texts above them.
    void paintLines(QPainter& painter, const PointsScene& scene, const Pins& pins, const Theme& theme) const;
    void paintTexts(QPainter& painter, const PointsScene& scene, const Theme& theme) const;

    /// The sentence that goes with the distances, which must be shown.
    QString distancesText(const Moment& moment) const;

private:
    Renderer<SpokeArtist> m_spokes;
    Renderer<DistanceArtist> m_distances;
    bool m_showsSpokes = false, m_showsDistances = false;
};

} // namespace lloyd
