#include "app/tables/table_writer.h"

#include "app/tables/formula_guard.h"
#include "app/tables/npy_header.h"
#include "app/tables/number_bytes.h"
#include "compute/core/parallel.h"

#include <algorithm>

namespace lloyd {
namespace {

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

std::string asText(std::span<const double> values, std::size_t columns, char delimiter, NumberType type) {
    std::string text;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const char after = (i + 1) % columns == 0 ? '\n' : delimiter;
        if (type == NumberType::Int32)
            appendNumber(text, static_cast<int>(values[i]), after);
        else
            appendNumber(text, values[i], after);
    }
    return text;
}

std::string encode(std::span<const double> values, std::size_t columns, TableFormat format, NumberType type) {
    if (format != TableFormat::Npy) return asText(values, columns, delimiterOf(format), type);
    if (type == NumberType::Int32) return littleEndianBytes<qint32>(values);
    return type == NumberType::Float32 ? littleEndianBytes<float>(values) : littleEndianBytes<double>(values);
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
    const bool tabs = path.endsWith(".tsv", Qt::CaseInsensitive) || path.endsWith(".tab", Qt::CaseInsensitive);
    return tabs ? TableFormat::Tsv : TableFormat::Csv;
}

char delimiterOf(TableFormat format) {
    return format == TableFormat::Tsv ? '\t' : ',';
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

void writeLabels(OutputFile& file, TableFormat format, const Partition& partition, const RowMap& rows, Pacer& pacer) {
    const auto read = [&](std::size_t first, std::size_t count, double* out) {
        for (std::size_t i = 0; i < count; ++i) out[i] = labelOf(first + i, partition, rows);
    };
    if (format == TableFormat::Npy) file.write(encodeNpyHeader({npyTypeOf(NumberType::Int32), {rows.inputRows()}}));
    writeRows(file, format, {rows.inputRows(), 1, read}, NumberType::Int32, pacer);
}

int labelOf(std::size_t inputRow, const Partition& partition, const RowMap& rows) {
    const std::optional<std::size_t> row = rows.clusteredRow(inputRow);
    return row ? partition.clusterOf(*row) : -1;
}

double strengthOf(std::size_t inputRow, const Partition& partition, const RowMap& rows) {
    const std::optional<std::size_t> row = rows.clusteredRow(inputRow);
    return row ? std::round(1e6 * partition.strengths.values[*row]) / 1e6 : 0;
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
