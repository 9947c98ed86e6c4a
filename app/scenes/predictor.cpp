#include "app/scenes/predictor.h"

#include "app/io/input_file.h"
#include "app/scenes/scene_data.h"
#include "app/subjects/mapped_rows.h"
#include "compute/methods/kmeans/kmeans.h"

namespace lloyd {
namespace {

constexpr const char* whyNotOnMap = "its clusters were found on a map, which is made of all its rows at once and has "
                                    "no place for new ones. Cluster the "
                                    "rows themselves, or map the old and the new rows together";

Prediction labelByReplay(Scene scene, Backend& backend, const RowSource& rows, Pacer& pacer) {
    const Setup& setup = scene.setup;
    if (const DataState state = checkData(scene, pacer); state != DataState::AsSaved)
        throw readError(
            fileOf(setup.recipe)->path,
            QString::fromStdString(setup.settings.method().name) +
                " labels new rows by the rows that it clustered, and this file of them " +
                (state == DataState::Missing
                     ? "is no longer there. Put it back or, on the command line, say where it is with --data FILE"
                     : "has changed since"));
    const std::shared_ptr<Backend> borrowed(std::shared_ptr<void>(), &backend);
    const auto subject = Subject::load(setup.recipe, makeContent(setup.recipe, pacer), {}, borrowed, pacer);
    const Outcome outcome = subject->run({.settings = setup.settings, .wantsLabels = false}, {}, pacer);
    return predictLabels(backend, rows, *outcome.last.shown, subject->points(), pacer);
}

} // namespace

Predictor Predictor::of(const Scene& scene, const QString& path) {
    if (isImage(scene.setup.recipe))
        throw readError(path, "it is the scene of an image, and only that of a table or of points can label rows");
    if (clusteredMap(scene.setup.recipe)) throw readError(path, whyNotOnMap);
    const Method& method = scene.setup.settings.method();
    if (method.predictionRule.empty())
        throw readError(path, QString::fromStdString("its method, " + method.name + ", cannot label new rows"));
    const auto* table = std::get_if<TableFile>(&scene.setup.recipe);
    if (!scene.model || (table && table->options.standardize == true && scene.columns.scaling.empty()))
        throw readError(path, "the scene holds no finished result. Open it, let the run end, and save it again");
    return {{scene.model->units.shift.size(), scene.columns, table ? table->options : TableOptions(),
             wantsUnitRows(scene.setup.settings)},
            [scene, model = *scene.model](Backend& backend, const RowSource& rows, Pacer& pacer) {
                const Settings& settings = scene.setup.settings;
                return settings.method().hasCenters ? predictLabels(backend, rows, settings, model, pacer)
                                                    : labelByReplay(scene, backend, rows, pacer);
            },
            scene.setup.annotations.styles};
}

Predictor Predictor::of(const Run& run) {
    if (clusteredMap(*run.subject))
        throw Error(std::string("This result cannot label other rows: ") + whyNotOnMap + '.');
    const Table& table = *run.subject->tableFile();
    return {{run.subject->info.columns, ModelColumns::of(table),
             std::get<TableFile>(run.subject->recipe).options.withDecisionsOf(table), run.subject->hasUnitRows()},
            [subject = run.subject, clusters = run.frames.back().shown](Backend&, const RowSource& rows, Pacer& pacer) {
                return predictLabels(subject->backend(), rows, *clusters, subject->points(), pacer);
            }};
}

} // namespace lloyd
