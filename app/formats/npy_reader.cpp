#include "app/formats/npy_reader.h"

#include "app/formats/npy_array.h"
#include "app/tables/column_choice.h"
#include "app/tables/prepare/column_values.h"
#include "app/tables/table_error.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

class NpyCells : public NumberCells {
public:
    NpyCells(std::shared_ptr<const FileBytes> file, NpyArray array)
        : m_file(std::move(file)), m_array(std::move(array)) {}

    void visit(std::size_t first, std::size_t count, const Visitor& visitor) const override {
        TableRow row;
        row.cells.resize(m_array.columns());
        for (std::size_t index = first; index < std::min(first + count, m_array.rows()); ++index) {
            for (std::size_t column = 0; column < row.cells.size(); ++column)
                row.cells[column] = m_array.text(index, column);
            row.written = row.cells;
            visitor(index, row);
        }
    }

    void read(std::size_t first, std::size_t count, std::span<const std::size_t> columns, double* out) const override {
        m_array.read(first, count, columns, out);
    }

private:
    std::shared_ptr<const FileBytes> m_file;
    NpyArray m_array;
};

std::vector<std::size_t> usedColumns(const NpyArray& array, const TableOptions& options) {
    if (options.reading && options.reading->columns.size() != array.columns())
        throw TableError("it has " + counted(array.columns(), "column") + ", which is not what the scene says");
    if (options.reading) return options.reading->used;
    std::vector<std::size_t> used = findColumns(std::vector<std::string>(array.columns()), options.columns);
    if (used.empty()) {
        used.resize(array.columns());
        std::iota(used.begin(), used.end(), 0);
    }
    if (options.exclude.empty()) checkColumnCount(used.size());
    return used;
}

/// Fills `table` with the array's first `rows` rows. `file` may be null if the table will not outlive the bytes.
void takeRows(Table& table, const std::shared_ptr<const FileBytes>& file, const NpyArray& array, std::size_t rows) {
    table.isArray = true;
    table.columns.resize(array.columns());
    table.cells = std::make_shared<const NpyCells>(file, array);
    table.rowMap = {rows, {}};
    table.source = {rows, table.used.size(),
                    [file, array, used = table.used](std::size_t first, std::size_t count, double* out) {
                        array.read(first, count, used, out);
                    }};
}

} // namespace

void checkNpyFits(const FileBytes& file, const TableOptions& options) {
    const double size = file.expectedSize();
    if (size <= static_cast<double>(file.bytes().size())) return; // A pipe's size is unknown.
    const NpyArray array(file.bytes(), static_cast<std::size_t>(size));
    const std::size_t columns = usedColumns(array, options).size();
    requireHostMemory(size + static_cast<double>(array.rows() * columns * sizeof(float)),
                      counted(array.rows(), "row") + " of " + counted(columns, "column"));
}

Table readNpy(const std::shared_ptr<const FileBytes>& file, const TableOptions& options) {
    const NpyArray array(file->bytes(), file->bytes().size());
    Table table;
    table.used = usedColumns(array, options);
    takeRows(table, file, array, array.rows());
    if (array.isFollowed()) table.notes.emplace_back("What follows the file's first array was left out.");
    return table;
}

TablePreview previewNpy(std::string_view bytes, const TableOptions& options) {
    const NpyArray array(bytes, bytes.size());
    TablePreview preview;
    try {
        preview.used = usedColumns(array, options);
    } catch (const TableError& error) {
        preview.problem = error.what();
    }
    takeRows(preview, nullptr, array, std::min(array.rows(), std::max<std::size_t>(500'000 / array.columns(), 8)));
    preview.whole = preview.source.rows == array.rows();
    return preview;
}

} // namespace lloyd
