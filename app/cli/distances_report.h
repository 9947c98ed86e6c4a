#pragma once

#include "app/cli/report.h"
#include "app/distances/matrix_rows.h"
#include "compute/neighbors/summary.h"

// Rows are those of the files. JSON counts them from 0, as the output files do, and text from 1, as messages do.

namespace lloyd::cli {

Report reportOf(const PairSummary& summary, const MatrixRows& rows, Metric metric);

/// Gathers a report from the bands of `findNeighbors`.
class NeighborReport {
public:
    /// With `listAll`, the JSON gets every row's neighbours. Throws an `Error` if there is no memory for that.
    NeighborReport(const MatrixRows& rows, std::size_t count, bool listAll);

    void add(std::span<const Neighbor> band);
    Report report() const;

private:
    /// For an input row; empty if it was left out.
    std::span<const Neighbor> neighborsOf(std::size_t inputRow) const;
    void addLists(QJsonObject& json) const;
    std::string firstRows() const;

    const MatrixRows& m_rows;
    std::size_t m_count;
    bool m_listAll;
    std::vector<Neighbor> m_kept;
};

} // namespace lloyd::cli
