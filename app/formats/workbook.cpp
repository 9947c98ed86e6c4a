#include "app/formats/workbook.h"

#include "app/formats/archive.h"
#include "app/formats/sheet_choice.h"
#include "app/formats/xlsx_writer.h"
#include "app/tables/table_error.h"
#include "app/tables/typed_rows.h"
#include "compute/core/text.h"

#include <numeric>

// A sheet is read as delimited text, whose reader finds its titles, header and totals. The punctuation is given, so no
// value depends on a guess.

namespace lloyd {
namespace {

class SheetCells : public TypedCells {
public:
    SheetCells(std::shared_ptr<const TableCells> text, std::vector<std::string> formats) : m_text(std::move(text)) {
        static_cast<TableCells&>(*this) = *m_text;
        numberFormats = std::move(formats);
    }

    void visit(std::size_t first, std::size_t count, const Visitor& visitor) const override {
        m_text->visit(first, count, visitor);
    }

private:
    std::shared_ptr<const TableCells> m_text;
};

struct SheetText {
    std::vector<std::string> names = {}; ///< The names of all sheets.
    std::size_t chosen = 0;
    std::string csv = {};
    std::vector<std::string> numberFormats = {};
    std::size_t formulasWithoutResults = 0;
};

/// The first sheet that holds a table and is not hidden. Failing that, the one with the most rows of numbers.
std::pair<std::size_t, Sheet> likeliestSheet(const Workbook& workbook, Pacer& pacer) {
    std::vector<std::size_t> order(workbook.tabs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](std::size_t tab) { return !workbook.tabs[tab].hidden; });
    std::pair<std::size_t, Sheet> best;
    std::optional<std::pair<std::size_t, bool>> bestScore;
    for (const std::size_t tab : order) {
        Sheet sheet = workbook.read(tab);
        sheet.finish(pacer);
        const Sheet::Census census = sheet.census(pacer);
        // A cover sheet has a few numbers too, such as a year or a version, among many more lines of words.
        if (census.withNumbers >= 3 && census.withNumbers * 2 >= std::min<std::size_t>(census.rows, 20))
            return {tab, std::move(sheet)};
        if (const std::pair score(census.withNumbers, census.rows > 0); score > bestScore) {
            bestScore = score;
            best = {tab, std::move(sheet)};
        }
    }
    return best;
}

SheetText textOf(const Workbook& workbook, const TableOptions& options, Pacer& pacer) {
    SheetText text;
    for (const Workbook::Tab& tab : workbook.tabs) text.names.push_back(tab.name);
    if (text.names.empty()) throw TableError("it is a workbook with no sheet of cells");
    Sheet sheet;
    if (const std::optional<std::size_t> chosen = chosenSheet(text.names, options)) {
        sheet = workbook.read(text.chosen = *chosen);
        sheet.finish(pacer);
    } else {
        std::tie(text.chosen, sheet) = likeliestSheet(workbook, pacer);
    }
    text.csv = sheet.asCsv(pacer);
    text.numberFormats = sheet.numberFormats();
    text.formulasWithoutResults = sheet.formulasWithoutResults;
    return text;
}

template <Workbook (*open)(QIODevice&, Pacer&), typename Result>
Result readSheet(Input& input, const TableOptions& options, Pacer& pacer) {
    SheetText text = textOf(open(input.seekable(), pacer), options, pacer);
    QByteArray bytes = QByteArray::fromRawData(text.csv.data(), std::ssize(text.csv));
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    Input csv(buffer, pacer);
    TableOptions known = options;
    known.delimiter = ',';
    known.decimal = '.';
    known.encoding = utf8Name;
    known.quoting = Quoting::Double;

    auto table = readAs<Result>(delimitedFormat(), csv, known, pacer);
    if constexpr (std::same_as<Result, TablePreview>) table.guesses = TablePreview::Guesses::Header;
    if (table.cells) table.cells = std::make_shared<const SheetCells>(table.cells, std::move(text.numberFormats));
    if (text.formulasWithoutResults > 0)
        table.notes.push_back("Taken as empty: " + counted(text.formulasWithoutResults, "formula") +
                              " with no saved result. To get the results, save the workbook from a spreadsheet.");
    noteSheet(table, text.names, text.chosen, options, "sheet");
    return table;
}

bool hasPart(Input& input, const std::string& path) {
    return input.start().starts_with(zipSignature) && ArchiveReader(input.seekable()).find(path);
}

bool isOds(Input& input, Pacer& pacer) {
    return hasPart(input, "mimetype") && unpackFile(input.seekable(), "mimetype", pacer)
                                             .starts_with("application/vnd.oasis.opendocument.spreadsheet");
}

} // namespace

Format odsFormat() {
    return {"OpenDocument spreadsheet", {"ods"}, isOds, readSheet<openOds, Table>, readSheet<openOds, TablePreview>};
}

Format xlsxFormat() {
    return {.name = "Excel workbook",
            .suffixes = {"xlsx", "xlsm"},
            .recognises = [](Input& input, Pacer&) { return hasPart(input, "[Content_Types].xml"); },
            .read = readSheet<openXlsx, Table>,
            .preview = readSheet<openXlsx, TablePreview>,
            .writtenSuffixes = {"xlsx"},
            .refusal = xlsxRefusal,
            .write = writeXlsx};
}

} // namespace lloyd
