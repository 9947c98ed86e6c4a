#include "app/cli/table_input.h"

#include "app/formats/table_reader.h"
#include "app/tables/directions.h"
#include "app/tables/encoding.h"
#include "compute/core/limits.h"
#include "compute/data/row_filters.h"
#include "compute/intake/load_rows.h"
#include "compute/methods/kmeans/kmeans.h"

#include <QFileInfo>

#include <algorithm>

namespace lloyd::cli {
namespace {

template <typename T>
Setter setNamed(std::optional<T>& target, std::optional<T> (*named)(std::string_view), const std::string& choices) {
    return [&target, named, choices](const std::string& text) {
        target = named(text);
        if (!target) throw UsageError("must be " + choices + ", not \"" + text + "\".");
    };
}

/// Returns the setter for one of two flags that contradict each other.
Setter setEither(std::optional<bool>& target, bool value, const std::string& opposite) {
    return [&target, value, opposite](const std::string&) {
        if (target == !value) throw UsageError("cannot go with " + opposite + '.');
        target = value;
    };
}

} // namespace

std::vector<Option> TableInput::before(const std::vector<Option>& own, Columns columns) {
    std::vector<Option> all{{"TABLE", "FILE", "Delimited text, a workbook, Parquet or a .npy array, compressed or not",
                             setText(m_path), true}};
    if (columns != Columns::Given) std::ranges::move(preparationOptions(), std::back_inserter(all));
    if (columns == Columns::InOwnUnits) m_options.treatment = Treatment::OwnUnits;
    all.insert(all.end(), own.begin(), own.end());
    all.push_back({"--sheet", "NAME", "A workbook's sheet, or a ZIP archive's file (default: the first with a table)",
                   setText(m_options.sheet)});
    all.insert(
        all.end(),
        {{"--delimiter", "MARK", "comma, semicolon, tab, pipe, space, or the mark itself (default: guessed)",
          setNamed(m_options.delimiter, delimiterNamed, "comma, semicolon, tab, pipe, space or one punctuation mark")},
         {"--decimal", "point|comma", "The decimal mark (default: guessed)",
          setNamed(m_options.decimal, decimalNamed, "point or comma")},
         {"--encoding", "NAME", "Any, such as utf-8, windows-1251 or shift_jis (default: guessed)",
          setNamed(m_options.encoding, encodingNamed, "an encoding's name, such as utf-8 or windows-1251")},
         {"--quotes", "STYLE", "How cells are quoted: double, backslash, mixed, single or none (default: guessed)",
          setNamed(m_options.quoting, quotingNamed, "double, backslash, mixed, single or none")},
         {"--header", "", "The first row names the columns (default: guessed)",
          setEither(m_options.header, true, "--no-header")},
         {"--no-header", "", "The first row is data", setEither(m_options.header, false, "--header")},
         {"--header-lines", "N", "The lines that the header has, with units and the like (default: guessed)",
          [this](const std::string& text) { m_options.subheaders = parseWhole(text, 1, 100) - 1; }},
         {"--keep-totals", "", "Take totals and averages as rows",
          [this](const std::string&) { m_options.keepsTotals = true; }},
         {"--skip-rows", "N", "The lines to pass over at the top of the file (default: guessed)",
          [this](const std::string& text) { m_options.skipRows = parseWhole(text, 0, maxRows); }}});
    return all;
}

std::vector<Option> TableInput::preparationOptions() {
    const auto setList = [](std::vector<std::string>& target) {
        return [&target](const std::string& text) { target = splitList(text); };
    };
    const auto setLogs = [this](bool any) {
        return [this, any](const std::string& text) {
            if (m_options.logs) throw UsageError(std::string("cannot go with ") + (any ? "--no-log." : "--log."));
            m_options.logs = any ? splitList(text) : std::vector<std::string>();
        };
    };
    return {{"--columns", "A,B,..", "The columns to use: names, numbers from 1, or ranges (default: the measures)",
             setList(m_options.columns)},
            {"--exclude", "A,B,..", "Columns not to use", setList(m_options.exclude)},
            {"--categories", "A,B,..", "Columns whose numbers are the codes of a category",
             [this](const std::string& text) {
                 for (const std::string& column : splitList(text)) m_options.roles[column] = Role::Category;
             }},
            {"--standardize", "", "Give every column a mean of 0 and a standard deviation of 1",
             setEither(m_options.standardize, true, "--no-standardize")},
            {"--no-standardize", "", "Leave the columns' scales as they are",
             setEither(m_options.standardize, false, "--standardize")},
            {"--log", "A,B,..", "Take the logarithm of just these columns", setLogs(true)},
            {"--no-log", "", "Take no logarithms", setLogs(false)},
            {"--gaps", "fill|drop",
             "Fill the gaps of a row that has half of its cells, or leave out every row with a gap",
             [this](const std::string& text) { m_options.fillsGaps = parseChoice(text, {"drop", "fill"}) == 1; }},
            {"--as-is", "", "Take the numbers as they stand: no scaling, logarithms, metres, fill values or filling",
             [this](const std::string&) { m_options.treatment = Treatment::AsIs; }}};
}

Table TableInput::read(Context& context, Cells cells, bool asUnitRows) const {
    context.begin("Reading");
    // A small file gains nothing, and a message about it should not wait for the GPU.
    constexpr qint64 largeBytes = 16 << 20;
    if (QFileInfo(QString::fromStdString(m_path)).size() >= largeBytes) context.openBackendAhead();
    Table table =
        readTable(QString::fromStdString(m_path), asUnitRows ? keepingAngles(m_options) : m_options, context.pacer());
    if (asUnitRows) {
        leaveOutZeroRows(table, context.pacer());
        table.source = unitRows(std::move(table.source));
    }
    context.note(table.notes);
    if (cells == Cells::Free) table.cells = nullptr;
    return table;
}

TableInput::Loaded TableInput::load(Context& context, const Settings& settings, Cells cells) const {
    return load(context, wantsUnitRows(settings), cells);
}

TableInput::Loaded TableInput::load(Context& context, bool asUnitRows, Cells cells) const {
    Stopwatch watch(context.pacer());
    Loaded input{nullptr, read(context, cells, asUnitRows), watch.lap()};
    context.begin();
    input.dataset = std::make_shared<const Dataset>(input.table.source, context.pacer());
    input.table.source.read = nullptr;
    context.note(input.dataset->notes());
    return input;
}

TableInput::Loaded TableInput::loadOnBackend(Context& context, bool asUnitRows, Cells cells) const {
    Stopwatch watch(context.pacer());
    Loaded input{nullptr, read(context, cells, asUnitRows), watch.lap()};
    context.begin();
    LoadedRows loaded = loadRows(context.backend(), input.table.source, context.pacer());
    input.points = std::move(loaded.points);
    input.table.source.read = nullptr;
    context.note(loaded.notes);
    return input;
}

} // namespace lloyd::cli
