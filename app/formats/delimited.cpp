#include "app/formats/delimited.h"

#include "app/formats/text/table_export.h"
#include "app/formats/text/text_reader.h"
#include "compute/core/inner_pacers.h"

namespace lloyd {
namespace {

Table read(Input& input, const TableOptions& options, Pacer& pacer) {
    const auto file = std::make_shared<FileBytes>(input.stream(), options.reading ? options.reading->dialect.encoding
                                                                                  : options.encoding);
    if (!file->complete()) checkTextFits(*file, options, pacer);
    Pacer reading = partOf(pacer, 0, 0.2), parsing = partOf(pacer, 0.2, 1);
    pacer.poll();
    file->readRest(reading);
    return readText(file, options, parsing);
}

TablePreview preview(Input& input, const TableOptions& options, Pacer& pacer) {
    const auto start = std::make_shared<const FileBytes>(input.stream(), options.encoding);
    TablePreview preview = previewText(*start, options, pacer);
    preview.guesses = TablePreview::Guesses::Dialect;
    keepAlive(preview, start);
    return preview;
}

std::vector<std::string> write(OutputFile& file, const LabelledRows& rows, Pacer& pacer) {
    return exportRows(file, rows, pacer, rowsDelimiter(rows.output, rows.input, rows.table));
}

} // namespace

Format delimitedFormat() {
    return {.name = "Delimited text",
            .suffixes = {"csv", "tsv", "tab", "psv", "txt", "dat", "data"},
            .recognises = [](Input&, Pacer&) { return true; },
            .read = read,
            .preview = preview,
            .writtenSuffixes = {"csv", "tsv", "tab", "psv"},
            .write = write};
}

} // namespace lloyd
