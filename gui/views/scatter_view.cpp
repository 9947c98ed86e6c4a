#include "gui/views/scatter_view.h"

#include "app/explore/cluster_summaries.h"
#include "app/io/number_text.h"
#include "gui/methods/registry.h"
#include "gui/paint/axes.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/legend.h"
#include "gui/paint/points_scene.h"
#include "gui/views/neighbor_marks.h"
#include "gui/views/selection_layer.h"
#include "gui/views/teaching_layer.h"

namespace lloyd {
namespace {

constexpr int legendInset = 12;

Legend legendFor(const Shading& coloring, const QWidget& view, const Theme& theme) {
    return {coloring, view.contentsRect().width() - 3.0 * legendInset, theme};
}

/// Paints the objective's formula with its value at the moment.
void paintObjective(QPainter& painter, const QRectF& area, const Moment& moment, const Theme& theme) {
    const Method& method = moment.run->settings.method();
    const Formula formula = methodViewOf(*moment.run).formula(moment);
    if (formula.empty())
        return paintFormula(painter, area, QString::fromStdString(method.name) + " has no objective to show.", {}, {},
                            {}, theme);
    const Subject& subject = *moment.subject();
    const Frame* frame = moment.frame();
    const bool measured = frame && !frame->is(Step::Role::Start) && (frame->labelledBy || frame->objective != 0);
    paintFormula(painter, area, QString::fromStdString(method.objective.name), formula,
                 measured ? formatNumber(frame->objective, 6) : QString(),
                 method.objective.squaredUnits && !subject.hasUnitRows() ? subject.squaredUnit() : QString(), theme);
}

} // namespace

ScatterView::ScatterView(const Playback& playback, const DisplayModel& display)
    : Canvas(playback, display),
      m_renderer(playback.engine(), [this] { update(); }),
      m_labelPlaces(
          playback.engine(), [this] { update(); }, Priority::SlowDrawing),
      m_teaching(new TeachingLayer(playback.engine(), *this)) {
    connect(&display, &DisplayModel::changed, this, &ScatterView::followLook);
    new SelectionLayer(playback.engine(), *this);
}

void ScatterView::followLook() {
    if (!m_subject) return;
    const std::shared_ptr<const Embedding> before = m_space->embedding;
    const Layer drawn = hasPicture() ? layerOf(m_renderer) : m_standIn;
    const CameraPose poseBefore = pose();
    if (!takeLook()) return;
    refit(m_space->camera());
    // The steps of a map follow one another without a blank, and under the user's zoom.
    const bool unfolds = before && m_space->embedding && (before->unfolding || before == m_space->embedding);
    m_standIn = unfolds ? drawn : Layer();
    if (unfolds) setPose(poseBefore);
}

Camera ScatterView::adopt(const std::shared_ptr<const Subject>& source) {
    if (hasPicture()) m_standIn = layerOf(m_renderer);
    if (!continues(*source)) m_standIn = {};
    m_renderer.setSubject(source);
    findChild<SelectionLayer*>()->setSubject(source);
    m_labelPlaces.setSubject(source);
    m_teaching->setSubject(source);
    if (std::exchange(m_subject, source) != source) m_space = nullptr;
    takeLook();
    return m_space->camera();
}

bool ScatterView::takeLook() {
    const TableLook* given = display().table.get();
    const TableLook look = given && given->suits(*m_subject) ? *given : TableLook();
    m_coloring = look.coloring ? std::make_shared<const Shading>(Shading{look.coloring}) : look.shading;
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

std::shared_ptr<const Clusters> ScatterView::unplacedClusters() const {
    const Frame* frame = moment().frame();
    if (!frame || !frame->labelledBy || frame->labelledBy->ids.size() > Pins::mostDetailed) return nullptr;
    return m_space->embedding || frame->shown->centers.empty() ? frame->labelledBy : nullptr;
}

ClusterLabels ScatterView::labels() const {
    const Theme theme(palette(), font());
    const Viewport shown = viewport();
    ScreenProjection projection = shown.projection;
    if (hasPicture()) projection.orientation = m_renderer.picture()->request.viewport.projection.orientation;
    const ClusterStyles& styles = display().annotations.styles;
    std::vector<ClusterLabel> labels;
    const auto add = [&](const LabelPlace& label, Argb color, bool pinned) {
        labels.push_back({label.number, label.id, projection.map(label.place), m_coloring ? theme.paper : QColor(color),
                          styles.contains(label.id) ? styles.at(label.id).name : QString(), pinned});
    };
    const auto* placed = m_labelPlaces.picture();
    if (const auto clusters = unplacedClusters(); clusters && placed) {
        // Places that are a step behind stay until the next ones arrive, so that the labels do not flicker.
        const std::shared_ptr<const Embedding>& map = placed->request.space->embedding;
        if ((placed->request.space == m_space || (map && map->unfolding && m_space->embedding)) &&
            (placed->request.clusters == clusters || (!moving() && placed->request.clusters->ids == clusters->ids)))
            for (const LabelPlace& label : placed->drawing)
                add(label, colorOfCluster(moment().run->colors, styles, label.id), false);
    } else if (moment().frame() && moment().frame()->shown->ids.size() <= Pins::mostDetailed) {
        const std::vector<Vec3> places = centerPlaces();
        const std::vector<Argb> colors = frameColors(*moment().run, *moment().frame(), display().labelMap, styles);
        for (int index = 0; index < std::ssize(places); ++index)
            add({index, moment().frame()->shown->ids[index], places[index]}, colors[index], true);
        // The pins that are painted last come first, since they cover the others.
        std::ranges::sort(labels, std::greater(), [&](const ClusterLabel& label) {
            return std::pair(projection.nearness(places[label.number]), label.number);
        });
    }
    return {labels, shown.size, theme};
}

QMargins ScatterView::margins() const {
    const Theme theme(palette(), font());
    const int legend = m_coloring ? legendFor(*m_coloring, *this, theme).height() : 0;
    const QMargins heading(0, legend + (display().formula ? formulaHeight(theme) : 0), 0, 0);
    return !m_space || camera().orbits() ? heading : heading + planeAxesMargins(*m_space, theme);
}

PointsArtist::Request ScatterView::request(const Theme& theme) const {
    const Subject& source = *moment().subject();
    const Frame* frame = moment().frame();
    const auto* blobs = std::get_if<BlobRecipe>(&source.recipe);
    PointsArtist::Request request{viewport(), m_space, {}, {}, moving() ? PointsArtist::previewStep(source) : 1};
    if (blobs && display().trueComponents) {
        request.labelling.trueComponents = true;
        // The blobs are matched to the run's result, so that their colours stay as they are during playback.
        const Run& run = *moment().run;
        if (const Frame* result = run.growing || !frame ? frame : &run.frames.back(); result && result->labelledBy) {
            request.matchedTo = result->labelledBy;
            request.palette = frameColors(run, *result, true);
        }
        return request;
    }
    if (m_coloring) {
        request.labelling.grouping = m_coloring->groups;
        request.palette = shadingColors(*m_coloring, theme);
        return request;
    }
    if (frame && methodViewOf(*moment().run).colorPoints(moment(), display().annotations.styles, theme, request))
        return request;
    if (const Frame* before = moment().frame(-1); before && before->labelledBy && frame->is(Step::Role::Assign) &&
                                                  frame->moved > 0 &&
                                                  before->labelledBy->labelCount() == frame->labelledBy->labelCount()) {
        request.labelling.before = before->labelledBy;
        request.highlight = theme.ink.rgb();
    }
    const bool ownColors = source.image() && !display().labelMap;
    if (frame && (!ownColors || request.labelling.before)) request.labelling.clusters = frame->labelledBy;
    if (!ownColors)
        request.palette = request.labelling.clusters
                              ? frameColors(*moment().run, *frame, true, display().annotations.styles)
                              : std::vector{theme.mutedInk.rgb()};
    return request;
}

bool ScatterView::orderPicture() {
    if (isVisible() && moment().subject() && !viewportRect().isEmpty())
        m_renderer.request(request(Theme(palette(), font())));
    return m_renderer.busy();
}

void ScatterView::paint(QPainter& painter, const Theme& theme) {
    m_renderer.request(request(theme));
    if (const auto clusters = unplacedClusters(); clusters && !moving()) m_labelPlaces.request({m_space, clusters});
    PointsScene scene{moment(),
                      display(),
                      viewport(),
                      *m_space,
                      centerPlaces(),
                      m_coloring != nullptr,
                      hasPicture() ? layerOf(m_renderer) : m_standIn};
    // A picture can be moved and scaled but not turned, so the rest of the scene turns in step with the pictures.
    if (hasPicture()) scene.viewport.projection.orientation = scene.points.viewport.projection.orientation;
    if (const RowSet& selection = display().annotations.selection;
        !selection.empty() && display().table && display().table->suits(*m_subject))
        scene.points = findChild<SelectionLayer*>()->over(scene.points, request(theme), selection);
    m_teaching->prepare(scene, m_space);
    scene.underPins = [&](const Pins& pins) { m_teaching->paintLines(painter, scene, pins, theme); };
    paintPointsScene(painter, scene, methodViewOf(*moment().run), theme);
    labels().paint(painter);
    m_teaching->paintTexts(painter, scene, theme);
    const Neighborhood* marked =
        display().pointDistances && !scene.centers.empty() ? nullptr : display().neighborhood.get();
    if (marked && marked->subject.lock() == m_subject)
        paintNeighborMarks(painter, *m_subject, *marked, *m_space, scene.viewport, theme);

    QPoint corner = QPoint(legendInset, 0) - viewportRect().topLeft();
    if (display().formula) {
        paintObjective(painter, QRectF(corner, QSize(contentsRect().width() - 3 * legendInset, formulaHeight(theme))),
                       moment(), theme);
        corner.ry() += formulaHeight(theme);
    }
    if (!m_coloring) return;
    const ClusterSummary* summary = display().summary.get();
    const bool known = summary && summary->grouping == m_coloring->groups && summary->run.lock() == moment().run;
    legendFor(*m_coloring, *this, theme).paint(painter, corner, known ? summary->agreement : std::nullopt);
}

} // namespace lloyd
