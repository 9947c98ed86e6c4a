#pragma once

#include "app/subjects/subject.h"

#include <lloyd/distances.h>

namespace lloyd {

/// The values at the two ends of a colour bar.
struct CellRange {
    double low = 0, high = 1;
};

/// Cells of one data set's matrix with itself, a few rows and columns at a time. It keeps the last that it computed,
/// so a small matrix is computed once, in whatever order it is read. For the worker's thread.
class MatrixCells {
public:
    /// The most rows that are worth asking for at once.
    static constexpr std::size_t mostSide = 1024;

    /// `data` must outlive it.
    MatrixCells(const Subject& subject, Metric metric, Pacer& pacer);

    Metric metric() const { return m_metric; }

    /// From the 1st to the 99th percentile among up to `mostSide` evenly spaced rows, or from 0 if that is near.
    CellRange range() const { return m_range; }

    /// Row-major, in the user's units.
    std::vector<double> at(std::span<const std::size_t> rows, std::span<const std::size_t> columns, Pacer& pacer);

private:
    void compute(std::vector<std::size_t> rows, std::vector<std::size_t> columns, Pacer& pacer);

    const Subject* m_subject;
    Metric m_metric;
    CellRange m_range;
    std::vector<std::size_t> m_rows, m_columns; ///< Ascending.
    std::vector<double> m_cells;
};

} // namespace lloyd
