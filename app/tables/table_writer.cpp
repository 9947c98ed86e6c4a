#include "app/tables/table_writer.h"

#include "app/tables/cell.h"
#include "app/tables/npy_header.h"
#include "compute/core/parallel.h"

#include <QtEndian>

#include <algorithm>
#include <array>

namespace lloyd {
namespace {

char delimiterOf(TableFormat format) {
    return format == TableFormat::Tsv ? '\t' : ',';
}

std::string npyTypeOf(NumberType type) {
    return type == NumberType::Int32 ? "<i4" : (type == NumberType::Float32 ? "<f4" : "<f8");
}

std::string textHeader(const std::vector<std::string>& names, char delimiter) {
    if (std::ranges::any_of(names, [](const std::string& name) { return kindOf(name) != CellKind::Word; })) return {};
    std::string line;
    for (const std::string& name : names) {
        const bool plain = name.find_first_of(",;|\t \"\r\n") == std::string::npos;
        line += plain ? name : '"' + QByteArray::fromStdString(name).replace('"', "\"\"").toStdString() + '"';
        line += &name == &names.back() ? '\n' : delimiter;
    }
    return line;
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

/// Encodes a few parts for each thread at a time, and writes them in order.
void writeRows(OutputFile& file, TableFormat format, const RowSource& source, NumberType type, Pacer& pacer) {
    constexpr std::size_t valuesPerPart = 16'384;
    const std::size_t partRows = divideUp(valuesPerPart, source.columns);
    const std::size_t batchRows = partRows * 4 * static_cast<std::size_t>(threadCount());
    for (std::size_t first = 0; first < source.rows; first += batchRows) {
        const std::size_t rows = std::min(batchRows, source.rows - first);
        std::vector<std::string> parts(divideUp(rows, partRows));
        parallelFor(rows, partRows, [&](std::size_t begin, std::size_t end) {
            std::vector<double> values((end - begin) * source.columns);
            source.read(first + begin, end - begin, values.data());
            parts[begin / partRows] = encode(values, source.columns, format, type);
        });
        for (const std::string& part : parts) file.write(part);
        pacer.report(Phase::Preparation, static_cast<double>(first + rows) / static_cast<double>(source.rows));
    }
}

} // namespace

TableFormat tableFormatOf(const QString& path) {
    if (path.endsWith(".npy", Qt::CaseInsensitive)) return TableFormat::Npy;
    return path.endsWith(".tsv", Qt::CaseInsensitive) ? TableFormat::Tsv : TableFormat::Csv;
}

void writeTable(OutputFile& file, TableFormat format, const RowSource& source, NumberType type, Pacer& pacer) {
    file.write(format == TableFormat::Npy ? encodeNpyHeader({npyTypeOf(type), {source.rows, source.columns}})
                                          : textHeader(source.columnNames, delimiterOf(format)));
    writeRows(file, format, source, type, pacer);
}

void writeLabels(OutputFile& file, TableFormat format, const Labels& labels, Pacer& pacer) {
    const auto read = [&](std::size_t first, std::size_t count, double* out) {
        for (std::size_t i = 0; i < count; ++i) out[i] = labels[first + i];
    };
    if (format == TableFormat::Npy) file.write(encodeNpyHeader({npyTypeOf(NumberType::Int32), {labels.size()}}));
    writeRows(file, format, {labels.size(), 1, read}, NumberType::Int32, pacer);
}

} // namespace lloyd
