#include "app/formats/arrow/module.h"
#include "app/formats/format.h"
#include "app/tables/cell.h"
#include "app/tables/column_choice.h"
#include "app/tables/spelling.h"
#include "app/tables/stored_numbers.h"
#include "app/tables/table_error.h"
#include "app/tables/typed_rows.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"

#include <QFileInfo>

#include <algorithm>
#include <dlfcn.h>
#include <set>

namespace lloyd {
namespace {

/// Loads the module at first use. Throws a `TableError` if it cannot.
const ParquetModule& parquetModule() {
    static const QString path = QFileInfo(QFileInfo("/proc/self/exe").symLinkTarget()).path() +
                                "/../lib/lloydscope/parquet/liblloyd_parquet.so";
    if (!QFileInfo::exists(path))
        throw TableError("this build has no Parquet, since it was made without Apache Arrow. Use CSV, or build it "
                         "again with ./dev, which fetches Arrow");
    void* const library = dlopen(QFile::encodeName(path).constData(), RTLD_NOW);
    void* const entry = library ? dlsym(library, "lloydParquetModule") : nullptr;
    if (!entry)
        throw TableError("Apache Arrow, which Parquet needs, cannot be loaded (" + std::string(dlerror()) + ')');
    return *reinterpret_cast<decltype(&lloydParquetModule)>(entry)();
}

bool isNumeric(const ParquetColumn& column) {
    return column.type == ValueType::Integer || column.type == ValueType::Number;
}

class ParquetCells : public TypedCells, public StoredNumbers {
public:
    ParquetCells(std::shared_ptr<const ParquetRows> all, const std::vector<std::string>& names) : rows(std::move(all)) {
        header = TableRow{names, std::vector<std::string>(names.size())};
        for (std::size_t column = 0; column < names.size(); ++column)
            appendQuoted(header->written[column], names[column]);
    }

    void visit(std::size_t first, std::size_t count, const Visitor& visitor) const override {
        const std::vector<ParquetColumn>& columns = rows->columns();
        TableRow row{std::vector<std::string>(columns.size()), std::vector<std::string>(columns.size())};
        for (std::size_t index = first; index < std::min(first + count, rows->count()); ++index) {
            rows->spell(index, row.cells);
            for (std::size_t column = 0; column < columns.size(); ++column) {
                std::string& written = row.written[column];
                written.clear();
                if (columns[column].type == ValueType::Text && !row.cells[column].empty())
                    appendQuoted(written, row.cells[column]);
                else
                    written = row.cells[column];
            }
            visitor(index, row);
        }
    }

    bool storesNumbers(std::size_t column) const override { return isNumeric(rows->columns()[column]); }
    void read(std::size_t first, std::size_t count, std::span<const std::size_t> columns, double* out) const override {
        rows->read(first, count, columns, out);
    }

    std::shared_ptr<const ParquetRows> rows;
};

/// Describes the columns. As in delimited text, a text column is a date column if its first value is a date.
std::vector<Column> columnsOf(const ParquetRows& rows) {
    const std::vector<ParquetColumn>& own = rows.columns();
    std::vector<std::string> firsts(own.size()), cells(own.size());
    const auto lacksText = [&](const ParquetColumn& column) {
        return column.type == ValueType::Text && firsts[&column - own.data()].empty();
    };
    for (std::size_t row = 0; row < std::min<std::size_t>(rows.count(), 100) && std::ranges::any_of(own, lacksText);
         ++row) {
        rows.spell(row, cells);
        for (std::size_t column = 0; column < own.size(); ++column)
            if (firsts[column].empty()) firsts[column] = cells[column];
    }

    std::vector<Column> columns;
    std::set<std::string> names;
    for (const ParquetColumn& column : own) {
        ColumnKind kind = ColumnKind::Date;
        if (isNumeric(column)) // pandas gives this name to an unnamed index.
            kind = column.name.starts_with("__index_level_") ? ColumnKind::RowNumber : ColumnKind::Number;
        else if (column.type == ValueType::Boolean ||
                 (column.type == ValueType::Text && !isDate(firsts[columns.size()])))
            kind = ColumnKind::Text;
        std::string name = column.name;
        for (int use = 2; !name.empty() && !names.insert(name).second; ++use)
            name = column.name + " (" + std::to_string(use) + ')';
        columns.push_back({name, kind});
    }
    return columns;
}

void takeRows(Table& table, std::string_view bytes, std::size_t mostRows, const TableOptions& options,
              Pacer& pacer) try {
    const std::shared_ptr<const ParquetRows> rows = parquetModule().read(
        bytes, {mostRows, [](double size) { requireHostMemory(size, "a table of " + byteSize(size)); },
                [&](double done) { pacer.report(Phase::Preparation, done); }});
    if (rows->count() == 0 || rows->columns().empty()) throw TableError("it is empty, with no rows");
    if (rows->columns().size() > maxFileColumns) checkColumnCount(rows->columns().size());
    if (options.reading && options.reading->columns.size() != rows->columns().size())
        throw TableError("it has " + counted(rows->columns().size(), "column") + ", which is not what the scene says");

    table.columns = options.reading ? options.reading->columns : columnsOf(*rows);
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        if (isNumeric(rows->columns()[column])) table.used.push_back(column);
    table.dialect.header = true;
    table.rowMap = {rows->count(), {}};
    table.cells = std::make_shared<const ParquetCells>(rows, table.names());
    table.source = {rows->count(), table.used.size(),
                    [rows, used = table.used](std::size_t first, std::size_t count, double* out) {
                        rows->read(first, count, used, out);
                    }};
} catch (const ArrowError& error) {
    throw TableError("it is a Parquet file that is damaged or of an unknown kind (" +
                     QString(error.what()).simplified().left(160).toStdString() + ')');
}

Table read(Input& input, const TableOptions& options, Pacer& pacer) {
    Table table;
    takeRows(table, input.copied(), maxRows, options, pacer);
    return table;
}

TablePreview preview(Input& input, const TableOptions& options, Pacer& pacer) {
    constexpr std::size_t mostRows = 10'000;
    TablePreview preview;
    takeRows(preview, input.mapped(), mostRows, options, pacer);
    preview.whole = preview.source.rows < mostRows;
    return preview;
}

std::string refusal(const Table& /*table*/, const RowSet& /*selection*/) try {
    parquetModule();
    return {};
} catch (const TableError& error) {
    return error.what();
}

std::vector<std::string> writeCells(const LabelledRows& rows, const ParquetSink& sink, Pacer& pacer) {
    const Table& table = rows.table;
    const TypedRows typed(table, pacer);
    std::vector<ParquetColumn> columns;
    columns.reserve(table.columns.size() + 3);
    for (const Column& column : table.columns)
        columns.push_back({column.name.empty() ? "column_" + std::to_string(columns.size() + 1) : column.name,
                           typed.types()[columns.size()]});
    const std::vector<AddedColumn> added = rows.addedColumns();
    for (const AddedColumn& each : added) columns.push_back({each.name, each.type});

    std::vector<Value> values(columns.size());
    const auto visit = [&](std::size_t first, std::size_t count,
                           const std::function<void(std::span<const Value>)>& take) {
        rows.visit(first, count, [&](std::size_t inputRow, const TableRow& row) {
            for (std::size_t column = 0; column < table.columns.size(); ++column)
                values[column] = typed.valueOf(row, column);
            for (std::size_t index = 0; index < added.size(); ++index)
                values[table.columns.size() + index] = added[index].valueOf(inputRow);
            take(values);
        });
    };
    parquetModule().write(columns, table.rowMap.inputRows(), visit, sink);

    std::vector<std::string> notes;
    const auto hasText = [](const TableRow& row) { return !std::ranges::all_of(row.cells, &std::string::empty); };
    if (std::ranges::any_of(table.cells->above, hasText) || std::ranges::any_of(table.cells->below, hasText) ||
        std::ranges::any_of(table.cells->leading, hasText) || !table.dialect.sums.empty())
        notes.emplace_back(
            "Parquet has no place for totals or the lines above and below the table, so they were left out.");
    if (typed.overlongRows() > 0)
        notes.push_back("Parquet has no place for the surplus cells of " + counted(typed.overlongRows(), "row") +
                        ", so they were left out.");
    return notes;
}

std::vector<std::string> write(OutputFile& file, const LabelledRows& rows, Pacer& pacer) try {
    const ParquetSink sink = [&](std::string_view bytes, double done) {
        file.write(bytes);
        pacer.report(Phase::Preparation, done);
    };
    std::vector<std::string> notes;
    if (const auto* own = dynamic_cast<const ParquetCells*>(rows.table.cells.get()))
        own->rows->writeWith(
            rows.addedColumns(),
            [&](std::size_t row) { return rows.selection.empty() || rows.selection.contains(row); }, sink);
    else
        notes = writeCells(rows, sink, pacer);
    std::ranges::move(rows.notes(), std::back_inserter(notes));
    return notes;
} catch (const ArrowError& error) {
    throw TableError(error.what());
}

} // namespace

Format parquetFormat() {
    return {.name = "Parquet table",
            .suffixes = {"parquet", "parq", "pq"},
            // Text could start with "PAR1" too, so the control byte that starts a page header is checked as well.
            .recognises = [](Input& input, Pacer&) { return input.start().starts_with("PAR1\x15"); },
            .read = read,
            .preview = preview,
            .writtenSuffixes = {"parquet"},
            .refusal = refusal,
            .write = write};
}

} // namespace lloyd
