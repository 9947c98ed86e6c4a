#include "compute/neighbors/exact_row.h"

#include "compute/core/parallel.h"
#include "compute/neighbors/pair_loops.h"

namespace lloyd {
namespace {

/// If two rows are apart by this share of their distance from the centre, their cell keeps 16 of its 24 bits.
constexpr double trustedShare = 0x1p-7;

/// Below this distance in the engine's units, squares may have underflowed.
constexpr double leastTrusted = 0x1p-55;

/// The least cell of this row that needs no mending.
float trustedFromOf(const PairView& view, const PointsView& table, std::size_t row) {
    if (view.metric == Metric::Dot) return -INFINITY; // A dot product subtracts nothing, so nothing cancels.
    if (view.metric == Metric::Cosine) return static_cast<float>(trustedShare * trustedShare / 2);
    double sum = 0;
    for (int j = 0; j < table.columns; ++j) {
        const double value = table.at(row, j);
        sum += view.metric == Metric::L1 ? std::abs(value) : value * value;
    }
    const double length = view.metric == Metric::L1 ? sum : std::sqrt(sum);
    return static_cast<float>(std::max(trustedShare * length, leastTrusted) * view.scale);
}

} // namespace

ExactRow::ExactRow(const PairTables& tables)
    : m_tables(tables), m_values(tables.view().first.columns), m_other(m_values.size()) {}

void ExactRow::moveTo(std::size_t row) {
    m_row = row;
    m_trustedFrom = trustedFromOf(m_tables.view(), m_tables.view().first, row);
    m_read = false;
}

std::span<const double> ExactRow::values() {
    if (!std::exchange(m_read, true)) m_tables.firstSource().read(m_row, 1, m_values.data());
    return m_values;
}

double ExactRow::cellWith(std::size_t column) {
    const std::span<const double> own = values();
    m_tables.secondSource().read(column, 1, m_other.data());
    const Metric metric = m_tables.view().metric;
    // This is a power of two, and keeps the squares within range.
    const double toCell = 1 / std::max(m_tables.unit(), 0x1p-1000);
    double sum = 0;
    for (std::size_t j = 0; j < own.size(); ++j) {
        const double difference = (own[j] - m_other[j]) * toCell;
        if (metric == Metric::Dot)
            sum += own[j] * m_other[j] * toCell;
        else
            sum += metric == Metric::L1 ? std::abs(difference) : difference * difference;
    }
    if (metric == Metric::Cosine) return sum > zeroRowSquare ? 1 : std::min(sum / 2, 2.0);
    return metric == Metric::Euclidean ? std::sqrt(sum) : sum;
}

float ExactRow::mended(float cell, std::size_t column) {
    if (cell >= m_trustedFrom || (m_tables.withItself() && column == m_row)) return cell;
    // A cell is mended only if it is below both rows' thresholds, so that the matrix stays symmetric.
    if (cell >= trustedFromOf(m_tables.view(), m_tables.view().second, column)) return cell;
    return static_cast<float>(cellWith(column));
}

void forMendedTiles(Pairs& pairs, const TileSink& sink, Pacer& pacer, CellsRead read) {
    const PairTables& tables = pairs.tables();
    if (tables.view().metric == Metric::Dot) return pairs.forTiles(sink, pacer);
    const bool upperOnly = read == CellsRead::EachPairOnce && tables.withItself();
    const auto mend = [&](const Tile& tile, std::span<const float> given) {
        // The tile is mended in place, in the backend's scratch memory: a copy would cost as much as computing it.
        const std::span cells(const_cast<float*>(given.data()), given.size());
        const std::size_t grain = divideUp(std::size_t{1} << 19, tables.view().first.columns + std::size_t{16});
        parallelFor(cells.size(), grain, [&](std::size_t begin, std::size_t end) {
            ExactRow exact(tables);
            for (std::size_t row = begin / tile.columns; row * tile.columns < end; ++row) {
                exact.moveTo(tile.firstRow + row);
                const std::size_t start = row * tile.columns;
                const std::span upToEnd = cells.first(std::min(end, start + tile.columns));
                const std::size_t skipped =
                    upperOnly ? std::max(tile.firstRow + row, tile.firstColumn) - tile.firstColumn : 0;
                for (std::size_t i = std::max(begin, start + skipped);
                     (i = cpu::nextBelow(upToEnd, i, exact.trustedFrom())) < upToEnd.size(); ++i)
                    cells[i] = exact.mended(cells[i], tile.firstColumn + i - start);
            }
        });
        sink(tile, cells);
    };
    pairs.forTiles(mend, pacer);
}

} // namespace lloyd
