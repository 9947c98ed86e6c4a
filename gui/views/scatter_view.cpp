#include "gui/views/scatter_view.h"

#include "app/explore/cluster_summaries.h"
#include "gui/methods/registry.h"
#include "gui/paint/axes.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/legend.h"
#include "gui/paint/points_scene.h"
#include "gui/views/neighbor_marks.h"

namespace lloyd {
namespace {

constexpr int legendInset = 12;

Legend legendFor(const Grouping& coloring, const QWidget& view, const Theme& theme) {
    return {coloring, view.contentsRect().width() - 3.0 * legendInset, theme};
}

} // namespace

ScatterView::ScatterView(const Playback& playback, const DisplayModel& display)
    : Canvas(playback, display), m_renderer(playback.engine(), [this] { update(); }) {
    connect(&display, &DisplayModel::changed, this, [this] {
        if (m_subject && takeLook()) refit(m_space->camera());
    });
}

Camera ScatterView::adopt(const std::shared_ptr<const Subject>& source) {
    if (hasPicture()) m_standIn = layerOf(m_renderer);
    if (!continues(*source)) m_standIn = {};
    m_renderer.setSubject(source);
    if (std::exchange(m_subject, source) != source) m_space = nullptr;
    takeLook();
    return m_space->camera();
}

bool ScatterView::takeLook() {
    const TableLook* given = display().table.get();
    const TableLook look = given && given->subject && sameRows(*given->subject, *m_subject) ? *given : TableLook();
    m_coloring = look.coloring;
    if (std::exchange(m_tableSpace, look.space) == look.space && m_space) return false;
    m_space = std::make_shared<const PlotSpace>(
        look.space ? look.space->after(m_subject->tableFile()->preparation.scaling) : leadingAxes(*m_subject));
    m_places = CenterPlaces(m_space);
    return true;
}

std::vector<Vec3> ScatterView::centerPlaces() const {
    const Moment& now = moment();
    if (!now.frame()) return {};
    const Frame* from = now.frame(now.glide < 1 ? now.from - now.index : 0);
    return m_places.between(from->shown, now.frame()->shown, now.glide, m_subject->info);
}

QMargins ScatterView::margins() const {
    const Theme theme(palette(), font());
    const QMargins legend(0, m_coloring ? legendFor(*m_coloring, *this, theme).height() : 0, 0, 0);
    return !m_space || camera().orbits() ? legend : legend + planeAxesMargins(*m_space, theme);
}

PointsArtist::Request ScatterView::request(const Theme& theme) const {
    const Subject& source = *moment().subject();
    const Frame* frame = moment().frame();
    const auto* blobs = std::get_if<BlobRecipe>(&source.recipe);
    PointsArtist::Request request{viewport(), m_space, {}, {}, moving() ? PointsArtist::previewStep(source) : 1};
    if (blobs && display().trueComponents) {
        request.labelling.trueComponents = true;
        for (int blob = 0; blob < blobs->blobs; ++blob) request.palette.push_back(clusterColor(blob));
        return request;
    }
    if (m_coloring) {
        request.labelling.grouping = m_coloring;
        for (int group = 0; group < m_coloring->names.size(); ++group) request.palette.push_back(clusterColor(group));
        return request;
    }
    if (frame && methodViewOf(*moment().run).colorPoints(moment(), theme, request)) return request;
    if (const Frame* before = moment().frame(-1); before && before->labelledBy && frame->is(Step::Role::Assign) &&
                                                  frame->moved > 0 &&
                                                  before->labelledBy->labelCount() == frame->labelledBy->labelCount()) {
        request.labelling.before = before->labelledBy;
        request.highlight = theme.ink.rgb();
    }
    const bool ownColors = source.image() && !display().labelMap;
    if (frame && (!ownColors || request.labelling.before)) request.labelling.clusters = frame->labelledBy;
    if (!ownColors)
        request.palette =
            request.labelling.clusters ? frameColors(source, *frame, true) : std::vector{theme.mutedInk.rgb()};
    return request;
}

bool ScatterView::orderPicture() {
    if (isVisible() && moment().subject() && !viewportRect().isEmpty())
        m_renderer.request(request(Theme(palette(), font())));
    return m_renderer.busy();
}

void ScatterView::paint(QPainter& painter, const Theme& theme) {
    m_renderer.request(request(theme));
    PointsScene scene{moment(),
                      display(),
                      viewport(),
                      *m_space,
                      centerPlaces(),
                      m_coloring != nullptr,
                      hasPicture() ? layerOf(m_renderer) : m_standIn};
    // A picture can be moved and scaled but not turned, so the rest of the scene turns in step with the pictures.
    if (hasPicture()) scene.viewport.projection.orientation = scene.points.viewport.projection.orientation;
    paintPointsScene(painter, scene, methodViewOf(*moment().run), theme);
    if (const Neighborhood* marked = display().neighborhood.get(); marked && marked->subject.lock() == m_subject)
        paintNeighborMarks(painter, *m_subject, *marked, *m_space, scene.viewport, theme);
    if (!m_coloring) return;
    const ClusterSummary* summary = display().summary.get();
    const bool known = summary && summary->grouping == m_coloring && summary->run.lock() == moment().run;
    legendFor(*m_coloring, *this, theme)
        .paint(painter, QPoint(legendInset, 0) - viewportRect().topLeft(), known ? summary->agreement : std::nullopt);
}

} // namespace lloyd
