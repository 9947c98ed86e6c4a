#include "app/formats/text/table_export.h"

#include "app/tables/encoding.h"
#include "app/tables/formula_guard.h"
#include "app/tables/number_bytes.h"
#include "app/tables/prepare/cell_values.h"

#include <algorithm>
#include <atomic>
#include <charconv>

namespace lloyd {
namespace {

std::string strengthText(double strength, char decimal) {
    std::array<char, 16> digits{};
    std::string text(digits.data(),
                     std::to_chars(digits.begin(), digits.end(), strength, std::chars_format::fixed).ptr);
    std::ranges::replace(text, '.', decimal);
    return text;
}

/// Makes records into lines of UTF-8, and counts the cells that it guards. Any thread may use it.
class LineMaker {
public:
    LineMaker(const Dialect& dialect, char delimiter) : m_dialect(dialect), m_delimiter(delimiter) {}

    /// Appends a line from above the header.
    void appendTitle(std::string& text, const TableRow& row) {
        if (!converts() || row.cells.empty()) return append(text, row);
        if (qstrnicmp(row.cells.front().c_str(), "sep=", 4) == 0) return; // It would name the wrong delimiter.
        if (m_dialect.delimiter != ' ') return append(text, row);
        std::string title;
        for (const std::string& word : row.cells) title += (title.empty() ? "" : " ") + word;
        append(text, {{title}, {title}});
    }

    /// Appends lines that have no cluster, such as subtotals. Those as wide as the table get `added` empty cells.
    void appendOthers(std::string& text, std::span<const TableRow> rows, std::size_t columns, std::size_t added) {
        for (const TableRow& row : rows) {
            if (row.cells.size() != columns || m_delimiter == ' ') {
                appendTitle(text, row);
                continue;
            }
            append(text, row);
            text.insert(text.size() - m_dialect.lineEnd.size(), added, m_delimiter);
        }
    }

    /// Returns a result as a cell.
    std::string cellOf(const Value& value) {
        if (value.type == ValueType::Integer) return std::to_string(value.whole);
        if (value.type == ValueType::Number) {
            const std::string number = strengthText(value.number, m_dialect.decimal);
            return m_dialect.decimal == m_delimiter ? quotedCell(number, m_delimiter) : number;
        }
        std::string cell = value.text.empty() && m_delimiter == ' ' ? "\"\"" : quotedCell(value.text, m_delimiter);
        if (guardFormula(cell)) ++m_guarded;
        return cell;
    }

    /// Appends `row` to `text`. The `added` cells, from `cellOf`, go in at `place`, or at the end if the row is
    /// shorter.
    void append(std::string& text, const TableRow& row, std::span<const std::string> added = {},
                std::size_t place = 0) {
        const std::size_t count = row.written.size();
        const char delimiter = m_delimiter;
        std::string cell;
        for (std::size_t i = 0; i < count; ++i) {
            if (i > 0) text += delimiter;
            cell = converts() ? requoted(row, i) : row.written[i];
            if (guardFormula(cell)) ++m_guarded;
            // Between spaces an empty cell would vanish, and the added one would slip into its column.
            text += cell.empty() && delimiter == ' ' && !added.empty() ? "\"\"" : cell;
            if (i + 1 == std::min(place, count))
                for (const std::string& each : added) (text += m_delimiter) += each;
        }
        text += m_dialect.lineEnd;
    }

    std::size_t guarded() const { return m_guarded; }

private:
    /// Whether cells must be quoted anew: the delimiter changes, or the quoting is not RFC 4180's. Spreadsheets know no
    /// other, and might split a formula out of a cell.
    bool converts() const {
        const bool standard = m_dialect.quoting == Quoting::Double || m_dialect.quoting == Quoting::Mixed;
        return m_delimiter != m_dialect.delimiter || (!standard && m_delimiter != ' ');
    }

    /// A cell as it must be written between the new delimiters.
    std::string requoted(const TableRow& row, std::size_t index) const {
        const std::string& text = row.cells[index];
        const bool needsQuotes = text.find_first_of(std::string("\"\r\n") + m_delimiter) != std::string::npos;
        return needsQuotes || row.written[index].starts_with('"') ? quotedCell(text, m_delimiter) : text;
    }

    const Dialect& m_dialect;
    char m_delimiter;
    std::atomic<std::size_t> m_guarded = 0;
};

bool canEncode(const std::vector<std::string>& texts, const std::string& encoding) {
    return std::ranges::all_of(texts, [&](const std::string& text) {
        return TextDecoder(encoding)(encodeText(text, encoding)).toStdString() == text;
    });
}

} // namespace

char rowsDelimiter(const QString& output, const QString& input, const Table& table) {
    const auto endsIn = [](const QString& path, const char* suffix) {
        return path.endsWith(suffix, Qt::CaseInsensitive);
    };
    const char own = table.dialect.delimiter;
    if (tableFormatOf(output) == TableFormat::Tsv) return '\t';
    if (endsIn(output, ".psv")) return '|';
    return endsIn(output, ".csv") && !endsIn(input, ".csv") && own != ';' ? ',' : own;
}

std::vector<std::string> exportRows(OutputFile& file, const LabelledRows& rows, Pacer& pacer,
                                    std::optional<char> delimiter) {
    const Table& table = rows.table;
    const TableCells& cells = *table.cells;
    const bool recoded = !canEncode(rows.names, table.dialect.encoding);
    const std::string encoding = recoded ? utf8Name : table.dialect.encoding;
    const std::size_t columns = table.columns.size();
    const std::vector<AddedColumn> added = rows.addedColumns();
    LineMaker lines(table.dialect, delimiter.value_or(table.dialect.delimiter));

    std::vector<std::string> names(added.size());
    for (std::size_t index = 0; index < added.size(); ++index)
        names[index] = lines.cellOf({ValueType::Text, added[index].name});
    std::string head, foot;
    for (const TableRow& row : cells.above) lines.appendTitle(head, row);
    if (cells.header) lines.append(head, *cells.header, names, columns);
    lines.appendOthers(head, rows.leading(), columns, added.size());
    for (const TableRow& row : rows.below()) lines.append(foot, row);

    if (table.dialect.byteOrderMark || recoded) file.write(encodeText("\ufeff", encoding));
    file.write(encodeText(head, encoding));
    const auto encode = [&](std::size_t first, std::size_t count) {
        std::string text;
        std::vector<std::string> results(added.size());
        rows.visit(first, count, [&](std::size_t inputRow, const TableRow& row) {
            for (std::size_t index = 0; index < added.size(); ++index)
                results[index] = lines.cellOf(added[index].valueOf(inputRow));
            lines.append(text, row, results, columns);
            lines.appendOthers(text, rows.following(row), columns, added.size());
        });
        return encodeText(text, encoding);
    };
    writeInParts(file, table.rowMap.inputRows(), columns, encode, pacer);
    file.write(encodeText(foot, encoding));

    std::vector<std::string> notes = formulaNotes(lines.guarded());
    std::ranges::move(rows.notes(), std::back_inserter(notes));
    if (recoded)
        notes.push_back("The file is in UTF-8, since the table's own encoding, " + table.dialect.encoding +
                        ", lacks a letter of a cluster's name.");
    return notes;
}

std::vector<std::string> exportCentroids(OutputFile& file, TableFormat format, const Table& table,
                                         std::span<const double> centroids, Pacer& pacer,
                                         const std::vector<std::string>& names) {
    const std::vector<double> values = table.features.toUser(centroids);
    const std::size_t columns = table.features.userColumns();
    RowSource rows = rowsOf({std::span(values), columns});
    if (table.dialect.header) rows.columnNames = table.centroidNames();
    const bool named = table.dialect.header && !names.empty();
    const auto isTime = [](const Coding& coding) { return coding.form == Coding::Form::Time; };
    if (format == TableFormat::Npy || (!named && std::ranges::none_of(table.preparation.codings, isTime)))
        return formulaNotes(writeTable(file, format, rows, NumberType::Float64, pacer));

    rows.rows = 0; // Only the header is written here, since dates and names are no numbers.
    if (named) rows.columnNames.push_back(unusedName(table.columns, clusterNameColumn));
    std::size_t guarded = writeTable(file, format, rows, NumberType::Float64, pacer);
    std::string text;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const bool last = (i + 1) % columns == 0;
        const char after = last && !named ? '\n' : delimiterOf(format);
        if (isTime(table.codingOf(i % columns)))
            text += timeText(values[i]) + after;
        else
            appendNumber(text, values[i], after);
        if (!last || !named) continue;
        std::string name = quotedCell(names[i / columns], delimiterOf(format));
        guarded += guardFormula(name);
        text += name + '\n';
    }
    file.write(text);
    return formulaNotes(guarded);
}

} // namespace lloyd
