#pragma once

#include "compute/cuda/point_store.h"
#include "compute/methods/kmeans/cuda/kernels/batch.h"

namespace lloyd::cuda {

/// Filtered passes, which give the result of `assignWide` from far fewer distances: the tensor cores score every
/// centroid in half precision, and only those that the error bound cannot rule out get an exact distance.
class Filter {
public:
    static bool suits(const DeviceInfo& device, int columns, int k);

    /// What a row costs if the filter rules most centroids out, in instructions.
    static double rowCost(std::size_t columns, int k) { return k * (0.125 * static_cast<double>(columns) + 3); }

    /// `points` must outlive this object.
    explicit Filter(PointStore& points) : m_points(points) {}

    /// Keeps the rounded rows of the next pass for those after it, if there is room. Otherwise each pass rounds them.
    void keepRows();

    /// Frees the rounded rows.
    void trim() { m_kept = {}; }

    /// Queues the assignment step of one pass, in launches of at most `mostRows`.
    void queueAssign(Batch batch, int pass, std::size_t mostRows, Pacer& pacer);

private:
    PointStore& m_points;
    DeviceBuffer<std::byte> m_kept; ///< The `HalfRows` of all the points, or nothing.
    bool m_filled = false;          ///< Whether a pass has written them.
};

} // namespace lloyd::cuda
