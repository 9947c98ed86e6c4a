#include "compute/neighbors/summary.h"

#include "compute/core/parallel.h"

#include <array>
#include <numeric>

namespace lloyd {
namespace {

/// The cells of one row between two multiples of `Tile::alignment`, which no tiling divides.
struct Segment {
    std::span<const float> cells;
    std::size_t row = 0, firstColumn = 0;
    double sum = 0;
    float least = INFINITY, greatest = -INFINITY;

    /// Uses several accumulators, so that the compiler can vectorize the loop.
    void measure() {
        constexpr std::size_t lanes = 8;
        std::array<double, lanes> sums{};
        std::array<float, lanes> lows{}, highs{};
        lows.fill(least);
        highs.fill(greatest);
        const auto take = [&](std::size_t lane, float cell) {
            sums[lane] += cell;
            lows[lane] = cell < lows[lane] ? cell : lows[lane];
            highs[lane] = cell > highs[lane] ? cell : highs[lane];
        };
        std::size_t i = 0;
        for (; i + lanes <= cells.size(); i += lanes)
            for (std::size_t lane = 0; lane < lanes; ++lane) take(lane, cells[i + lane]);
        for (; i < cells.size(); ++i) take(0, cells[i]);
        sum = std::accumulate(sums.begin(), sums.end(), 0.0);
        least = std::ranges::min(lows);
        greatest = std::ranges::max(highs);
    }

    PairSummary::Extreme find(float cell, double unit) const {
        return {cell * unit, row,
                firstColumn + static_cast<std::size_t>(std::ranges::find(cells, cell) - cells.begin())};
    }
};

} // namespace

void PairSummary::add(const Tile& tile, std::span<const float> cells) {
    std::vector<Segment> segments;
    const std::size_t end = tile.firstColumn + tile.columns;
    for (std::size_t row = tile.firstRow; row < tile.firstRow + tile.rows; ++row) {
        for (std::size_t column = std::max(tile.firstColumn, m_withItself ? row + 1 : 0); column < end;) {
            const std::size_t next = std::min(end, roundUp(column + 1, Tile::alignment));
            const std::size_t offset = (row - tile.firstRow) * tile.columns + column - tile.firstColumn;
            segments.push_back({cells.subspan(offset, next - column), row, column});
            column = next;
        }
    }
    const std::size_t grain = divideUp(8 * Tile::alignment, std::min(tile.columns, Tile::alignment));
    parallelFor(segments.size(), grain, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) segments[i].measure();
    });
    for (const Segment& segment : segments) {
        pairs += segment.cells.size();
        sum += segment.sum * m_unit;
        if (segment.least * m_unit < least.value) least = segment.find(segment.least, m_unit);
        if (segment.greatest * m_unit > greatest.value) greatest = segment.find(segment.greatest, m_unit);
    }
}

} // namespace lloyd
