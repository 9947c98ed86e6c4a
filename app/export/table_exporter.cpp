#include "app/export/table_exporter.h"

#include "app/formats/registry.h"
#include "app/formats/text/table_export.h"
#include "app/runs/cluster_names.h"

namespace lloyd {
namespace {

const TableFile& sourceOf(const Subject& subject) {
    return std::get<TableFile>(subject.recipe);
}

std::vector<std::string> namesIn(const ClusterStyles& styles, const Clusters& result) {
    return namesOfClusters(stylesByNumber(styles, result), result.count());
}

} // namespace

void TableExporter::exportRows(const Run& run, const ClusterStyles& styles, const QString& path,
                               const RowSet& selection) {
    const auto writer = [path, styles, selection, subject = run.subject,
                         clusters = run.frames.back().shown](OutputFile& file, Pacer& pacer) {
        const Table& table = *subject->tableFile();
        checkRowsFit(path, table, selection);
        const Partition partition = clusters->result(subject->points(), pacer);
        return writeRows(file, {table, partition, sourceOf(*subject).path, path, namesIn(styles, *clusters), selection},
                         pacer);
    };
    write(path, {sourceOf(*run.subject).path}, writer);
}

void TableExporter::exportCentroids(const Run& run, const ClusterStyles& styles, const QString& path) {
    const auto writer = [path, styles, subject = run.subject, clusters = run.frames.back().shown](OutputFile& file,
                                                                                                  Pacer& pacer) {
        return lloyd::exportCentroids(file, tableFormatOf(path), *subject->tableFile(),
                                      subject->info.toUser(clusters->centers, pacer), pacer,
                                      namesIn(styles, *clusters));
    };
    write(path, {sourceOf(*run.subject).path}, writer);
}

void TableExporter::predict(const Run& run, const ClusterStyles& styles, const QString& input, const QString& path) {
    const auto model = [run, styles] {
        Predictor fitted = Predictor::of(run);
        fitted.styles = stylesByNumber(styles, *run.frames.back().shown);
        return fitted;
    };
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
        const std::vector<std::string> notes =
            writeRows(file, {table, partition, input, path, namesOfClusters(fitted.styles, partition.clusters)}, pacer);
        table.notes.insert(table.notes.end(), notes.begin(), notes.end());
        return table.notes;
    };
}

} // namespace lloyd
