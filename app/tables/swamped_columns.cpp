#include "app/tables/swamped_columns.h"

#include "app/tables/column_choice.h"
#include "app/tables/table_error.h"

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

/// Estimates the range of the ordinary values from the median step between distinct ones. Unlike a quantile, that works
/// however many values are fill values. Returns nothing if there are too few to tell.
std::optional<double> ordinaryRange(std::vector<double> values) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    if (values.size() < 2) return std::nullopt;
    std::adjacent_difference(values.begin(), values.end(), values.begin());
    values.erase(values.begin());
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle * static_cast<double>(values.size());
}

} // namespace

std::vector<std::string> swampedColumnNotes(const Table& table, Pacer& pacer) {
    const RowSource& source = table.source;
    const Scaling& scaling = table.preparation.scaling;
    constexpr double swamping = 100;
    const std::size_t columns = source.columns, rows = std::min<std::size_t>(source.rows, 251);
    std::vector<double> sample(rows * columns), values(rows);
    for (std::size_t i = 0; i < rows; ++i) {
        pacer.poll();
        source.read(i * source.rows / rows, 1, &sample[i * columns]);
    }

    std::vector<std::string> names;
    for (std::size_t j = 0; j < columns; ++j) {
        if (j % 256 == 0) pacer.poll();
        if (table.codingOf(j).form != Coding::Form::Number || scaling.deviation[j] == 1) continue;
        for (std::size_t i = 0; i < rows; ++i) values[i] = sample[i * columns + j];
        if (const auto range = ordinaryRange(values); range && *range * swamping < scaling.deviation[j])
            names.push_back(excerpt(source.columnNames[j]));
    }
    if (names.empty()) return {};
    return {(names.size() == 1 ? "In column " : "In columns ") + listed(names) +
            ", some values are so far from the rest that standardizing makes the rest nearly alike. If they stand for "
            "missing data, replace them with NA."};
}

} // namespace lloyd
