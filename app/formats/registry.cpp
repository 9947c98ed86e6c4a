#include "app/formats/registry.h"

#include "app/tables/table_error.h"

#include <QFileInfo>

#include <algorithm>

namespace lloyd {
namespace {

/// Why a table in a format that is not read is refused; null for any other file.
const char* refusalOf(std::string_view start) {
    using namespace std::string_view_literals;
    if (start.starts_with("\xd0\xcf\x11\xe0"))
        return "it is a workbook in the old .xls format or with a password, or another office document. Save the sheet "
               "as .xlsx or CSV, with no password";
    if (start.starts_with("ARROW1\0"sv)) return "it is an Arrow or Feather file. Save the table as Parquet";
    if (start.size() > 262 && start.substr(257).starts_with("ustar") && start.find('\0') < 257)
        return "it is a tar archive. Unpack it first";
    return nullptr;
}

const Format& writerOf(const QString& output) {
    const QString suffix = QFileInfo(output).suffix().toLower();
    for (const Format& format : tableFormats())
        if (format.writtenSuffixes.contains(suffix)) return format;
    return tableFormats().back();
}

Error writeError(const QString& path, const std::string& cause) {
    return Error("Cannot write \"" + path.toStdString() + "\": " + cause + '.');
}

} // namespace

const std::vector<Format>& tableFormats() {
    static const std::vector formats{arrayFormat(), parquetFormat(), odsFormat(),
                                     xlsxFormat(),  packedFormat(),  delimitedFormat()};
    return formats;
}

const Format& formatOf(Input& input, Pacer& pacer) {
    if (const char* refusal = refusalOf(input.start())) throw TableError(refusal);
    return *std::ranges::find_if(tableFormats(), [&](const Format& format) { return format.recognises(input, pacer); });
}

bool startsLikeATable(std::string_view start) try {
    QBuffer bytes;
    bytes.setData(start.data(), static_cast<int>(start.size()));
    bytes.open(QIODevice::ReadOnly);
    Pacer pacer;
    Input input(bytes, pacer);
    return &formatOf(input, pacer) != &tableFormats().back();
} catch (const TableError&) {
    return true;
}

QString tableFilePatterns() {
    QStringList suffixes;
    for (const Format& format : tableFormats()) suffixes = format.suffixes + suffixes;
    return "*." + suffixes.join(" *.");
}

QStringList rowsSuffixes() {
    QStringList suffixes;
    for (const Format& format : tableFormats()) suffixes = format.writtenSuffixes + suffixes;
    return suffixes;
}

void checkRowsFit(const QString& output, const Table& table, const RowSet& selection) {
    const Format& format = writerOf(output);
    if (const std::string refusal = format.refusal ? format.refusal(table, selection) : ""; !refusal.empty())
        throw writeError(output, refusal);
}

std::vector<std::string> writeRows(OutputFile& file, const LabelledRows& rows, Pacer& pacer) try {
    checkRowsFit(rows.output, rows.table, rows.selection);
    return writerOf(rows.output).write(file, rows, pacer);
} catch (const TableError& error) {
    throw writeError(rows.output, error.what());
}

} // namespace lloyd
