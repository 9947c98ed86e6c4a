#include "app/distances/matrix_writer.h"

#include "app/tables/npy_header.h"
#include "app/tables/number_bytes.h"
#include "compute/core/inner_pacers.h"
#include "compute/neighbors/exact_row.h"

#include <bit>
#include <cmath>

namespace lloyd {
namespace {

/// Writes the tiles of `Pairs::forTiles`. A "place" indexes the file's cells, which include the left-out rows' NaNs.
class MatrixWriter {
public:
    MatrixWriter(OutputFile& file, TableFormat format, double unit, const MatrixRows& rows, Pacer& pacer)
        : m_file(file),
          m_format(format),
          m_unit(unit),
          m_rows(rows),
          m_width(rows.second.inputRows()),
          m_polling(pollingOnly(pacer)) {
        const bool wide = unit != 1;
        const std::size_t leastBytes = format != TableFormat::Npy ? shortestFloatText : (wide ? 8 : 4);
        file.requireRoom(static_cast<double>(rows.first.inputRows()) * static_cast<double>(m_width * leastBytes));
        if (format == TableFormat::Npy)
            file.write(encodeNpyHeader({wide ? "<f8" : "<f4", {rows.first.inputRows(), m_width}}));
    }

    void add(const Tile& tile, std::span<const float> cells) {
        const std::size_t end = m_rows.first.inputRow(tile.firstRow + tile.rows - 1) * m_width +
                                m_rows.second.inputRow(tile.firstColumn + tile.columns - 1) + 1;
        const bool asTheyAre = m_format == TableFormat::Npy && m_unit == 1 && end - m_written == cells.size() &&
                               std::endian::native == std::endian::little;
        if (!asTheyAre) return writeUpTo(end, tile, cells);
        m_file.write({reinterpret_cast<const char*>(cells.data()), static_cast<qsizetype>(cells.size_bytes())});
        m_written = end;
    }

    /// Writes the NaNs of any left-out rows after the last tile.
    void finish() { writeUpTo(m_rows.first.inputRows() * m_width, {}, {}); }

private:
    void writeUpTo(std::size_t end, const Tile& tile, std::span<const float> cells) {
        const auto encodePart = [&](std::size_t first, std::size_t count) {
            const std::size_t place = m_written + first;
            return m_unit == 1 ? encode(valuesAt<float>(place, count, tile, cells), place)
                               : encode(valuesAt<double>(place, count, tile, cells), place);
        };
        writeInParts(m_file, end - m_written, 1, encodePart, m_polling);
        m_written = end;
    }

    template <typename T>
    std::vector<T> valuesAt(std::size_t place, std::size_t count, const Tile& tile,
                            std::span<const float> cells) const {
        std::vector<T> values(count, NAN);
        const std::vector<std::size_t>& gaps = m_rows.second.leftOut();
        for (std::size_t done = 0, length = 0; done < count; done += length) {
            const std::size_t firstColumn = (place + done) % m_width;
            length = std::min(count - done, m_width - firstColumn);
            const std::optional<std::size_t> row = m_rows.first.clusteredRow((place + done) / m_width);
            if (!row) continue;
            auto gap = std::ranges::lower_bound(gaps, firstColumn);
            std::size_t cell = (*row - tile.firstRow) * tile.columns + firstColumn -
                               static_cast<std::size_t>(gap - gaps.begin()) - tile.firstColumn;
            for (std::size_t i = 0; i < length; ++i) {
                if (gap != gaps.end() && *gap == firstColumn + i)
                    ++gap;
                else
                    values[done + i] = cells[cell++] * static_cast<T>(m_unit);
            }
        }
        return values;
    }

    template <typename T>
    std::string encode(const std::vector<T>& values, std::size_t place) const {
        if (m_format == TableFormat::Npy) return littleEndianBytes<T>(std::span(values));
        std::string text;
        const char delimiter = delimiterOf(m_format);
        std::size_t column = place % m_width;
        for (const T value : values) {
            if (++column == m_width) column = 0;
            appendNumber(text, value, column == 0 ? '\n' : delimiter);
        }
        return text;
    }

    OutputFile& m_file;
    TableFormat m_format;
    double m_unit;
    const MatrixRows& m_rows;
    std::size_t m_width;
    Pacer m_polling;
    std::size_t m_written = 0;
};

} // namespace

void writeMatrix(OutputFile& file, TableFormat format, Pairs& pairs, const MatrixRows& rows, Pacer& pacer,
                 const TileSink& alsoTo) {
    MatrixWriter writer(file, format, pairs.tables().unit(), rows, pacer);
    const auto write = [&](const Tile& tile, std::span<const float> cells) {
        if (alsoTo) alsoTo(tile, cells);
        writer.add(tile, cells);
    };
    forMendedTiles(pairs, write, pacer);
    writer.finish();
}

} // namespace lloyd
