#pragma once

#include "app/tables/table.h"

// Statistics of one column of a raw table. All guesses about its values are made from these.

namespace lloyd {

struct ColumnSurvey {
    std::size_t rows = 0; ///< The rows surveyed: all for parsed numbers, otherwise only the first ones.
    std::size_t gaps = 0; ///< Includes the fill values.

    // These fields describe a column of numbers.
    std::vector<double> fillValues = {};
    double low = INFINITY, high = -INFINITY;
    std::vector<double> sample = {}; ///< A sample from the whole file, in file order and without gaps.

    // These fields describe any other column.
    /// The count of each distinct text, commonest first. For dates, a histogram over time.
    std::vector<std::size_t> textCounts = {};
    std::size_t numbers = 0, booleans = 0; ///< The cells that hold a number, and those that hold a boolean.

    bool isNumeric() const { return low <= high; }
    std::size_t values() const { return rows - gaps; }

    /// Whether all its numbers are the same but for rounding, as the sums of shares are.
    bool isConstant() const;
    bool isWhole() const;

    /// How many different numbers the sample has, or `most` if there are more.
    std::size_t distinct(std::size_t most) const;

    /// The value that `share` of the sample lies below.
    double quantile(double share) const;

    /// The heights of up to 24 bars.
    std::vector<std::size_t> histogram() const;
};

/// Whether `value` stands for a gap among values from `low` to `high`: it is one of the usual marks, such as -9999, and
/// lies far outside.
bool isFillValue(double value, double low, double high);

/// Surveys each column of `values`, which has NaN for gaps. The result does not depend on the number of threads.
std::vector<ColumnSurvey> surveyNumbers(const RowSource& values, bool findsFillValues, Pacer& pacer);

/// Surveys each of the file's columns.
std::vector<ColumnSurvey> surveyColumns(const Table& raw, bool findsFillValues, Pacer& pacer);

} // namespace lloyd
