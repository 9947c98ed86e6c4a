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

constexpr std::string_view usualName = "cluster";

/// Returns `wanted`, or the first of `wanted`_2 and so on that no column has. Case is ignored, as it is by spreadsheets
/// and databases.
std::string unusedName(const std::vector<Column>& columns, std::string_view wanted) {
    std::string name(wanted);
    const auto isTaken = [&](const Column& column) { return qstricmp(column.name.c_str(), name.c_str()) == 0; };
    for (int number = 2; std::ranges::any_of(columns, isTaken); ++number)
        name = std::string(wanted) + '_' + std::to_string(number);
    return name;
}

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

    /// Appends `row` to `text`. The `added` cells go in at `place`, or at the end if the row is shorter.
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
                for (const std::string& each : added)
                    (text += delimiter) +=
                        each.find(delimiter) == std::string::npos ? each : quotedCell(each, delimiter);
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

} // namespace

std::vector<std::string> addedColumnNames(const Table& table, const Partition& partition) {
    std::vector names{unusedName(table.columns, usualName)};
    if (partition.strengths.name) names.push_back(unusedName(table.columns, partition.strengths.name));
    return names;
}

std::vector<std::string> clusterColumnNotes(const Table& table) {
    const std::string name = unusedName(table.columns, usualName);
    if (name == usualName) return {};
    return {R"(The table has a column named "cluster" already, so the new one is ")" + name + "\"."};
}

char rowsDelimiter(const QString& output, const QString& input, const Table& table) {
    const auto endsIn = [](const QString& path, const char* suffix) {
        return path.endsWith(suffix, Qt::CaseInsensitive);
    };
    const char own = table.dialect.delimiter;
    if (tableFormatOf(output) == TableFormat::Tsv) return '\t';
    if (endsIn(output, ".psv")) return '|';
    return endsIn(output, ".csv") && !endsIn(input, ".csv") && own != ';' ? ',' : own;
}

std::vector<std::string> exportRows(OutputFile& file, const Table& table, const Partition& partition, Pacer& pacer,
                                    std::optional<char> delimiter) {
    const TableCells& cells = *table.cells;
    const std::string& encoding = table.dialect.encoding;
    const std::size_t columns = table.columns.size();
    const std::vector<std::string> names = addedColumnNames(table, partition);
    LineMaker lines(table.dialect, delimiter.value_or(table.dialect.delimiter));

    std::string head, foot;
    for (const TableRow& row : cells.above) lines.appendTitle(head, row);
    if (cells.header) lines.append(head, *cells.header, names, columns);
    lines.appendOthers(head, cells.leading, columns, names.size());
    for (const TableRow& row : cells.below) lines.append(foot, row);

    if (table.dialect.byteOrderMark) file.write(encodeText("\ufeff", encoding));
    file.write(encodeText(head, encoding));
    const auto encode = [&](std::size_t first, std::size_t count) {
        std::string text;
        std::vector<std::string> added(names.size());
        cells.visit(first, count, [&](std::size_t inputRow, const TableRow& row) {
            added.front() = std::to_string(labelOf(inputRow, partition, table.rowMap));
            if (partition.strengths.name)
                added.back() = strengthText(strengthOf(inputRow, partition, table.rowMap), table.dialect.decimal);
            lines.append(text, row, added, columns);
            lines.appendOthers(text, row.following, columns, names.size());
        });
        return encodeText(text, encoding);
    };
    writeInParts(file, table.rowMap.inputRows(), columns, encode, pacer);
    file.write(encodeText(foot, encoding));

    std::vector<std::string> notes = formulaNotes(lines.guarded());
    std::ranges::move(clusterColumnNotes(table), std::back_inserter(notes));
    return notes;
}

std::vector<std::string> exportCentroids(OutputFile& file, TableFormat format, const Table& table,
                                         std::span<const double> centroids, Pacer& pacer) {
    const std::vector<double> values = table.features.toUser(centroids);
    const std::size_t columns = table.features.userColumns();
    RowSource rows = rowsOf({std::span(values), columns});
    if (table.dialect.header) rows.columnNames = table.centroidNames();
    const auto isTime = [](const Coding& coding) { return coding.form == Coding::Form::Time; };
    if (format == TableFormat::Npy || std::ranges::none_of(table.preparation.codings, isTime))
        return formulaNotes(writeTable(file, format, rows, NumberType::Float64, pacer));

    rows.rows = 0; // Only the header is written here, since dates must be written as dates.
    const std::size_t guarded = writeTable(file, format, rows, NumberType::Float64, pacer);
    std::string text;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const char after = (i + 1) % columns == 0 ? '\n' : delimiterOf(format);
        if (isTime(table.codingOf(i % columns)))
            text += timeText(values[i]) + after;
        else
            appendNumber(text, values[i], after);
    }
    file.write(text);
    return formulaNotes(guarded);
}

} // namespace lloyd
