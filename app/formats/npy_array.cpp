#include "app/formats/npy_array.h"

#include "app/tables/column_choice.h"
#include "app/tables/npy_header.h"
#include "app/tables/table_error.h"
#include "compute/core/text.h"

#include <QFloat16>
#include <QtEndian>
#include <QtNumeric>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>

namespace lloyd {

struct NpyArray::Type {
    std::string_view code;
    std::size_t size;
    void (*convert)(const Storage&, std::size_t, std::size_t, std::span<const std::size_t>, double*);
    std::string (*spell)(const Storage&, std::size_t, std::size_t);
};

namespace {

using Storage = NpyArray::Storage;

template <typename T>
T valueAt(const Storage& storage, std::size_t row, std::size_t column) {
    std::array<char, sizeof(T)> bytes{};
    std::memcpy(bytes.data(),
                storage.values.data() + (row * storage.rowStep + storage.columnOffsets[column]) * sizeof(T), sizeof(T));
    if (storage.swapped) std::ranges::reverse(bytes);
    return std::bit_cast<T>(bytes);
}

/// Whether rows of these columns are one run of the file's values.
bool lieTogether(const Storage& storage, std::span<const std::size_t> columns) {
    std::size_t differences = columns.size() ^ storage.rowStep;
    for (std::size_t index = 0; index < columns.size(); ++index) differences |= columns[index] ^ index;
    return differences == 0;
}

template <typename T>
void convertRows(const Storage& storage, std::size_t first, std::size_t count, std::span<const std::size_t> columns,
                 double* out) {
    if (!storage.swapped && lieTogether(storage, columns)) { // The usual case, in a loop that is vectorised.
        const char* bytes = storage.values.data() + first * columns.size() * sizeof(T);
        for (std::size_t cell = 0; cell < count * columns.size(); ++cell)
            out[cell] = static_cast<double>(qFromUnaligned<T>(bytes + cell * sizeof(T)));
        return;
    }
    for (std::size_t row = first; row < first + count; ++row)
        for (const std::size_t column : columns) *out++ = static_cast<double>(valueAt<T>(storage, row, column));
}

template <typename T, typename Spelt>
std::string spell(const Storage& storage, std::size_t row, std::size_t column) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(),
                                         static_cast<Spelt>(valueAt<T>(storage, row, column)))
                               .ptr};
}

template <typename T, typename Spelt = T>
constexpr NpyArray::Type typeFor(std::string_view code) {
    return {code, sizeof(T), &convertRows<T>, &spell<T, Spelt>};
}

/// NumPy's "f16" is the long double of the machine that wrote it, which is taken to be of this one's kind.
const NpyArray::Type* findType(std::string_view code) {
    static constexpr std::array types{
        typeFor<qfloat16, float>("f2"),      typeFor<float>("f4"),         typeFor<double>("f8"),
        typeFor<long double, double>("f16"), typeFor<std::int8_t>("i1"),   typeFor<std::int16_t>("i2"),
        typeFor<std::int32_t>("i4"),         typeFor<std::int64_t>("i8"),  typeFor<std::uint8_t>("u1"),
        typeFor<std::uint16_t>("u2"),        typeFor<std::uint32_t>("u4"), typeFor<std::uint64_t>("u8"),
        typeFor<std::uint8_t>("b1")};
    const std::string_view kindAndSize = code.substr(code.find_first_of("<>|=") == 0 ? 1 : 0);
    for (const NpyArray::Type& type : types)
        if (type.code == kindAndSize) return &type;
    throw TableError("its values have the type " + excerpt(code) + ". Save them as integers or floats");
}

/// Columns are in C order, with the last index running fastest, whatever the order of the file.
std::shared_ptr<const std::size_t[]> columnOffsetsOf(const NpyHeader& header, std::size_t columns) {
    const auto offsets = std::make_shared<std::size_t[]>(columns);
    for (std::size_t column = 0; column < columns; ++column) {
        std::size_t rest = column, reversed = 0;
        for (std::size_t axis = header.shape.size() - 1; axis > 0; rest /= header.shape[axis--])
            reversed = reversed * header.shape[axis] + rest % header.shape[axis];
        offsets[column] = header.fortranOrder ? reversed * header.shape[0] : column;
    }
    return offsets;
}

} // namespace

NpyArray::NpyArray(std::string_view bytes, std::size_t fileSize) {
    const std::size_t sizeRead = bytes.size();
    const NpyHeader header = takeNpyHeader(bytes);
    m_type = findType(header.type);
    if (header.shape.empty()) throw TableError("the array has 0 dimensions. Reshape it to rows and columns");
    if (header.shape.size() > 64)
        throw TableError("its .npy header is damaged, with more dimensions than NumPy allows");
    m_rows = header.shape[0];
    m_columns = 1;
    for (const std::size_t length : std::span(header.shape).subspan(1))
        if (qMulOverflow(m_columns, length, &m_columns)) m_columns = SIZE_MAX;
    if (m_rows == 0 || m_columns == 0)
        throw TableError(m_rows == 0 ? "the array has no rows" : "the array has no columns");
    if (m_columns > maxFileColumns) checkColumnCount(m_columns);
    const std::size_t valueBytes = fileSize - (sizeRead - bytes.size());
    if (const std::size_t rowsPresent = valueBytes / (m_columns * m_type->size); rowsPresent < m_rows)
        throw TableError("it is cut short, with the bytes for " + grouped(rowsPresent) + " of its " +
                         counted(m_rows, "row"));
    m_followed = valueBytes > m_rows * m_columns * m_type->size;
    m_storage = {.values = bytes,
                 .swapped = header.type.starts_with(std::endian::native == std::endian::little ? '>' : '<'),
                 .rowStep = header.fortranOrder ? 1 : m_columns,
                 .columnOffsets = columnOffsetsOf(header, m_columns)};
}

bool NpyArray::holdsFloats() const {
    return m_type->code.starts_with('f');
}

void NpyArray::read(std::size_t first, std::size_t count, std::span<const std::size_t> columns, double* out) const {
    m_type->convert(m_storage, first, count, columns, out);
}

std::string NpyArray::text(std::size_t row, std::size_t column) const {
    return m_type->spell(m_storage, row, column);
}

} // namespace lloyd
