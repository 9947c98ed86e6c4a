#include "gui/views/scatter_view.h"

#include "gui/paint/axes.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/points_scene.h"

namespace lloyd {

ScatterView::ScatterView(Engine& engine, const Playback& playback, const DisplayModel& display)
    : Canvas(playback, display), m_renderer(engine, [this] { update(); }) {}

Camera ScatterView::adopt(const std::shared_ptr<const Data>& source) {
    if (hasPicture()) m_standIn = layerOf(m_renderer);
    if (!continues(*source)) m_standIn = {};
    m_renderer.setData(source);
    const PointsInfo& info = source->info;
    Box box{pointAt(info.userLow, info.columns, 0), pointAt(info.userHigh, info.columns, 0)};
    if (source->empty()) box = {{-35, -35, 0}, {35, 35, 0}};
    return {box, info.columns > 2 ? Camera::Kind::Orbit : Camera::Kind::Plane};
}

QMargins ScatterView::margins() const {
    return camera().orbits() ? QMargins() : planeAxesMargins(Theme(palette(), font()));
}

PointsArtist::Request ScatterView::request(const Theme& theme) const {
    const Data& source = *moment().data();
    const Frame* frame = moment().frame();
    const auto* blobs = std::get_if<BlobRecipe>(&source.recipe);
    PointsArtist::Request request{viewport(), {}, {}, moving() ? PointsArtist::previewStep(source) : 1};
    if (blobs && display().trueComponents) {
        request.labelling.trueComponents = true;
        for (int blob = 0; blob < blobs->blobs; ++blob) request.palette.push_back(clusterColor(blob));
        return request;
    }
    if (moment().picking()) {
        request.labelling = {.nearestOf = frame->shown, .ramp = true};
        request.palette = chanceRamp(theme);
        return request;
    }
    if (const Frame* before = moment().frame(-1); before && frame->kind == FrameKind::Assign && frame->moved > 0) {
        request.labelling.before = before->labelledBy;
        request.highlight = theme.ink.rgb();
    }
    const bool ownColors = source.image() && !display().labelMap;
    if (frame && (!ownColors || request.labelling.before)) request.labelling.nearestOf = frame->labelledBy;
    if (!ownColors)
        request.palette =
            request.labelling.nearestOf ? frameColors(source, *frame, true) : std::vector{theme.mutedInk.rgb()};
    return request;
}

bool ScatterView::orderPicture() {
    if (isVisible() && moment().data() && !viewportRect().isEmpty())
        m_renderer.request(request(Theme(palette(), font())));
    return m_renderer.busy();
}

void ScatterView::paint(QPainter& painter, const Theme& theme) {
    m_renderer.request(request(theme));
    PointsScene scene{moment(), display(), viewport(), camera().box(), hasPicture() ? layerOf(m_renderer) : m_standIn};
    // A picture can be moved and scaled but not turned, so the rest of the scene turns in step with the pictures.
    if (m_renderer.picture()) scene.viewport.projection.orientation = scene.points.viewport.projection.orientation;
    paintPointsScene(painter, scene, theme);
}

} // namespace lloyd
