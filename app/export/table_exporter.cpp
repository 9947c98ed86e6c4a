#include "app/export/table_exporter.h"

#include "app/formats/registry.h"
#include "app/formats/text/table_export.h"

namespace lloyd {
namespace {

const TableFile& sourceOf(const Subject& subject) {
    return std::get<TableFile>(subject.recipe);
}

} // namespace

void TableExporter::exportRows(const Run& run, const QString& path) {
    const auto writer = [path, subject = run.subject, clusters = run.frames.back().shown](OutputFile& file,
                                                                                          Pacer& pacer) {
        const Table& table = *subject->tableFile();
        checkRowsFit(path, table);
        return writeRows(file, {table, clusters->result(subject->points(), pacer), sourceOf(*subject).path, path},
                         pacer);
    };
    write(path, {sourceOf(*run.subject).path}, writer);
}

void TableExporter::exportCentroids(const Run& run, const QString& path) {
    const auto writer = [path, subject = run.subject, clusters = run.frames.back().shown](OutputFile& file,
                                                                                          Pacer& pacer) {
        return lloyd::exportCentroids(file, tableFormatOf(path), *subject->tableFile(),
                                      subject->info.toUser(clusters->centers, pacer), pacer);
    };
    write(path, {sourceOf(*run.subject).path}, writer);
}

void TableExporter::predict(const Run& run, const QString& input, const QString& path) {
    const auto model = [run] { return Predictor::of(run); };
    write(path, {sourceOf(*run.subject).path, input}, predictor(model, run.settings.backend, input, path));
}

void TableExporter::predict(const QString& scene, BackendChoice backend, const QString& input, const QString& path) {
    const auto model = [scene, path] {
        const Scene saved = readScene(scene);
        if (const DataFile* file = fileOf(saved.setup.recipe)) refuseToOverwrite(path, {file->path});
        return Predictor::of(saved, scene);
    };
    write(path, {scene, input}, predictor(model, backend, input, path));
}

TableExporter::Writer TableExporter::predictor(std::function<Predictor()> model, BackendChoice backend,
                                               const QString& input, const QString& path) const {
    return [make = std::move(model), backend, input, path, backends = engine().backends()](OutputFile& file,
                                                                                           Pacer& pacer) {
        const Predictor fitted = make();
        Table table = readForModel(input, fitted.table, {}, pacer);
        checkRowsFit(path, table);
        const Partition partition = fitted.label(*backends->get(backend), table.source, pacer).partition;
        const std::vector<std::string> notes = writeRows(file, {table, partition, input, path}, pacer);
        table.notes.insert(table.notes.end(), notes.begin(), notes.end());
        return table.notes;
    };
}

} // namespace lloyd
