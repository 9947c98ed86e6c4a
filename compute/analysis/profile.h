#pragma once

#include "compute/core/labels.h"
#include "compute/data/dataset.h"

namespace lloyd {

struct ColumnSummary {
    double mean = 0;
    double deviation = 0; ///< The population standard deviation, which divides by the number of values.
    double min = 0, max = 0;
};

struct GroupProfile {
    std::size_t size = 0;
    std::vector<ColumnSummary> columns; ///< Empty for a group with no rows.
};

/// What the rows of each cluster are like, beside all the rows.
struct Profile {
    std::vector<GroupProfile> clusters;
    GroupProfile whole;
};

/// Summarizes `source` in its own units, so give it the values as they were before any standardizing. `labels` has a
/// cluster below `clusters` for each row, and weights play no part. NaN is a gap, and a column that has only
/// gaps in a group is summarized as NaN. The result does not depend on the number of threads.
Profile profileOf(const RowSource& source, const Labels& labels, int clusters, Pacer& pacer);

} // namespace lloyd
