#include "compute/neighbors/host_mirror.h"

#include "compute/core/parallel.h"

namespace lloyd {
namespace {

/// Each thread mirrors 1 / `parts` of a band, which is little enough to finish while the next band is downloaded.
constexpr std::size_t parts = 96;

constexpr std::size_t cellsInCacheLine = 16;

} // namespace

HostMirror::HostMirror(float* cells, std::size_t side)
    : m_cells(cells), m_side(side), m_firstSpared(side - std::min(side / 2, side * threadCount() / parts)) {}

std::size_t HostMirror::columnsToSkip(const Tile& band) {
    m_ended = band.firstRow + band.rows > m_firstSpared;
    return band.firstRow >= m_firstSpared ? m_mirrored : 0;
}

void HostMirror::advance(std::size_t arrived, std::size_t most) {
    if (m_ended) return;
    const std::size_t top = m_mirrored, bottom = std::min(arrived, top + most);
    parallelFor(m_side - m_firstSpared, 2 * cellsInCacheLine, [&](std::size_t begin, std::size_t end) {
        for (std::size_t column = m_firstSpared + begin; column < m_firstSpared + end; ++column)
            for (std::size_t row = top; row < bottom; ++row)
                m_cells[column * m_side + row] = m_cells[row * m_side + column];
    });
    m_mirrored = bottom;
}

} // namespace lloyd
