#pragma once

#include "app/subjects/subject.h"

#include <lloyd/distances.h>

namespace lloyd {

/// The values at the two ends of a colour bar.
struct CellRange {
    double low = 0, high = 1;
};

/// Computes cells of a subject's distance matrix with itself, a few rows and columns at a time. It caches the last
/// block, so a small matrix is computed once, in whatever order it is read. Use it on the worker's thread.
class MatrixCells {
public:
    /// The most rows that are worth asking for at once.
    static constexpr std::size_t mostSide = 1024;

    /// `subject` must outlive this object.
    MatrixCells(const Subject& subject, Metric metric, Pacer& pacer);

    Metric metric() const { return m_metric; }

    /// The colour bar's range: the 1st to the 99th percentile in a sample of rows, extended to 0 if that is near.
    CellRange range() const { return m_range; }

    /// Returns the cells of these rows and columns, row-major and in user units.
    std::vector<double> at(std::span<const std::size_t> rows, std::span<const std::size_t> columns, Pacer& pacer);

private:
    void compute(std::vector<std::size_t> rows, std::vector<std::size_t> columns, Pacer& pacer);

    const Subject* m_subject;
    Metric m_metric;
    CellRange m_range;
    std::vector<std::size_t> m_rows, m_columns; ///< The rows and columns of `m_cells`, ascending.
    std::vector<double> m_cells;
};

} // namespace lloyd
