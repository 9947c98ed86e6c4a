#pragma once

#include "app/cli/report.h"
#include "app/distances/matrix_rows.h"
#include "compute/neighbors/summary.h"

// Reports rows by their place in the files: from 0 in JSON, as in output files, and from 1 in text, as in messages.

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
    /// Returns the neighbours of an input row, or none if that row was left out.
    std::span<const Neighbor> neighborsOf(std::size_t inputRow) const;
    void addLists(QJsonObject& json) const;
    std::string firstRows() const;

    const MatrixRows& m_rows;
    std::size_t m_count;
    bool m_listAll;
    std::vector<Neighbor> m_kept;
};

} // namespace lloyd::cli
