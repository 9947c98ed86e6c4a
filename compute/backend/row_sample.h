#pragma once

#include "compute/backend/backend.h"

namespace lloyd {

/// Some rows of a set of points, copied to host memory in the order given. They have no weights.
class RowSample {
public:
    RowSample(const Points& points, std::span<const std::size_t> rows, Pacer& pacer);

    /// From points in host memory, which all threads can read at once.
    RowSample(const PointsView& points, std::span<const std::size_t> rows, Pacer& pacer);

    const PointsView& view() const { return m_view; }

private:
    /// Leaves all but the padding uninitialised.
    RowSample(std::size_t rows, std::size_t columns);

    Buffer<float> m_values;
    PointsView m_view;
};

} // namespace lloyd
