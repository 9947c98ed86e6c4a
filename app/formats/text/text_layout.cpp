#include "app/formats/text/text_layout.h"

#include "app/formats/text/arff_header.h"
#include "app/formats/text/delimiter_guess.h"
#include "app/formats/text/footer_guess.h"
#include "app/formats/text/header_lines.h"
#include "app/formats/text/numbers_as_names.h"
#include "app/formats/text/quoting_guess.h"
#include "app/tables/cell.h"
#include "app/tables/column_choice.h"
#include "app/tables/currency.h"
#include "app/tables/sample.h"
#include "app/tables/table_error.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"

#include <algorithm>
#include <unordered_map>

namespace lloyd {
namespace {

/// The delimiter that a first line such as "sep=;" gives to Excel.
std::optional<char> declaredDelimiter(std::string_view text) {
    if (text.starts_with('"')) text.remove_prefix(1);
    if (text.size() < 6 || !(text.starts_with("sep=") || text.starts_with("SEP="))) return std::nullopt;
    return delimiterNamed(text.substr(4, 1));
}

std::string lineEndOf(std::string_view text, const Record& record) {
    text = text.substr(0, record.end);
    return text.ends_with("\r\n") ? "\r\n" : (text.ends_with('\r') ? "\r" : "\n");
}

/// Whether the first column holds R's row names, which have no header cell. They are quoted, words, or row numbers.
bool hasRowNames(Records rows) {
    const double start = rows.front().cells.front() == "0" ? 0 : 1;
    const auto counts = [&](const Record& row) {
        return parseNumber(row.cells.front()) == start + static_cast<double>(&row - rows.data());
    };
    const auto isName = [](const Record& row) { return row.startsQuoted || isWord(row.cells.front()); };
    return std::ranges::all_of(rows, isName) || (rows.size() > 2 && std::ranges::all_of(rows, counts));
}

std::vector<std::string> textsOf(const TextLayout& layout, const Record& line) {
    Record record;
    std::vector<std::string_view> written;
    RecordReader(layout.text, layout.dialect, line.offset).next(record, &written);
    TableRow row;
    decodeRow(record, written, layout.dialect, row);
    for (std::string& text : row.cells) text = QString::fromStdString(text).trimmed().toStdString();
    return std::move(row.cells);
}

std::vector<std::string> namesInHeader(const TextLayout& layout, Records header, std::size_t width) {
    const Record& record = header.front();
    std::vector<std::string> names = textsOf(layout, record);
    // NumPy writes a header as a comment.
    if (names.front() == "#" && layout.dialect.delimiter == ' ' && names.size() > width)
        names.erase(names.begin());
    else if (!record.startsQuoted && names.front().starts_with("# ") && !names.front().starts_with("# of "))
        names.front().erase(0, names.front().find_first_not_of(' ', 1));
    std::vector<std::vector<std::string>> subheaders;
    for (const Record& line : header.subspan(1)) subheaders.push_back(textsOf(layout, line));
    completeNames(names, subheaders);
    while (!names.empty() && names.back().empty()) names.pop_back();
    return names;
}

void makeNamesUnique(TextLayout& layout) {
    std::unordered_map<std::string, int> uses;
    for (const std::string& name : layout.names) uses[name] = 0;
    std::vector<std::string> renamed;
    for (std::string& name : layout.names) {
        int& count = uses[name];
        if (name.empty() || ++count == 1) continue;
        while (!uses.emplace(name + " (" + std::to_string(count) + ")", 1).second) ++count;
        name += " (" + std::to_string(count) + ")";
        renamed.push_back(excerpt(name));
    }
    if (!renamed.empty()) layout.notes.push_back("Repeated column names were numbered: " + listed(renamed) + ".");
}

/// Settles the number of columns, from the header's and the rows'.
void nameColumns(TextLayout& layout, Records headerLines, Records rows, Pacer& pacer) {
    // A delimiter at the end of every line makes no column.
    const std::size_t cells = usualWidth(rows);
    std::size_t width = 1;
    for (const Record& row : rows)
        if (row.cells.size() == cells) width = std::max(width, row.reach());
    if (headerLines.empty()) return layout.names.resize(std::max(width, layout.names.size()));

    const Record* header = &headerLines.front();
    layout.names = namesInHeader(layout, headerLines, width);
    const std::string mismatch = "header on " + lineAt(layout.text, header->offset, pacer) + " has " +
                                 counted(header->cells.size(), "cell") + ", but the rows below have " + grouped(width);
    const auto hasPoint = [&](const Record& row) {
        return layout.text.substr(row.offset, row.end - row.offset).find('.') != std::string_view::npos;
    };
    if (header->cells.size() + 1 == width && hasRowNames(rows)) {
        layout.dialect.shortHeader = true;
        layout.names.emplace(layout.names.begin());
    } else if (header->cells.size() < width) {
        if (layout.dialect.delimiter == ',' && std::ranges::none_of(rows, hasPoint))
            throw TableError("the " + mismatch + ". If some commas are decimal commas, save the file with semicolons " +
                             "or decimal points. If not, give --no-header and --skip-rows " +
                             std::to_string(linesBefore(layout.text, header->end)));
        layout.notes.push_back("The " + mismatch + ". Its names were given to the first columns.");
    } else if (layout.names.size() > width && layout.dialect.delimiter == ' ') {
        layout.notes.push_back("The " + mismatch +
                               ", so the columns have no names. Put names with spaces in quotation marks.");
        layout.names.clear();
    }
    layout.names.resize(std::max(width, layout.names.size()));
    makeNamesUnique(layout);
}

void noteTop(TextLayout& layout, const TableTop& top, Pacer& pacer) {
    const std::string line = lineAt(layout.text, layout.headerOffset, pacer);
    if (top.first > 0)
        layout.notes.push_back("The text above " + line +
                               " was left out, as a title. To start elsewhere, give --skip-rows.");
    if (top.doubt.empty()) return;
    layout.notes.push_back("The text on " + line + " was read as " + (top.header ? "the header" : "data") + ", since " +
                           top.doubt + ". If it is not, give " + (top.header ? "--no-header." : "--header."));
}

void cutFooter(TextLayout& layout, std::size_t offset, Pacer& pacer) {
    layout.dataEnd = offset;
    for (std::size_t line = layout.dataEnd; line < layout.text.size(); line = nextLine(layout.text, line))
        ++layout.dialect.footerLines;
    const std::vector<Record> footer = sampleRecords(layout.text, layout.dialect, layout.dataEnd);
    if (footer.empty()) return;
    const std::string_view first = *std::ranges::find_if_not(footer.front().cells, &std::string_view::empty);
    layout.notes.push_back("The text from " + lineAt(layout.text, footer.front().offset, pacer) + " on (" +
                           excerpt(first) + ") was left out, as a summary or footnotes.");
}

std::size_t afterLines(std::string_view text, std::size_t lines) {
    std::size_t offset = 0;
    for (; lines > 0 && offset < text.size(); --lines) offset = nextLine(text, offset);
    return offset;
}

void keepRows(TextLayout& layout, Records records) {
    for (const Record& row : records)
        if (row.offset >= layout.dataOffset && row.offset < layout.dataEnd && layout.isRow(row))
            layout.sample.push_back(row);
    if (layout.sample.empty()) throw TableError("it has no rows of numbers");
}

void applyReading(const FileBytes& file, const TableReading& reading, TextLayout& layout) {
    const std::string_view text = layout.text;
    Dialect& dialect = layout.dialect = reading.dialect;
    const std::vector<Record> sample = sampleRecords(text, dialect, afterLines(text, dialect.skipRows));
    if (sample.size() <= dialect.subheaders) throw TableError("it has no rows of numbers");
    dialect.byteOrderMark = file.hasByteOrderMark();
    dialect.lineEnd = lineEndOf(text, sample.front());
    layout.headerOffset = sample.front().offset;
    layout.dataOffset = dialect.header ? sample[dialect.subheaders].end : sample.front().offset;
    layout.dataEnd = text.size();
    for (std::size_t line = 0; file.complete() && line < dialect.footerLines && layout.dataEnd > 0; ++line)
        layout.dataEnd = previousLine(text, layout.dataEnd);
    for (const Column& column : reading.columns) {
        layout.names.push_back(column.name);
        layout.currencies.push_back(column.currency);
    }
    keepRows(layout, sample);
}

/// Guesses the header, extending `guessTop` to headers of several lines and to numeric ones such as wavelengths.
TableTop guessHeader(TextLayout& layout, Records sample, const TableOptions& options, Pacer& pacer) {
    TableTop top = guessTop(sample, !options.skipRows, options.header);
    if (const std::size_t first = firstHeaderLine(sample, top.first, layout.dialect.delimiter); first != top.first)
        top = {first, options.header.value_or(true)};
    const Records table = sample.subspan(top.first);
    const auto isAxis = [&](char decimal) { return holdsAxis(table.front(), table.subspan(1), decimal); };
    if (!options.header && !top.header && (isAxis('.') || isAxis(',')))
        top = {top.first, true, "its numbers are unlike those below"};
    if (!options.header && options.subheaders) top = {top.first, true};
    if (!top.header) return top;
    top.subheaders = std::min(options.subheaders ? *options.subheaders : guessSubheaders(table), table.size() - 1);
    if (top.subheaders > 0 && !options.subheaders)
        layout.notes.push_back("The header was read as " + counted(top.subheaders + 1, "line") + ", from " +
                               lineAt(layout.text, table.front().offset, pacer) +
                               " on. If it is not, give --header-lines.");
    return top;
}

void noteGuesses(TextLayout& layout, const TableOptions& options) {
    const Dialect& dialect = layout.dialect;
    if (!options.encoding && !dialect.encoding.starts_with("utf-"))
        layout.notes.push_back("The text was read as " + dialect.encoding +
                               ". If letters look wrong, give --encoding.");
    if (!options.quoting && dialect.quoting == Quoting::None)
        layout.notes.emplace_back("Quotation marks were read as letters. If they enclose cells, give --quotes double.");
}

} // namespace

bool TextLayout::isUnusualRow(const Record& record) const {
    // In a single column, "" is how a missing value is written.
    if (record.reach() == 0) return names.size() == 1 && record.startsQuoted;
    if (!sumOffsets.empty() && std::ranges::binary_search(sumOffsets, record.offset)) return false;
    return !record.cells.front().starts_with('#') || !isComment(record, names.size(), dialect.hashRows);
}

void detectLayout(const FileBytes& file, const TableOptions& options, TextLayout& layout, Pacer& pacer) {
    const std::string_view text = layout.text = file.text();
    if (options.reading) return applyReading(file, *options.reading, layout);
    TableOptions known = options;
    if (std::optional<ArffHeader> arff = options.skipRows ? std::nullopt : arffHeaderOf(text)) {
        known.skipRows = linesBefore(text, arff->end);
        known.header = false;
        known.quoting = options.quoting.value_or(Quoting::Single);
        layout.names = std::move(arff->names);
        makeNamesUnique(layout);
    }
    if (!known.delimiter && !declaredDelimiter(text))
        known.delimiter = delimiterOfAmounts(text.substr(afterLines(text, known.skipRows.value_or(0))));
    Dialect& dialect = layout.dialect;
    const std::size_t offset = startLayout(file, known, known.quoting.value_or(Quoting::Double), layout, pacer);
    dialect.loneReturns = guessLoneReturns(text, offset, dialect);
    if (!known.quoting) dialect.quoting = guessQuoting(text, offset, dialect);
    noteGuesses(layout, known);

    const std::vector<Record> sample = firstRecords(layout, offset);
    pacer.poll();
    const Records rows = placeHeader(layout, sample, guessHeader(layout, sample, known, pacer), pacer);
    // Where rows start with text, "# of items" may be one of them.
    const auto startingWith = [&](auto kind) {
        return std::ranges::count_if(rows, [&](const Record& row) { return kind(row.cells.front()); });
    };
    dialect.hashRows = dialect.delimiter != ' ' && startingWith(isWord) > startingWith(isNumeric);
    const auto takes = options.keepsTotals ? FooterTakes::Notes : FooterTakes::Averages;
    placeRows(layout, rows, guessFooter(text, dialect, layout.names.size(), rows, takes), pacer);
    for (std::size_t column = 0; column < layout.names.size(); ++column)
        layout.currencies[column] = guessCurrency(layout.sample, column);
}

std::size_t startLayout(const FileBytes& file, const TableOptions& options, Quoting quoting, TextLayout& layout,
                        Pacer& pacer) {
    const std::string_view text = layout.text = file.text();
    Dialect& dialect = layout.dialect;
    dialect.encoding = file.encoding();
    dialect.byteOrderMark = file.hasByteOrderMark();
    dialect.quoting = quoting;
    dialect.decimal = options.decimal.value_or('.');
    dialect.header = options.header.value_or(false);
    dialect.skipRows = options.skipRows.value_or(0);

    const std::optional<char> declared = declaredDelimiter(text);
    const std::size_t offset = afterLines(text, std::max<std::size_t>(dialect.skipRows, declared ? 1 : 0));
    const std::optional<char> known = options.delimiter ? options.delimiter : declared;
    dialect.delimiter = known ? *known : guessDelimiter(text, offset, quoting, layout.notes, pacer);
    return offset;
}

std::vector<Record> firstRecords(const TextLayout& layout, std::size_t offset) {
    const Dialect& dialect = layout.dialect;
    std::vector<Record> sample = sampleRecords(layout.text, dialect, offset);
    if (sample.empty())
        throw TableError(dialect.skipRows > 0
                             ? "it has no rows after the " + counted(dialect.skipRows, "line") + " to skip"
                             : "it is empty, with no rows");
    if (std::ranges::any_of(sample, [](const Record& row) { return row.cells.size() > maxFileColumns; }))
        throw TableError("it has over " + counted(maxFileColumns, "column") + ", and the limit is " +
                         grouped(maxColumns));
    return sample;
}

Records placeHeader(TextLayout& layout, Records sample, const TableTop& top, Pacer& pacer) {
    Dialect& dialect = layout.dialect;
    const Record& first = sample[top.first];
    const Records header = sample.subspan(top.first, top.header ? 1 + top.subheaders : 0);
    const Records rows = sample.subspan(top.first + header.size());
    layout.headerOffset = first.offset;
    layout.dataOffset = top.header ? header.back().end : first.offset;
    dialect.header = top.header;
    dialect.subheaders = top.subheaders;
    dialect.skipRows = linesBefore(layout.text, first.offset);
    dialect.lineEnd = lineEndOf(layout.text, first);
    noteTop(layout, top, pacer);
    if (rows.empty()) throw TableError("it has no rows of numbers");

    nameColumns(layout, header, rows, pacer);
    layout.currencies.resize(layout.names.size());
    pacer.poll();
    return rows;
}

void placeRows(TextLayout& layout, Records rows, std::size_t footer, Pacer& pacer) {
    cutFooter(layout, footer, pacer);
    keepRows(layout, rows);
}

void decodeRow(const Record& record, std::span<const std::string_view> written, const Dialect& dialect, TableRow& row) {
    row.cells.resize(written.size());
    row.written.resize(written.size());
    for (std::size_t i = 0; i < written.size(); ++i) {
        row.written[i] = written[i];
        if (record.cells[i].data() == written[i].data())
            row.cells[i] = record.cells[i];
        else
            row.cells[i] = unescaped(record.cells[i], written[i], dialect.quoting);
    }
}

} // namespace lloyd
