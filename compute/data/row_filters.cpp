#include "compute/data/row_filters.h"

#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/data/row_length.h"

#include <algorithm>
#include <mutex>

namespace lloyd {

RowSource withoutRows(RowSource source, std::vector<std::size_t> leftOut) {
    // A `Dataset` reports a wrong number of weights.
    if (leftOut.empty() || (!source.weights.empty() && source.weights.size() != source.rows)) return source;
    const auto weights = std::make_shared<std::vector<double>>();
    for (std::size_t row = 0; row < source.weights.size(); ++row)
        if (!std::ranges::binary_search(leftOut, row)) weights->push_back(source.weights[row]);
    source.weights = *weights;
    source.rows -= leftOut.size();

    // Each entry becomes the number of rows that are kept before that gap.
    for (std::size_t gap = 0; gap < leftOut.size(); ++gap) leftOut[gap] -= gap;
    source.read = [read = std::move(source.read), width = source.columns, weights,
                   gaps = std::make_shared<const std::vector<std::size_t>>(std::move(leftOut))](
                      std::size_t first, std::size_t count, double* out) {
        for (const std::size_t end = first + count; first < end;) {
            const auto next = std::ranges::upper_bound(*gaps, first);
            const std::size_t run = (next == gaps->end() ? end : std::min(end, *next)) - first;
            read(first + (next - gaps->begin()), run, out);
            out += run * width;
            first += run;
        }
    };
    return source;
}

double scaleToUnit(std::span<double> row) {
    const RowLength length = RowLength::of(row.size(), [&](std::size_t column) { return row[column]; });
    if (length.hasDirection())
        for (double& value : row) value = length.unit(value);
    return length.scaled / length.scale;
}

RowSource unitRows(RowSource source) {
    source.read = [read = std::move(source.read), width = source.columns](std::size_t first, std::size_t count,
                                                                          double* out) {
        read(first, count, out);
        for (std::size_t row = 0; row < count; ++row) scaleToUnit({out + row * width, width});
    };
    source.centered = false;
    source.units = Units{std::vector<double>(source.columns)};
    return source;
}

std::vector<std::size_t> zeroRowsOf(const RowSource& source, Pacer& pacer) {
    const std::size_t width = source.columns;
    std::vector<std::size_t> zeros;
    bool finite = true;
    std::mutex mutex;
    parallelFor(source.rows, divideUp(std::size_t{16'384}, width), pacer, [&](std::size_t begin, std::size_t end) {
        Buffer<double> cells((end - begin) * width);
        source.read(begin, end - begin, cells.data());
        std::vector<std::size_t> found;
        for (std::size_t row = begin; row < end; ++row)
            if (std::ranges::all_of(std::span(&cells[(row - begin) * width], width),
                                    [](double value) { return value == 0; }))
                found.push_back(row);
        const bool allFinite = std::ranges::all_of(cells, [](double value) { return std::isfinite(value); });
        const std::scoped_lock lock(mutex);
        zeros.insert(zeros.end(), found.begin(), found.end());
        finite &= allFinite;
    });
    if (!finite) return {};
    std::ranges::sort(zeros);
    return zeros;
}

std::string zeroRowsNote(std::size_t count) {
    return "Left out " + counted(count, "row") + " of zeros, since a cosine needs a direction.";
}

} // namespace lloyd
