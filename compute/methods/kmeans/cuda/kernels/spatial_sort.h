#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/data/points_view.h"

#include <span>

namespace lloyd::cuda {

/// The bounding box of a tile's rows.
struct alignas(16) TileBox {
    float low[4], high[4];
};

/// A copy of points with up to four columns, in tiles of rows that lie near each other. Its arrays are laid out like
/// the original's.
struct SortedTiles {
    static constexpr std::size_t rowsEach = 128;

    float* values = nullptr; ///< Null where there is no such copy.
    std::uint32_t* weights = nullptr;
    std::uint32_t* origins = nullptr; ///< Each row's place in the original.
    std::uint8_t* labels = nullptr;
    TileBox* boxes = nullptr;
    std::int16_t* owners = nullptr; ///< Each tile's only candidate centroid in the last pass, or -1.
};

/// The cube whose cells order the rows. Rows outside it are clamped to its surface, which only enlarges some boxes.
struct SortGrid {
    float low[4];
    float side;
};

std::size_t sortScratchBytes(std::size_t rows);

/// Sorts `range` of `points` along a Hilbert curve into the same range of `tiles`. Labels and owners are not set.
void sortSegment(const Queue& queue, const PointsView& points, RowRange range, const SortGrid& grid,
                 std::span<std::byte> scratch, const SortedTiles& tiles);

/// Brings the tiles' labels up to date with `labels`, which are in the original order.
void copyLabelsToTiles(const Queue& queue, const std::uint8_t* labels, std::size_t rows, const SortedTiles& tiles);

} // namespace lloyd::cuda
