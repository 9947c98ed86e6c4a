#include "app/tables/npy_reader.h"

#include "app/tables/column_choice.h"
#include "app/tables/npy_header.h"
#include "app/tables/table_error.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"

#include <QFloat16>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>

namespace lloyd {
namespace {

/// An array in memory, and the columns wanted from it. Steps are in values.
struct Array {
    std::string_view values;
    bool swapped = false;
    std::size_t rowStep = 0;
    std::size_t columnStep = 0;
    std::vector<std::size_t> columns = {};
};

template <typename T>
void convertRows(const Array& array, std::size_t first, std::size_t count, double* out) {
    for (std::size_t row = first; row < first + count; ++row)
        for (const std::size_t column : array.columns) {
            std::array<char, sizeof(T)> bytes{};
            std::memcpy(bytes.data(), &array.values[(row * array.rowStep + column * array.columnStep) * sizeof(T)],
                        sizeof(T));
            if (array.swapped) std::ranges::reverse(bytes);
            *out++ = static_cast<double>(std::bit_cast<T>(bytes));
        }
}

struct ValueType {
    std::string_view code;
    std::size_t size;
    void (*convert)(const Array&, std::size_t, std::size_t, double*);
};

template <typename T>
constexpr ValueType valueType(std::string_view code) {
    return {code, sizeof(T), &convertRows<T>};
}

ValueType findType(std::string_view code) {
    constexpr std::array types{
        valueType<qfloat16>("f2"),      valueType<float>("f4"),         valueType<double>("f8"),
        valueType<std::int8_t>("i1"),   valueType<std::int16_t>("i2"),  valueType<std::int32_t>("i4"),
        valueType<std::int64_t>("i8"),  valueType<std::uint8_t>("u1"),  valueType<std::uint16_t>("u2"),
        valueType<std::uint32_t>("u4"), valueType<std::uint64_t>("u8"), valueType<std::uint8_t>("b1")};
    const std::string_view kindAndSize = code.substr(code.find_first_of("<>|=") == 0 ? 1 : 0);
    for (const ValueType& type : types)
        if (type.code == kindAndSize) return type;
    throw TableError("its values have the type " + excerpt(code) +
                     ". Save them as integers or floats of up to 64 bits");
}

} // namespace

Table readNpy(std::string_view bytes, std::shared_ptr<const void> owner, const TableOptions& options) {
    const NpyHeader header = takeNpyHeader(bytes);
    const ValueType type = findType(header.type);
    if (header.shape.empty() || header.shape.size() > 2)
        throw TableError("the array has " + counted(header.shape.size(), "dimension") +
                         ". Reshape it to rows and columns");
    const std::size_t rows = header.shape[0];
    const std::size_t columns = header.shape.size() == 2 ? header.shape[1] : 1;
    if (rows == 0 || columns == 0) throw TableError(rows == 0 ? "the array has no rows" : "the array has no columns");
    if (columns > maxColumns)
        throw TableError("the array has " + counted(columns, "column") + ", and the limit is " + grouped(maxColumns));
    const std::size_t rowsPresent = bytes.size() / (columns * type.size);
    if (rowsPresent < rows)
        throw TableError("it is cut short, with the bytes for " + grouped(rowsPresent) + " of its " +
                         counted(rows, "row"));

    const std::vector<std::string> names(columns);
    Array array{.values = bytes,
                .swapped = header.type.starts_with(std::endian::native == std::endian::little ? '>' : '<'),
                .rowStep = header.fortranOrder ? 1 : columns,
                .columnStep = header.fortranOrder ? rows : 1,
                .columns = findColumns(names, options.columns)};
    if (array.columns.empty()) {
        array.columns.resize(columns);
        std::iota(array.columns.begin(), array.columns.end(), 0);
    }

    Table table;
    if (bytes.size() > rows * columns * type.size)
        table.notes.emplace_back("What follows the file's first array was left out.");
    table.source.rows = rows;
    table.source.columns = array.columns.size();
    table.source.columnNames = namesOf(names, array.columns);
    table.source.read = [array, type, owner = std::move(owner)](std::size_t first, std::size_t count, double* out) {
        type.convert(array, first, count, out);
    };
    return table;
}

} // namespace lloyd
