#include "app/tables/standardize.h"

#include "compute/core/parallel.h"
#include "compute/core/portable.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

/// Running statistics of one column, in long double, which has the range for the square of any double.
struct Spread {
    long double count = 0, mean = 0;
    long double squares = 0; ///< The sum of the squared distances from the mean.

    void add(const Spread& other) {
        if (other.count == 0) return;
        const long double step = other.mean - mean, share = other.count / (count + other.count);
        squares += other.squares + step * step * count * share;
        mean += step * share;
        count += other.count;
    }

    double deviation() const { return count > 0 ? static_cast<double>(std::sqrt(squares / count)) : 0; }
};

/// Measures every `step`-th value. They are summed as offsets from the first, so a constant has no spread at all.
Spread spreadOf(std::span<const double> values, std::size_t step) {
    if (values.empty()) return {};
    const long double first = values.front(), count = divideUp(values.size(), step);
    long double sum = 0, squares = 0;
    for (std::size_t i = 0; i < values.size(); i += step) sum += values[i] - first;
    const long double mean = first + sum / count;
    for (std::size_t i = 0; i < values.size(); i += step) squares += (values[i] - mean) * (values[i] - mean);
    return {count, mean, squares};
}

} // namespace

Scaling measureSpread(const RowSource& source, Pacer& pacer) {
    // Each part is a fixed share of the rows, so few results are kept and they are always added in the same order.
    const std::size_t columns = source.columns;
    const std::size_t chunkRows = divideUp(std::size_t{65'536}, columns);
    const std::size_t partRows = std::max<std::size_t>(chunkRows, 256);
    const std::size_t partCount = divideUp(source.rows, partRows);
    std::vector<Spread> parts(partCount * columns);
    parallelFor(partCount, 1, pacer, [&](std::size_t part, std::size_t) {
        const std::size_t begin = part * partRows, end = std::min(source.rows, begin + partRows);
        std::vector<double> values;
        for (std::size_t first = begin; first < end; first += chunkRows) {
            const std::size_t rows = std::min(chunkRows, end - first);
            values.resize(rows * columns);
            source.read(first, rows, values.data());
            for (std::size_t j = 0; j < columns; ++j)
                parts[part * columns + j].add(spreadOf(std::span(values).subspan(j), columns));
        }
    });
    Scaling scaling;
    for (std::size_t j = 0; j < columns; ++j) {
        Spread all;
        for (std::size_t i = j; i < parts.size(); i += columns) all.add(parts[i]);
        scaling.mean.push_back(static_cast<double>(all.mean));
        scaling.deviation.push_back(all.deviation());
    }
    return scaling;
}

RowSource standardized(RowSource source, const Scaling& scaling) {
    source.read = [read = std::move(source.read), scaling](std::size_t first, std::size_t count, double* out) {
        read(first, count, out);
        for (std::size_t row = 0; row < count; ++row)
            for (std::size_t j = 0; j < scaling.mean.size(); ++j, ++out) *out = scaling.standardized(j, *out);
    };
    return source;
}

double deviationOf(std::span<const double> values) {
    std::vector<double> finite;
    std::ranges::copy_if(values, std::back_inserter(finite), [](double value) { return std::isfinite(value); });
    return spreadOf(finite, 1).deviation();
}

} // namespace lloyd
