#pragma once

#include "compute/core/pacer.h"

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

// Finds totals and subtotals by their arithmetic, in time that is linear in the rows.

namespace lloyd {

/// The values of one column in some rows, taken together.
struct Terms {
    double sum = 0, largest = 0; ///< `largest` is the greatest magnitude.
    double count = 0;            ///< The number of values. Gaps are not counted, and zeros need not be.

    void add(const Terms& other) {
        sum += other.sum;
        largest = std::max(largest, other.largest);
        count += other.count;
    }
};

/// Consecutive rows of a table.
struct RowRun {
    static constexpr std::size_t mostColumns = 32; ///< Any further columns are ignored.

    std::span<const double> values; ///< Row-major, with NaN for a gap.
    std::size_t rows = 0, columns = 0;
    std::span<const Terms> digest; ///< Each column's totals, which let the search skip all these rows at once.
};

/// Computes `RowRun::digest` for row-major `values`.
std::vector<Terms> digestOf(std::span<const double> values, std::size_t columns);

/// What the text in a row says about it.
enum class RowLabel {
    Ordinary,
    Lacking, ///< A cell is empty where the rows around have text.
    Total,   ///< It has a word such as "Total".
};

struct SumRows {
    std::vector<std::size_t> rows; ///< In ascending order.
    bool lastIsDoubtful = false;   ///< The last row has the sums or the name of a total, but that may be chance.
};

/// The rows that are the sum of all others, or of a group of rows just above or below them, to within rounding and
/// beyond chance. `labelOf` is asked only about rows whose numbers leave a doubt.
SumRows findSumRows(std::span<const RowRun> runs, const std::function<RowLabel(std::size_t row)>& labelOf,
                    Pacer& pacer);

} // namespace lloyd
