#include "app/export/table_exporter.h"

#include "app/formats/registry.h"
#include "app/formats/text/table_export.h"
#include "app/scenes/scene.h"
#include "app/subjects/subject_labels.h"
#include "compute/methods/kmeans/prediction.h"

namespace lloyd {
namespace {

const TableFile& sourceOf(const Subject& subject) {
    return std::get<TableFile>(subject.recipe);
}

} // namespace

void TableExporter::exportRows(const Run& run, const QString& path) {
    const auto writer = [path, subject = run.subject, centroids = run.frames.back().shown](OutputFile& file,
                                                                                           Pacer& pacer) {
        const Table& table = *subject->tableFile();
        checkRowsFit(path, table);
        return writeRows(file, {table, labelsOf(*subject, *centroids, pacer), sourceOf(*subject).path, path}, pacer);
    };
    write(path, {sourceOf(*run.subject).path}, writer);
}

void TableExporter::exportCentroids(const Run& run, const QString& path) {
    const auto writer = [path, subject = run.subject, centroids = run.frames.back().shown](OutputFile& file,
                                                                                           Pacer& pacer) {
        return lloyd::exportCentroids(file, tableFormatOf(path), *subject->tableFile(),
                                      subject->info.toUser(centroids->values, pacer), pacer);
    };
    write(path, {sourceOf(*run.subject).path}, writer);
}

void TableExporter::predict(const Run& run, const QString& input, const QString& path) {
    const auto model = [subject = run.subject, centroids = run.frames.back().shown] {
        TableModel made;
        made.model = {subject->info.toUser(centroids->values), subject->info.units};
        made.columns = ModelColumns::of(*subject->tableFile());
        made.options = sourceOf(*subject).options.withDecisionsOf(*subject->tableFile());
        return made;
    };
    write(path, {sourceOf(*run.subject).path, input}, predictor(model, run.settings.backend, input, path));
}

void TableExporter::predict(const QString& scene, BackendChoice backend, const QString& input, const QString& path) {
    const auto model = [scene, path] {
        const Scene saved = readScene(scene);
        if (const DataFile* file = fileOf(saved.setup.recipe)) refuseToOverwrite(path, {file->path});
        return tableModelOf(saved, scene);
    };
    write(path, {scene, input}, predictor(model, backend, input, path));
}

TableExporter::Writer TableExporter::predictor(std::function<TableModel()> model, BackendChoice backend,
                                               const QString& input, const QString& path) const {
    return [make = std::move(model), backend, input, path, backends = engine().backends()](OutputFile& file,
                                                                                           Pacer& pacer) {
        const TableModel fitted = make();
        Table table = readForModel(input, fitted, {}, pacer);
        checkRowsFit(path, table);
        const Labels labels = predictLabels(*backends->get(backend), table.source, fitted.model, pacer).labels;
        const std::vector<std::string> notes = writeRows(file, {table, labels, input, path}, pacer);
        table.notes.insert(table.notes.end(), notes.begin(), notes.end());
        return table.notes;
    };
}

} // namespace lloyd
