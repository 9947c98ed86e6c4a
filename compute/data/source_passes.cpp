#include "compute/data/source_passes.h"

#include "compute/core/parallel.h"
#include "compute/data/narrowing.h"

#include <algorithm>

namespace lloyd {
namespace {

constexpr std::size_t blockCells = 16'384;

template <typename T>
void keepBest(std::atomic<T>& best, T value, auto isBetter) {
    T seen = best.load(std::memory_order_relaxed);
    while (isBetter(value, seen) && !best.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
    }
}

} // namespace

void readRows(const RowSource& source, std::span<const std::size_t> indices, double* out, Pacer& pacer) {
    parallelFor(indices.size(), divideUp(blockCells, source.columns), pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) source.read(indices[i], 1, out + i * source.columns);
    });
}

BlockNarrower::BlockNarrower(const RowSource& source, const Units& units)
    : m_source(source), m_units(units), m_low(source.columns), m_high(source.columns) {
    std::ranges::fill(m_low, INFINITY);
    std::ranges::fill(m_high, -INFINITY);
}

std::size_t BlockNarrower::blockRows() const {
    return roundUp(divideUp(blockCells, m_source.columns), 16);
}

void BlockNarrower::narrow(std::size_t first, std::size_t count, float* out, std::size_t stride) {
    const std::size_t columns = m_source.columns;
    Buffer<double> cells(count * columns);
    m_source.read(first, count, cells.data());
    std::vector<double> low(columns), high(columns);
    if (!narrowCells({cells, m_units.shift, std::ldexp(1.0, m_units.exponent), out, stride, low.data(), high.data()})) {
        const double* bad = std::ranges::find_if(cells, [](double value) { return !std::isfinite(value); });
        keepBest<std::size_t>(m_firstBadCell, first * columns + (bad - cells.begin()), std::less());
    }
    for (std::size_t j = 0; j < columns; ++j) {
        keepBest(m_low[j], low[j], std::less());
        keepBest(m_high[j], high[j], std::greater());
    }
}

RowBounds BlockNarrower::bounds() const {
    return {{m_low.begin(), m_low.end()}, {m_high.begin(), m_high.end()}, m_firstBadCell};
}

} // namespace lloyd
