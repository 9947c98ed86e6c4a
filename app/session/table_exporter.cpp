#include "app/session/table_exporter.h"

#include "app/scene/scene.h"
#include "app/session/cluster_summaries.h"
#include "app/tables/table_export.h"
#include "compute/kmeans/prediction.h"

#include <QFileInfo>

namespace lloyd {
namespace {

const TableFile& sourceOf(const Data& data) {
    return std::get<TableFile>(data.recipe);
}

/// Adding and removing centroids leaves gaps among the numbers that the window shows.
QStringList numberingNotes(const Run& run) {
    const std::vector<int>& ids = run.frames.back().shown->ids;
    for (int index = 0; index < std::ssize(ids); ++index)
        if (ids[index] != index)
            return {QString("The file numbers the clusters from 0 in the order of the Clusters panel, so cluster %1 is "
                            "%2 there.")
                        .arg(ids[index])
                        .arg(index)};
    return {};
}

} // namespace

TableExporter::TableExporter(Engine& engine)
    : m_engine(&engine), m_lane(engine.worker(), Priority::Foreground, [this](const std::exception_ptr& failure) {
          m_engine->report(failure);
          Q_EMIT activityChanged();
      }) {}

void TableExporter::exportRows(const Run& run, const QString& path) {
    const auto writer = [data = run.data, centroids = run.frames.back().shown](OutputFile& file, Pacer& pacer) {
        return lloyd::exportRows(file, *data->tableFile(), labelsOf(*data, *centroids, pacer), pacer);
    };
    write(path, {sourceOf(*run.data).path}, writer, numberingNotes(run));
}

void TableExporter::exportCentroids(const Run& run, const QString& path) {
    const auto writer = [path, data = run.data, centroids = run.frames.back().shown](OutputFile& file, Pacer& pacer) {
        return lloyd::exportCentroids(file, tableFormatOf(path), *data->tableFile(),
                                      data->info.toUser(centroids->values), pacer);
    };
    write(path, {sourceOf(*run.data).path}, writer, numberingNotes(run));
}

void TableExporter::predict(const Run& run, const QString& input, const QString& path) {
    const auto model = [data = run.data, centroids = run.frames.back().shown] {
        TableModel made;
        made.model = {data->info.toUser(centroids->values), data->info.units};
        made.columns = ModelColumns::of(*data->tableFile());
        made.options = sourceOf(*data).options;
        return made;
    };
    write(path, {sourceOf(*run.data).path, input}, predictor(model, run.settings.backend, input), numberingNotes(run));
}

void TableExporter::predict(const QString& scene, BackendChoice backend, const QString& input, const QString& path) {
    const auto model = [scene, path] {
        const Scene saved = readScene(scene);
        if (const DataFile* file = fileOf(saved.setup.recipe)) refuseToOverwrite(path, {file->path});
        return tableModelOf(saved, scene);
    };
    write(path, {scene, input}, predictor(model, backend, input), {});
}

TableExporter::Writer TableExporter::predictor(std::function<TableModel()> model, BackendChoice backend,
                                               const QString& input) const {
    return [make = std::move(model), backend, input, backends = m_engine->backends()](OutputFile& file, Pacer& pacer) {
        const TableModel fitted = make();
        Table table = readForModel(input, fitted, {}, pacer);
        const Labels labels = predictLabels(*backends->get(backend), table.source, fitted.model, pacer).labels;
        const std::vector<std::string> notes = lloyd::exportRows(file, table, labels, pacer);
        table.notes.insert(table.notes.end(), notes.begin(), notes.end());
        return table.notes;
    };
}

void TableExporter::write(const QString& path, const QStringList& inputs, Writer writer, const QStringList& notes) {
    m_name = QFileInfo(path).fileName();
    m_lane.start([this, path, inputs, notes, fill = std::move(writer)](Job& job) {
        refuseToOverwrite(path, inputs);
        OutputFile file(path);
        QStringList all = notes;
        for (const std::string& note : fill(file, job.pacer)) all << QString::fromStdString(note);
        job.pacer.poll();
        file.commit();
        job.reply([this, path, all, size = QFileInfo(path).size()] {
            Q_EMIT saved(path, size);
            for (const QString& note : all) Q_EMIT noted(note);
        });
    });
    Q_EMIT activityChanged();
}

std::optional<Activity> TableExporter::activity() const {
    if (!m_lane.busy()) return std::nullopt;
    return Activity{"Writing " + m_name, m_lane.progress().fraction};
}

void TableExporter::cancel() {
    m_lane.cancel();
    Q_EMIT activityChanged();
}

} // namespace lloyd
