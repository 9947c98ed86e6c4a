#pragma once

#include "app/tables/table.h"

#include <QImage>

namespace lloyd {

/// The columns of a table that hold a square picture, line by line from the top.
struct PixelGrid {
    enum class Layout {
        Grey,
        Interleaved, ///< Red, green and blue of the first pixel, then of the second, and so on.
        Planar,      ///< The red of all pixels, then their green, then their blue.
    };

    std::vector<std::size_t> columns; ///< Indices into `Table::columns`.
    int side = 0;
    Layout layout = Layout::Grey;
    double black = 0, white = 255;

    /// Returns a level from 0 to 255 for each of `columns` of some input rows, row-major. A gap is black.
    std::vector<std::uint8_t> levels(const Table& table, std::size_t first, std::size_t count) const;

    /// Makes a picture of one row's `levels`.
    QImage picture(std::span<const std::uint8_t> levels) const;
};

/// Looks for a square number of columns, or three times that, whose names differ only by numbers. Unless they are named
/// as pixels, there must be at least 8 to a side, and neighbours across and down must be alike, which tells a picture
/// from an embedding or a spectrum of the same width.
std::optional<PixelGrid> findPixelGrid(const Table& table, Pacer& pacer);

} // namespace lloyd
