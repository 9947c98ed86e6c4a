#include "app/formats/xlsx_writer.h"

#include "app/formats/plain_locale.h"
#include "app/io/side_thread.h"
#include "app/tables/prepare/cell_values.h"
#include "app/tables/table_error.h"
#include "app/tables/typed_rows.h"
#include "compute/core/inner_pacers.h"
#include "compute/core/portable.h"
#include "compute/core/text.h"

#include <QDir>
#include <QRegularExpression>
#include <xlsxwriter.h>

#include <map>
#include <sys/mman.h>

namespace lloyd {
namespace {

constexpr std::size_t mostRows = 1'048'576, mostColumns = 16'384;
constexpr auto wayOut = ". Save the rows as Parquet or CSV";

void check(lxw_error error) {
    if (error == LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED)
        throw TableError(std::string("a cell has more than the 32,767 letters that a workbook allows") + wayOut);
    if (error != LXW_NO_ERROR)
        throw TableError("the workbook could not be made (" + std::string(lxw_strerror(error)) + ')');
}

/// A workbook that is being made. libxlsxwriter writes only to a path, so it gets that of a file in memory.
class Book {
public:
    explicit Book(const std::string& sheetName) {
        const int descriptor = memfd_create("workbook", MFD_CLOEXEC);
        if (descriptor < 0 || !m_file.open(descriptor, QIODevice::ReadOnly, QFile::AutoCloseHandle))
            check(LXW_ERROR_CREATING_TMPFILE);
        QByteArray folder = QFile::encodeName(QDir::tempPath());
        lxw_workbook_options options{};
        options.constant_memory = LXW_TRUE;
        options.tmpdir = folder.data();
        m_workbook.reset(workbook_new_opt(("/proc/self/fd/" + std::to_string(descriptor)).c_str(), &options));
        if (!m_workbook) throw std::bad_alloc();
        bold = workbook_add_format(m_workbook.get());
        format_set_bold(bold);
        addSheet(sheetName);
    }

    /// Makes a new sheet the current one.
    void addSheet(const std::string& sheetName) {
        const bool named =
            !sheetName.empty() && workbook_validate_sheet_name(m_workbook.get(), sheetName.c_str()) == LXW_NO_ERROR;
        sheet = workbook_add_worksheet(m_workbook.get(), named ? sheetName.c_str() : nullptr);
        if (!sheet) check(LXW_ERROR_CREATING_TMPFILE);
    }

    /// Returns the format for a number format code, or null if the code is empty or too long.
    lxw_format* numberFormat(const std::string& code) {
        if (code.empty() || code.size() >= LXW_FORMAT_FIELD_LEN) return nullptr;
        lxw_format*& format = m_formats[code];
        if (!format) format_set_num_format(format = workbook_add_format(m_workbook.get()), code.c_str());
        return format;
    }

    /// Packs the workbook, which cannot be interrupted, and gives the file.
    QFile* close() {
        const auto guard = usePlainLocale();
        check(workbook_close(m_workbook.release()));
        return &m_file;
    }

    lxw_worksheet* sheet = nullptr;
    lxw_format* bold = nullptr;

private:
    QFile m_file;
    std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> m_workbook{nullptr, lxw_workbook_free};
    std::map<std::string, lxw_format*> m_formats;
};

class SheetWriter {
public:
    SheetWriter(Book& book, const Table& table) : m_book(&book) {
        const auto* typed = dynamic_cast<const TypedCells*>(table.cells.get());
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            const bool own = typed && column < typed->numberFormats.size();
            // "50%" was read as 50, so the format appends a literal sign and does not multiply by 100.
            const char* const sign = table.columns[column].percent ? R"(General"%")" : "";
            m_formats.push_back(book.numberFormat(own ? typed->numberFormats[column] : sign));
        }
    }

    void put(std::size_t column, const Value& value) {
        constexpr double daysTo1970 = 25'569, march1900 = 61;
        const double days = static_cast<double>(value.whole) / microsecondsPerDay;
        lxw_format* const format = column < m_formats.size() ? m_formats[column] : nullptr;
        // A value that a workbook cannot hold as a number falls through, and is written as text.
        switch (value.type) {
        case ValueType::Empty: return;
        case ValueType::Text: break;
        case ValueType::Boolean:
            return check(worksheet_write_boolean(m_book->sheet, m_row, placeOf(column), value.whole != 0, nullptr));
        case ValueType::Integer:
            if (std::abs(value.number) >= 1e15) break;
            return putNumber(column, value.number,
                             format || std::abs(value.number) < 1e11 ? format : m_book->numberFormat("0"));
        case ValueType::Number:
            if (!std::isfinite(value.number)) break;
            return putNumber(column, value.number, format);
        case ValueType::Time: return putNumber(column, days, m_book->numberFormat("hh:mm:ss"));
        case ValueType::Date:
        case ValueType::DateTime:
            if (days + daysTo1970 < march1900) break;
            return putNumber(
                column, days + daysTo1970,
                m_book->numberFormat(value.type == ValueType::Date ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss"));
        }
        putText(column, std::string(value.text), nullptr);
    }

    void putText(std::size_t column, std::string text, lxw_format* format) {
        // A workbook spells a control character as _x000D_, so text that looks like that needs escaping itself.
        static const QRegularExpression escape("_(?=x[0-9A-Fa-f]{4}_)");
        if (text.find("_x") != std::string::npos || text.find('\0') != std::string::npos)
            text = QString::fromStdString(text).replace(escape, "_x005F_").replace(QChar(0), "_x0000_").toStdString();
        if (!text.empty()) check(worksheet_write_string(m_book->sheet, m_row, placeOf(column), text.c_str(), format));
    }

    void putNumber(std::size_t column, double number, lxw_format* format) {
        check(worksheet_write_number(m_book->sheet, m_row, placeOf(column), number, format));
    }

    void putLoose(const TypedRows& typed, std::span<const TableRow> rows) {
        for (const TableRow& row : rows) {
            for (std::size_t column = 0; column < row.cells.size(); ++column)
                put(column, typed.looseValueOf(row, column));
            endRow();
        }
    }

    lxw_row_t endRow() { return ++m_row; }

private:
    static lxw_col_t placeOf(std::size_t column) { return static_cast<lxw_col_t>(std::min(column, mostColumns)); }

    Book* m_book;
    std::vector<lxw_format*> m_formats; ///< The number format of each column.
    lxw_row_t m_row = 0;
};

/// A date that is too wide for its column would be shown as ####.
void setWidths(const Book& book, const Table& table, const TypedRows& typed) {
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const std::size_t least = typed.types()[column] == ValueType::DateTime ? 20 : 12;
        const auto place = static_cast<lxw_col_t>(column);
        const std::size_t width = std::clamp<std::size_t>(table.columns[column].name.size() + 3, least, 40);
        check(worksheet_set_column(book.sheet, place, place, static_cast<double>(width), nullptr));
    }
}

void fill(Book& book, const LabelledRows& rows, const TypedRows& typed, Pacer& pacer) {
    const Table& table = rows.table;
    const std::size_t columns = table.columns.size(), count = table.rowMap.inputRows();
    const std::vector<AddedColumn> added = rows.addedColumns();
    setWidths(book, table, typed);
    const auto guard = usePlainLocale(); // libxlsxwriter prints numbers with the locale's decimal mark.
    SheetWriter writer(book, table);
    writer.putLoose(typed, table.cells->above);
    if (const std::optional<TableRow>& header = table.cells->header) {
        // With a header of several lines, the names combine them all. The other lines follow, so use the first's cells.
        const std::vector<std::string> names = table.dialect.subheaders > 0 ? header->cells : table.names();
        for (std::size_t index = 0; index < names.size(); ++index)
            writer.putText(columns - names.size() + index, names[index], book.bold);
        for (std::size_t index = 0; index < added.size(); ++index)
            writer.putText(columns + index, added[index].name, book.bold);
        worksheet_freeze_panes(book.sheet, writer.endRow(), 0);
    }
    writer.putLoose(typed, rows.leading());
    const std::size_t step = divideUp(std::size_t{16'384}, columns);
    for (std::size_t first = 0; first < count; first += step) {
        pacer.report(Phase::Preparation, static_cast<double>(first) / static_cast<double>(count));
        rows.visit(first, std::min(step, count - first), [&](std::size_t inputRow, const TableRow& row) {
            for (std::size_t column = 0; column < row.cells.size(); ++column)
                writer.put(column + (column >= columns ? added.size() : 0), typed.valueOf(row, column));
            for (std::size_t index = 0; index < added.size(); ++index)
                writer.put(columns + index, added[index].valueOf(inputRow));
            writer.endRow();
            writer.putLoose(typed, rows.following(row));
        });
    }
    writer.putLoose(typed, rows.below());
}

void fillSheet(Book& book, const SheetOfCells& sheet, Pacer& pacer) {
    if (sheet.headings.size() > mostColumns || sheet.rows >= mostRows)
        throw Error("A sheet holds " + counted(mostRows, "row") + " of " + counted(mostColumns, "column") + ", and \"" +
                    sheet.name + "\" needs " + grouped(sheet.rows + 1) + " of " + grouped(sheet.headings.size()) + '.');
    const auto guard = usePlainLocale();
    SheetWriter writer(book, {});
    std::vector<std::size_t> widths;
    for (const std::string& heading : sheet.headings) {
        writer.putText(widths.size(), heading, book.bold);
        widths.push_back(std::max<std::size_t>(heading.size(), 10));
    }
    worksheet_freeze_panes(book.sheet, writer.endRow(), 0);
    for (std::size_t index = 0; index < sheet.rows; ++index, writer.endRow(), pacer.poll()) {
        const SheetRow row = sheet.row(index);
        for (std::size_t column = 0; column < row.size(); ++column) {
            using enum SheetCell::Form;
            const auto& [form, number, text] = row[column];
            widths[column] = std::max(widths[column], form == Time ? 18 : text.size());
            if (form == Text)
                writer.putText(column, text, nullptr);
            else if (form == Time && std::isfinite(number))
                writer.put(column, {number >= 0 && number < 86'400 ? ValueType::Time : ValueType::DateTime,
                                    timeText(number), 0, std::llround(number) * 1'000'000});
            else if (std::isfinite(number))
                writer.putNumber(column, number, book.numberFormat(form == Share ? "0.0%" : ""));
        }
    }
    for (lxw_col_t column = 0; const std::size_t width : widths) {
        check(worksheet_set_column(book.sheet, column, column,
                                   static_cast<double>(std::min<std::size_t>(width + 2, 48)), nullptr));
        ++column;
    }
}

void pack(const std::shared_ptr<Book>& book, OutputFile& file, Pacer& pacer) {
    std::future closing = startAside([book] { return book->close(); });
    QFile& packed = *awaitResult(closing, pacer);
    for (QByteArray part; !(part = packed.read(1 << 20)).isEmpty();) file.write(part);
}

} // namespace

std::string xlsxRefusal(const Table& table, const RowSet& selection) {
    const std::size_t all = table.dialect.sums.size() + table.rowMap.inputRows() + table.cells->below.size();
    const std::size_t rows = table.cells->above.size() + table.dialect.header + table.dialect.subheaders +
                             (selection.empty() ? all : selection.count());
    if (rows > mostRows)
        return "a sheet holds " + counted(mostRows, "row") + ", and this needs " + grouped(rows) + wayOut;
    if (table.columns.size() >= mostColumns)
        return "a sheet holds " + counted(mostColumns, "column") + ", and this needs " +
               grouped(table.columns.size() + 1) + wayOut;
    return {};
}

std::vector<std::string> writeXlsx(OutputFile& file, const LabelledRows& rows, Pacer& pacer) {
    const TypedRows typed(rows.table, pacer);
    const auto book = std::make_shared<Book>(rows.table.sheet);
    Pacer filling = partOf(pacer, 0, 0.6);
    fill(*book, rows, typed, filling);
    pack(book, file, pacer);
    return rows.notes();
}

void writeSheets(OutputFile& file, std::span<const SheetOfCells> sheets, Pacer& pacer) {
    const auto book = std::make_shared<Book>(sheets.front().name);
    for (const SheetOfCells& sheet : sheets) {
        if (&sheet != sheets.data()) book->addSheet(sheet.name);
        fillSheet(*book, sheet, pacer);
    }
    pack(book, file, pacer);
}

} // namespace lloyd
