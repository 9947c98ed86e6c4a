#pragma once

#include "app/distances/neighborhood.h"
#include "app/rows/row_order.h"
#include "app/rows/row_search.h"
#include "compute/analysis/examples.h"

namespace lloyd {

enum class RowFilter { All, Clustered, Selected, Typical, Unusual, Neighbors, LeftOut };

struct RowSort {
    enum class Key { None, Cluster, Strength, Column };

    Key key = Key::None;
    std::size_t column = 0; ///< An index into `Table::columns`.
    bool descending = false;

    bool operator==(const RowSort&) const = default;
};

/// The user's choice of rows to list. A row must pass the filter, the cluster and the search.
struct RowView {
    RowFilter filter = RowFilter::All;
    std::optional<int> cluster = {}; ///< A cluster's number, or -1 for noise.
    QString search = {};
    RowSort sort = {}; ///< With no key, examples and neighbours come by rank, and other rows in the file's order.

    bool operator==(const RowView&) const = default;
};

/// Some of a table's input rows, in the order in which they are listed. It is immutable, and reading one row of it
/// takes no pass over the data.
class RowList {
public:
    /// The number of examples listed for each cluster, and for a cluster that is listed alone.
    static constexpr std::size_t examplesOfEach = 5, examplesOfOne = 50;

    struct Request {
        std::shared_ptr<const Subject> subject = {}; ///< Must be a table.
        std::shared_ptr<const Clusters> clusters = {};
        RowView view = {};
        RowSet selection = {};                                 ///< For `RowFilter::Selected`.
        std::shared_ptr<const Neighborhood> neighborhood = {}; ///< For `RowFilter::Neighbors`.

        bool operator==(const Request&) const = default;
    };

    /// Call on the worker's thread. Whatever labels, search or order `previous` has in common is not computed again.
    RowList(Request request, const RowList* previous, Pacer& pacer);

    const Request& request() const { return m_request; }
    const Table& table() const { return *m_request.subject->tableFile(); }

    std::size_t size() const { return m_members.count(); }
    std::size_t operator[](std::size_t position) const { return m_rows ? (*m_rows)[position] : position; }
    const RowSet& members() const { return m_members; }

    /// Searches the list for one of its `members`. Call on the worker's thread.
    std::size_t positionOf(std::size_t inputRow, Pacer& pacer) const;

    /// See `SearchResult::remark`.
    const QString& remark() const { return m_found.remark; }

    /// A row's cluster, with -1 for noise. A row that was left out has none, nor has any before the first labels.
    std::optional<int> clusterOf(std::size_t inputRow) const;

    /// Null if the method has no strengths. A row that has none has NaN.
    const char* strengthName() const { return m_partition ? m_partition->strengths.name : nullptr; }
    double strengthOf(std::size_t inputRow) const;

private:
    void sort(const RowList* sameTable, Pacer& pacer);
    bool passes(std::size_t inputRow) const;

    /// The rows of a filter that ranks them. Other filters give nothing.
    std::optional<RowNumbers> rankedRows(Pacer& pacer);

    Request m_request;
    std::shared_ptr<const Partition> m_partition;
    std::shared_ptr<const std::vector<ClusterExamples>> m_examples;
    SearchResult m_found;
    std::shared_ptr<const RowNumbers> m_order; ///< All rows as sorted, or null with no key.
    std::shared_ptr<const RowNumbers> m_rows;  ///< Null if all rows are listed, in the file's order.
    RowSet m_members;
};

/// The cells of some consecutive rows of a list.
struct RowPage {
    /// Reads up to `count` rows. Call on the worker's thread.
    RowPage(std::shared_ptr<const RowList> source, std::size_t position, std::size_t count, Pacer& pacer);

    std::shared_ptr<const RowList> list;
    std::size_t first;
    std::vector<std::vector<std::string>> cells;
};

} // namespace lloyd
