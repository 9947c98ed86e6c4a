#include "gui/lessons/lesson_picture.h"

#include "app/render/color_plan.h"
#include "app/render/default_axes.h"
#include "app/render/image_picture.h"
#include "app/render/matrix_picture.h"
#include "app/render/points_picture.h"
#include "app/scenes/course.h"
#include "app/subjects/mapped_rows.h"
#include "compute/maps/neighbor_map.h"
#include "compute/methods/kmeans/kmeans.h"
#include "gui/paint/cluster_colors.h"

namespace lloyd {
namespace {

/// A picture is a view of this logical width scaled down, so that its markers are small.
constexpr double viewWidth = 440;

Viewport viewportOf(const Camera& camera, QSize pixels) {
    const double ratio = pixels.width() / viewWidth;
    const QSize size = pixels / ratio;
    return {size, ratio, camera.projection(size)};
}

PlotSpace spaceOf(const Subject& subject, const SceneView& view, Pacer& pacer) {
    if (!subject.tableFile()) return leadingAxes(subject);
    if (!view.table || !view.table->map || clusteredMap(subject))
        return defaultAxes(subject, pacer).after(subject.tableFile()->preparation.scaling);
    const NeighborMap map = makeMap(subject.points(), *view.table->map, pacer);
    return embeddingAxes(std::make_shared<const Embedding>(Embedding{mapDataset(map.coordinates, pacer)}));
}

QImage draw(const Run& run, const Frame& frame, const SceneView& view, QSize size, Pacer& pacer) {
    const std::shared_ptr<const Subject>& subject = run.subject;
    const std::vector<Argb> colors = frameColors(run, frame, false);
    if (const LoadedImage* source = subject->image()) {
        const QSizeF whole = source->image.size();
        const Camera camera({{}, {whole.width(), whole.height(), 0}}, Camera::Kind::Image);
        return ImageArtist(subject).draw({viewportOf(camera, size), {frame.shown}, colors}, pacer).image;
    }
    if (view.page == "distances") {
        const auto side = static_cast<double>(subject->info.rows);
        const Viewport square =
            viewportOf({{{}, {side, side, 0}}, Camera::Kind::Cells}, {size.height(), size.height()});
        return MatrixArtist(subject).draw({square, view.metric.value_or(Metric::Euclidean), frame.shown}, pacer).image;
    }
    const auto space = std::make_shared<const PlotSpace>(spaceOf(*subject, view, pacer));
    return PointsArtist(subject).draw({viewportOf(space->camera(), size), space, {frame.shown}, colors}, pacer).image;
}

} // namespace

QImage lessonPicture(const QString& path, QSize size, const std::shared_ptr<Backend>& backend, Pacer& pacer) {
    Scene scene = readSceneWithData(path, pacer);
    Setup& setup = scene.setup;
    // More blobs' points would look no different at this size. Only the methods of density depend on their number.
    constexpr std::size_t enoughPoints = 10'000;
    if (auto* blobs = std::get_if<BlobRecipe>(&setup.recipe); blobs && setup.settings.method().iterates())
        blobs->points = std::min(blobs->points, enoughPoints);
    const std::shared_ptr<const Subject> subject =
        Subject::load(setup.recipe, makeContent(setup.recipe, pacer, wantsUnitRows(setup.settings)),
                      setup.settings.image.form, backend, pacer);
    if (subject->empty()) return {};
    Frame last;
    Run run{.subject = subject, .settings = setup.settings, .edits = setup.edits};
    completeRun(run, pacer, [&](Frame frame) { last = std::move(frame); });
    run.colors = planColors(*last.shown, *subject, pacer);
    QImage picture = draw(run, last, scene.view, size, pacer);
    picture.setDevicePixelRatio(1);
    return picture;
}

} // namespace lloyd
