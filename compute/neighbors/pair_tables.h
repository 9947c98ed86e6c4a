#pragma once

#include "compute/data/dataset.h"
#include "compute/neighbors/pair_rules.h"

namespace lloyd {

/// The one or two tables of a distance matrix, in host memory and in the form that the metric needs. For L1 and
/// Euclidean they share one shift, so that values such as timestamps keep their digits. It keeps the sources too,
/// so what they read from must outlive any call that mends cells: see `exact_row.h`.
class PairTables {
public:
    /// Without `second`, the table is compared with itself. Throws an `Error` as a `Dataset` does, if the numbers of
    /// columns differ, or if a cell could be too large for a double.
    PairTables(const RowSource& first, const std::optional<RowSource>& second, Metric metric, Pacer& pacer);

    /// Euclidean distances from one row of `dataset` to all of its rows, without a copy. `source` is its origin.
    PairTables(std::size_t row, std::shared_ptr<const Dataset> dataset, const RowSource& source);

    PairTables(const PairTables&) = delete;
    PairTables& operator=(const PairTables&) = delete;

    const PairView& view() const { return m_view; }
    std::size_t rows() const { return m_view.first.rows; }
    std::size_t columns() const { return m_view.second.rows; }
    bool withItself() const { return m_view.first.values == m_view.second.values; }

    /// The rows before they were narrowed: in the user's units, or of length 1 for cosine.
    const RowSource& firstSource() const { return m_first; }
    const RowSource& secondSource() const { return m_second; }

    /// The factor from a cell to user units. It is 1 unless values in user units could leave the range of float32.
    double unit() const { return m_unit; }

    /// Warnings about precision lost on the way in.
    const std::vector<std::string>& notes() const { return m_notes; }

private:
    PointsView add(const RowSource& source, Pacer& pacer);
    void setScale(int exponent);

    RowSource m_first, m_second;
    std::vector<std::shared_ptr<const Dataset>> m_datasets;
    std::vector<float> m_point;
    PairView m_view;
    double m_unit = 1;
    std::vector<std::string> m_notes;
};

} // namespace lloyd
