#include "app/distances/neighbor_writer.h"

#include "app/tables/npy_header.h"
#include "app/tables/number_bytes.h"
#include "compute/core/inner_pacers.h"

#include <cmath>

namespace lloyd {
namespace {

/// Writes the bands of rows that `findNeighbors` sends.
class NeighborWriter {
public:
    NeighborWriter(OutputFile& file, TableFormat format, double unit, std::size_t count, const MatrixRows& rows,
                   Pacer& pacer)
        : m_file(file), m_format(format), m_unit(unit), m_count(count), m_rows(rows), m_polling(pollingOnly(pacer)) {
        const std::size_t leastBytes =
            format == TableFormat::Npy ? width() * sizeof(double) : count * (2 + shortestFloatText);
        file.requireRoom(static_cast<double>(rows.first.inputRows()) * static_cast<double>(leastBytes));
        file.write(header());
    }

    void add(std::size_t firstRow, std::span<const Neighbor> band) {
        writeUpTo(m_rows.first.inputRow(firstRow + band.size() / m_count - 1) + 1, firstRow, band);
    }

    /// Writes the rows that were left out after the last band.
    void finish() { writeUpTo(m_rows.first.inputRows(), 0, {}); }

private:
    std::size_t width() const { return 1 + 2 * m_count; }

    std::string header() const {
        if (m_format == TableFormat::Npy) return encodeNpyHeader({"<f8", {m_rows.first.inputRows(), width()}});
        std::string text = "row";
        for (const char* name : {"neighbor_", "distance_"})
            for (std::size_t i = 1; i <= m_count; ++i) text += delimiterOf(m_format) + (name + std::to_string(i));
        return text + '\n';
    }

    void writeUpTo(std::size_t end, std::size_t firstRow, std::span<const Neighbor> band) {
        const auto encodePart = [&](std::size_t first, std::size_t lines) {
            std::string bytes;
            std::vector<double> line(width());
            for (std::size_t inputRow = m_written + first; inputRow < m_written + first + lines; ++inputRow) {
                const std::optional<std::size_t> row = m_rows.first.clusteredRow(inputRow);
                line[0] = static_cast<double>(inputRow);
                for (std::size_t i = 0; i < m_count; ++i) {
                    const Neighbor* neighbor = row ? &band[(*row - firstRow) * m_count + i] : nullptr;
                    line[1 + i] = neighbor ? static_cast<double>(m_rows.second.inputRow(neighbor->row)) : -1;
                    line[1 + m_count + i] = neighbor ? neighbor->distance : NAN;
                }
                append(bytes, line);
            }
            return bytes;
        };
        writeInParts(m_file, end - m_written, width(), encodePart, m_polling);
        m_written = end;
    }

    void append(std::string& bytes, std::span<const double> line) const {
        if (m_format == TableFormat::Npy) {
            bytes += littleEndianBytes<double>(line);
            return;
        }
        for (std::size_t i = 0; i < line.size(); ++i) {
            const char after = i + 1 == line.size() ? '\n' : delimiterOf(m_format);
            if (i <= m_count)
                appendNumber(bytes, static_cast<std::int64_t>(line[i]), after);
            else if (m_unit == 1)
                appendNumber(bytes, static_cast<float>(line[i]), after);
            else
                appendNumber(bytes, line[i], after);
        }
    }

    OutputFile& m_file;
    TableFormat m_format;
    double m_unit;
    std::size_t m_count;
    const MatrixRows& m_rows;
    Pacer m_polling;
    std::size_t m_written = 0; ///< The number of input rows written so far.
};

} // namespace

void writeNeighbors(OutputFile& file, TableFormat format, Pairs& pairs, std::size_t count, const MatrixRows& rows,
                    Pacer& pacer, const NeighborSink& alsoTo) {
    checkNeighborCount(pairs.tables(), count);
    NeighborWriter writer(file, format, pairs.tables().unit(), count, rows, pacer);
    const auto write = [&](std::size_t firstRow, std::span<const Neighbor> band) {
        if (alsoTo) alsoTo(firstRow, band);
        writer.add(firstRow, band);
    };
    findNeighbors(pairs, count, write, pacer);
    writer.finish();
}

} // namespace lloyd
