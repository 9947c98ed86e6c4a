#pragma once

#include "app/portrait/column_store.h"
#include "app/tables/row_set.h"
#include "compute/analysis/profile.h"
#include "compute/cluster/partition.h"

namespace lloyd {

struct PortraitColumn {
    ColumnValues about; ///< Its kind, levels and range, without the values.
    QString title;
    std::optional<Coding::Form> form; ///< Set if the column was clustered.
    bool identifies = false;          ///< Whether it is an identifier that the user chose to cluster.
    bool adds = false;                ///< Whether a sum of its values means anything.
    bool pooled = false;              ///< Whether its last level stands for all that are not named.
    ColumnProfile profile;

    bool isCategory() const { return about.kind == ValueKind::Category; }
    bool isPlace() const { return form == Coding::Form::Latitude || form == Coding::Form::Longitude; }

    /// A longitude in the range that the file uses, and any other value as it is.
    double usual(double value) const;

    /// Words one of its numbers or dates, or a mean of them.
    QString textOf(double value) const;
};

/// What some groups of a table's rows are like in every column that describes them, exactly and in the user's units.
/// Wherever a group is asked for, the index `groups()` stands for all of them together.
struct Portrait {
    std::vector<std::size_t> sizes; ///< The rows of each group, and last their sum.
    std::vector<PortraitColumn> columns = {};
    /// No figure is given that would rest on fewer rows than this, so that none reveals a row. See `portraitOf`.
    std::size_t leastRows = 0;

    std::size_t groups() const { return sizes.size() - 1; }
};

/// Portrays the clusters, and with `hasNoise` the noise as one more group.
///
/// With `leastRows`, the rows of any smaller group are left out altogether, since they could otherwise be worked out
/// from the totals. Rarer levels of a category are pooled, and identifiers are dropped even if they were clustered.
Portrait portraitOf(ColumnStore& store, const Partition& partition, bool hasNoise, Pacer& pacer,
                    std::size_t leastRows = 0);

/// Portrays two groups: the selection, and the clustered rows that are not in it.
Portrait portraitOf(ColumnStore& store, const RowSet& selection, Pacer& pacer);

} // namespace lloyd
