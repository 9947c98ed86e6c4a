#include "app/formats/table_reader.h"

#include "app/formats/registry.h"
#include "app/io/input_file.h"
#include "app/tables/prepare/prepare.h"
#include "app/tables/prepare/roles.h"
#include "app/tables/table_error.h"

#include <QBuffer>

#include <algorithm>

namespace lloyd {
namespace {

using Preparer = std::function<void(Table&)>;

std::vector<ColumnSurvey> surveyFor(const Table& raw, const TableOptions& options, Pacer& pacer) {
    return surveyColumns(raw, options.treatment != Treatment::AsIs, pacer);
}

Preparer preparerFor(const TableOptions& options, Pacer& pacer) {
    return [&options, &pacer](Table& table) {
        options.preparation ? applyPreparation(table, *options.preparation, pacer)
                            : prepare(table, surveyFor(table, options, pacer), options, pacer);
    };
}

/// Completes a preview that has the raw table of a file's start, and lets go of that file's bytes.
void prepareForShow(TablePreview& preview, const TableOptions& options, Pacer& pacer) {
    if (!preview.cells) return;
    preview.cells->visit(0, std::min(preview.rowMap.inputRows(), TablePreview::mostRows),
                         [&](std::size_t, const TableRow& row) {
                             preview.rows.emplace_back(row.cells).resize(preview.columns.size());
                             pacer.poll();
                         });
    const std::vector<ColumnSurvey> surveys = surveyFor(preview, options, pacer);
    for (const ColumnSurvey& survey : surveys) preview.histograms.push_back(survey.histogram());
    try {
        prepare(preview, surveys, options, pacer);
    } catch (const TableError& error) {
        if (preview.problem.empty()) preview.problem = error.what();
        if (preview.preparation.roles.empty()) preview.preparation.roles = guessRoles(preview, surveys, pacer);
        preview.preparation.codings.clear();
        preview.used.clear();
    }
    preview.cells = nullptr;
    preview.source.read = nullptr;
}

Table readDevice(QIODevice& device, const TableOptions& options, Pacer& pacer, const Preparer& prepareTable) try {
    Input input(device, pacer);
    Table table = formatOf(input, pacer).read(input, options, pacer);
    prepareTable(table);
    return table;
} catch (const std::bad_alloc&) {
    throw TableError("there is not enough memory for it");
}

} // namespace

Table readTable(const QString& path, const TableOptions& options, Pacer& pacer) {
    return readTable(path, options, pacer, preparerFor(options, pacer));
}

Table readTable(const QString& path, const TableOptions& options, Pacer& pacer, const Preparer& prepareTable) try {
    QFile file(path);
    openInput(file);
    return readDevice(file, options, pacer, prepareTable);
} catch (const TableError& error) {
    throw readError(path, QString::fromUtf8(error.what()));
}

Table parseTable(std::string_view bytes, const TableOptions& options, Pacer& pacer) {
    QByteArray content = QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()));
    QBuffer buffer(&content);
    buffer.open(QIODevice::ReadOnly);
    return readDevice(buffer, options, pacer, preparerFor(options, pacer));
}

TablePreview previewTable(const QString& path, const TableOptions& options, Pacer& pacer) try {
    QFile file(path);
    openInput(file);
    Input input(file, pacer);
    TablePreview preview = formatOf(input, pacer).preview(input, options, pacer);
    prepareForShow(preview, options, pacer);
    if (!preview.problem.empty()) preview.problem = "This cannot be read as it is: " + preview.problem + ".";
    return preview;
} catch (const std::bad_alloc&) {
    throw readError(path, "there is not enough memory for it");
} catch (const TableError& error) {
    throw readError(path, QString::fromUtf8(error.what()));
}

} // namespace lloyd
