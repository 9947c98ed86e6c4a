#pragma once

#include "compute/backend/backend.h"

namespace lloyd {

/// Some rows of a set of points, copied to host memory in the order given. They have no weights.
class RowSample {
public:
    RowSample(const Points& points, std::span<const std::size_t> rows, Pacer& pacer);

    const PointsView& view() const { return m_view; }

private:
    Buffer<float> m_values;
    PointsView m_view;
};

} // namespace lloyd
