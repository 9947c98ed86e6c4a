#pragma once

#include "app/compare/comparison.h"

namespace lloyd {

/// A contest's data as one plain row for each point or pixel, in the engine's units. It shares no loop with the
/// backends, so it can judge them and OpenCV alike. `contest` must outlive it.
class ContestRows {
public:
    ContestRows(const Contest& contest, Pacer& pacer);

    std::size_t rows() const { return m_rows; }
    std::size_t columns() const { return m_columns; }
    bool weighted() const { return m_view.weights != nullptr; }

    /// Writes all rows, row-major.
    void copyTo(float* values, Pacer& pacer) const;

    /// Writes the index of each row's nearest centroid; ties go to the lowest.
    void label(std::span<const float> centroids, int* labels, Pacer& pacer) const;

    /// The weighted sum of squared distances to the nearest centroids, in float64 and in the user's units.
    double inertia(std::span<const float> centroids, Pacer& pacer) const;

private:
    struct Nearest;

    float at(std::size_t row, std::size_t column) const;
    std::size_t blockRows(std::span<const float> centroids) const;
    Nearest nearest(std::size_t begin, std::size_t end, std::span<const float> centroids) const;

    const Dataset* m_dataset = nullptr; ///< Null for an image.
    PointsView m_view;
    Pixels m_pixels;
    std::size_t m_rows = 0;
    std::size_t m_columns = 0;
};

} // namespace lloyd
