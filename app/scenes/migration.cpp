#include "app/scenes/migration.h"

#include "app/formats/images/qt_images.h"
#include "app/formats/table_reader.h"
#include "app/io/input_file.h"
#include "app/scenes/image_json.h"
#include "app/scenes/released_table.h"
#include "app/tables/cell.h"
#include "app/tables/column_choice.h"
#include "app/tables/standardize.h"

#include <algorithm>

namespace lloyd {
namespace {

/// Gives a section the keys of `values` that it lacks. A section that is no object is left for the reader to report.
void fillIn(QJsonObject& scene, const QString& name, QJsonObject values) {
    const QJsonValue section = scene.value(name);
    if (!section.isUndefined() && !section.isObject()) return;
    const QJsonObject given = section.toObject();
    for (auto entry = given.begin(); entry != given.end(); ++entry) values[entry.key()] = entry.value();
    scene[name] = values;
}

/// Formats 1 to 3 differ only in keys that were added, and a key that was left out meant the same in all three.
void toFormat4(QJsonObject& scene) {
    fillIn(scene, "settings",
           {{"init", "kmeans++"}, {"seed", 0}, {"restarts", 1}, {"max_iter", 300}, {"tol", 0}, {"refine", false}});
    fillIn(scene, "image",
           {{"space", "srgb"},
            {"search", true},
            {"nudge", false},
            {"dither", "none"},
            {"dither_strength", 1},
            {"despeckle", 0}});
    const QJsonValue kind = scene.value("data")["kind"];
    if (kind == "table") fillIn(scene, "data", {{"treatment", "as-is"}});
    if (kind == "image" || kind == "pasted-image")
        fillIn(scene, "data", {{"reading", imageReadingToJson(ImageReading::asStored())}});

    // A lesson named its page by the label of the tab.
    const QJsonValue lesson = scene.value("lesson");
    QJsonObject view{{"page", lesson["tab"].toString().toLower().replace(' ', '-')}};
    view.insert("metric", lesson["metric"]);
    scene["view"] = view;
}

using Cells = std::vector<std::string>;

/// Whether a row is 0, 1, 2 and so on, perhaps after an empty cell, as pandas names the columns of a bare array.
bool counts(const Cells& row) {
    const std::size_t first = row.front().empty() ? 1 : 0;
    for (std::size_t column = first; column < row.size(); ++column)
        if (row[column] != std::to_string(column - first)) return false;
    return true;
}

/// The release of format 1 read text more simply than later ones. A header had no numbers, unless they counted from 0.
/// A point was always a decimal one. Every column with numbers was used, but for an unnamed first one of row numbers.
TableOptions optionsOfFormat1(const TableFile& file, Pacer& pacer) {
    TableOptions options = file.options;
    const Table later = releasedTable(file.path, options, pacer);
    options.delimiter = later.dialect.delimiter;
    options.skipRows = later.dialect.skipRows;
    options.header = false;
    const Table bare = releasedTable(file.path, options, pacer);
    std::vector<Cells> rows;
    bare.cells->visit(0, std::min<std::size_t>(bare.rowMap.inputRows(), 100), [&](std::size_t, const TableRow& row) {
        rows.emplace_back(row.cells).resize(bare.columns.size());
    });
    if (later.isArray || rows.empty()) return file.options;

    const Cells top = rows.front();
    const bool header = later.dialect.header && (counts(top) || std::ranges::none_of(top, isNumeric));
    if (header) rows.erase(rows.begin());
    options.header = header;
    options.decimal = '.';
    for (std::size_t column = 0; column < top.size(); ++column) {
        const auto anyCell = [&](auto test) {
            return std::ranges::any_of(rows, [&](const Cells& row) { return test(row[column]); });
        };
        const bool rowNumbers = column == 0 && header && top[0].empty() && !anyCell(std::not_fn(isWhole));
        if (!anyCell(isNumeric) || rowNumbers) continue;
        // Many leading zeros keep a column's number from being taken for the name of another.
        if (file.options.columns.empty()) options.columns.push_back("000000" + std::to_string(column + 1));
        if (anyCell([](const std::string& cell) { return cell.find(',') != std::string::npos; }))
            options.decimal = later.dialect.decimal;
    }
    return options;
}

} // namespace

QJsonObject migrated(QJsonObject scene, int version) {
    if (version < 4) toFormat4(scene);
    return scene;
}

bool storesTableReading(int version) {
    return version >= 4;
}

TableReading migratedReading(const TableFile& file, int version, Pacer& pacer) {
    const TableOptions options = version == 1 ? optionsOfFormat1(file, pacer) : file.options;
    // Unless columns were named, all those of plain numbers were used.
    Table raw = releasedTable(file.path, options, pacer);
    raw.used = options.columns.empty() ? raw.numberColumns() : findColumns(raw.names(), options.columns);
    if (raw.used.empty()) throw readError(file.path, "it has no column of numbers");
    TableReading reading = raw.reading();
    if (version == 1) reading.dialect.footerLines = 0; // A row of totals was a row like any other.
    return reading;
}

Preparation migratedPreparation(const TableFile& file, const TableReading& reading, Pacer& pacer) {
    // Numbers were taken as they stood, and a row with a gap was left out.
    Preparation preparation = Preparation::plain(reading.used);
    if (file.options.standardize != true) return preparation;
    TableOptions options = file.options;
    options.reading = reading;
    options.preparation = preparation;
    preparation.unit = Preparation::Unit::ZScores;
    preparation.scaling = measureSpread(readTable(file.path, options, pacer).source, pacer);
    std::ranges::replace(preparation.scaling.deviation, 0.0, 1.0);
    return preparation;
}

PastedImage migratedPaste(const PastedImage& pasted, int version, Pacer& pacer) {
    if (version >= 4 || pasted.encoded.isEmpty()) return pasted;
    return {.image = decodeWithQt(pasted.encoded, pacer), .reading = pasted.reading};
}

} // namespace lloyd
