#include "app/tables/table_writer.h"

#include "app/tables/formula_guard.h"
#include "app/tables/npy_header.h"
#include "compute/core/parallel.h"

#include <QtEndian>

#include <algorithm>
#include <array>
#include <charconv>

namespace lloyd {
namespace {

char delimiterOf(TableFormat format) {
    return format == TableFormat::Tsv ? '\t' : ',';
}

std::string npyTypeOf(NumberType type) {
    return type == NumberType::Int32 ? "<i4" : (type == NumberType::Float32 ? "<f4" : "<f8");
}

std::size_t writeHeader(OutputFile& file, const std::vector<std::string>& names, char delimiter) {
    std::size_t guarded = 0;
    std::string line;
    for (const std::string& name : names) {
        std::string cell = quotedCell(name, delimiter);
        if (guardFormula(cell)) ++guarded;
        line += cell + (&name == &names.back() ? '\n' : delimiter);
    }
    file.write(line);
    return guarded;
}

template <typename T>
std::string asBinary(std::span<const double> values) {
    std::string bytes(values.size() * sizeof(T), '\0');
    for (std::size_t i = 0; i < values.size(); ++i) qToLittleEndian(static_cast<T>(values[i]), &bytes[i * sizeof(T)]);
    return bytes;
}

std::string asText(std::span<const double> values, std::size_t columns, char delimiter, NumberType type) {
    std::string text;
    std::array<char, 32> digits{};
    char* const begin = digits.data();
    for (std::size_t i = 0; i < values.size(); ++i) {
        const bool whole = type == NumberType::Int32;
        const std::string_view number(
            begin, whole ? std::to_chars(begin, begin + digits.size(), static_cast<int>(values[i])).ptr
                         : std::to_chars(begin, begin + digits.size(), values[i]).ptr);
        text += number;
        // Without it, a first row of 0, 1, 2 could pass for a header.
        if (!whole && number.find_first_of(".e") == std::string_view::npos) text += ".0";
        text += (i + 1) % columns == 0 ? '\n' : delimiter;
    }
    return text;
}

std::string encode(std::span<const double> values, std::size_t columns, TableFormat format, NumberType type) {
    if (format != TableFormat::Npy) return asText(values, columns, delimiterOf(format), type);
    if (type == NumberType::Int32) return asBinary<qint32>(values);
    return type == NumberType::Float32 ? asBinary<float>(values) : asBinary<double>(values);
}

void writeRows(OutputFile& file, TableFormat format, const RowSource& source, NumberType type, Pacer& pacer) {
    const auto encodeRows = [&](std::size_t first, std::size_t count) {
        std::vector<double> values(count * source.columns);
        source.read(first, count, values.data());
        return encode(values, source.columns, format, type);
    };
    writeInParts(file, source.rows, source.columns, encodeRows, pacer);
}

} // namespace

TableFormat tableFormatOf(const QString& path) {
    if (path.endsWith(".npy", Qt::CaseInsensitive)) return TableFormat::Npy;
    return path.endsWith(".tsv", Qt::CaseInsensitive) ? TableFormat::Tsv : TableFormat::Csv;
}

std::size_t writeTable(OutputFile& file, TableFormat format, const RowSource& source, NumberType type, Pacer& pacer) {
    std::size_t guarded = 0;
    if (format == TableFormat::Npy)
        file.write(encodeNpyHeader({npyTypeOf(type), {source.rows, source.columns}}));
    else
        guarded = writeHeader(file, source.columnNames, delimiterOf(format));
    writeRows(file, format, source, type, pacer);
    return guarded;
}

void writeLabels(OutputFile& file, TableFormat format, const Labels& labels, Pacer& pacer) {
    writeLabels(file, format, labels, RowMap(labels.size(), {}), pacer);
}

void writeLabels(OutputFile& file, TableFormat format, const Labels& labels, const RowMap& rows, Pacer& pacer) {
    const auto read = [&](std::size_t first, std::size_t count, double* out) {
        for (std::size_t i = 0; i < count; ++i) out[i] = labelOf(first + i, labels, rows);
    };
    if (format == TableFormat::Npy) file.write(encodeNpyHeader({npyTypeOf(NumberType::Int32), {rows.inputRows()}}));
    writeRows(file, format, {rows.inputRows(), 1, read}, NumberType::Int32, pacer);
}

int labelOf(std::size_t inputRow, const Labels& labels, const RowMap& rows) {
    const std::optional<std::size_t> row = rows.clusteredRow(inputRow);
    return row ? labels[*row] : -1;
}

void writeInParts(OutputFile& file, std::size_t rows, std::size_t columns,
                  const std::function<std::string(std::size_t first, std::size_t count)>& encode, Pacer& pacer) {
    constexpr std::size_t valuesPerPart = 16'384;
    const std::size_t partRows = divideUp(valuesPerPart, columns);
    const std::size_t batchRows = partRows * 4 * static_cast<std::size_t>(threadCount());
    for (std::size_t first = 0; first < rows; first += batchRows) {
        const std::size_t count = std::min(batchRows, rows - first);
        std::vector<std::string> parts(divideUp(count, partRows));
        parallelFor(count, partRows, [&](std::size_t begin, std::size_t end) {
            parts[begin / partRows] = encode(first + begin, end - begin);
        });
        for (const std::string& part : parts) file.write(part);
        pacer.report(Phase::Preparation, static_cast<double>(first + count) / static_cast<double>(rows));
    }
}

} // namespace lloyd
