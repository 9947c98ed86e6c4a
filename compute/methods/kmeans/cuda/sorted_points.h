#pragma once

#include "compute/cuda/point_store.h"
#include "compute/methods/kmeans/cuda/kernels/spatial_sort.h"

namespace lloyd::cuda {

/// A second copy of points with 2 to 4 columns, in an order that keeps neighbours together, for one run.
class SortedPoints {
public:
    /// Whether a run with k clusters is likely to save more time than the sort takes, and the copy fits in memory.
    static bool isWorthIt(const PointStore& points, int k);

    /// The points must be held on the device during the call.
    SortedPoints(const PointStore& points, Pacer& pacer);

    const SortedTiles& tiles() const { return m_tiles; }

private:
    DeviceBuffer<float> m_values;
    DeviceBuffer<std::uint32_t> m_weights;
    DeviceBuffer<std::uint32_t> m_origins;
    DeviceBuffer<std::uint8_t> m_labels;
    DeviceBuffer<TileBox> m_boxes;
    DeviceBuffer<std::int16_t> m_owners;
    SortedTiles m_tiles;
};

} // namespace lloyd::cuda
