#pragma once

#include "compute/core/portable.h"

#include <algorithm>

namespace lloyd {

/// A rectangle of a matrix. Its cells are kept row after row, with no gaps.
struct Tile {
    /// `firstColumn` is a multiple of this.
    static constexpr std::size_t alignment = 4096;

    std::size_t firstRow = 0, rows = 0;
    std::size_t firstColumn = 0, columns = 0;

    LLOYD_PORTABLE std::size_t cells() const { return rows * columns; }
};

/// Cuts a matrix into bands of rows, and each band into tiles from left to right.
class Tiling {
public:
    /// A tile has at most max(`mostCells`, `Tile::alignment`) cells. It spans whole rows if it can still have
    /// `fewestRows` of them. With `fewestRows` = 1, the tiles' cells come in the matrix's row-major order.
    Tiling(std::size_t rows, std::size_t columns, std::size_t mostCells, std::size_t fewestRows = 1)
        : m_rows(rows), m_columns(columns) {
        constexpr std::size_t kernelRows = 128;
        const std::size_t widest = std::max(Tile::alignment, mostCells / std::min(rows, fewestRows));
        m_width = columns <= widest ? columns : widest - widest % Tile::alignment;
        m_height = m_width < columns && fewestRows == 1 ? 1 : std::max<std::size_t>(1, mostCells / m_width);
        if (m_height >= rows)
            m_height = rows;
        else if (m_height > kernelRows)
            m_height -= m_height % kernelRows;
    }

    std::size_t count() const { return divideUp(m_rows, m_height) * across(); }

    /// Returns a tile. No tile is larger than the first.
    Tile operator[](std::size_t index) const {
        const std::size_t row = index / across() * m_height, column = index % across() * m_width;
        return {row, std::min(m_height, m_rows - row), column, std::min(m_width, m_columns - column)};
    }

private:
    std::size_t across() const { return divideUp(m_columns, m_width); }

    std::size_t m_rows, m_columns, m_width, m_height;
};

} // namespace lloyd
