#include "compute/methods/agglomerative/rules/partner_search.h"

#include "compute/core/parallel.h"
#include "compute/core/random.h"

#include <algorithm>

namespace lloyd::agglomerative {

Buffer<std::uint64_t> Leaves::tags(Pacer& pacer) const {
    Buffer<std::uint64_t> all(size());
    parallelFor(size(), 1 << 16, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t slot = begin; slot < end; ++slot) all[slot] = mixBits(rows[slot]);
    });
    return all;
}

Buffer<double> Leaves::centroids(Pacer& pacer) const {
    const std::size_t width = points.columns + 1;
    Buffer<double> all(size() * width);
    parallelFor(size(), divideUp(1 << 14, width), pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t slot = begin; slot < end; ++slot) {
            for (int j = 0; j < points.columns; ++j) all[slot * width + j] = points.at(rows[slot], j);
            all[slot * width + points.columns] = 1 / weights[slot];
        }
    });
    return all;
}

Buffer<float> Leaves::columns(Pacer& pacer) const {
    const std::size_t stride = paddedRows(size());
    Buffer<float> all(stride * points.columns);
    parallelFor(points.columns, 1, pacer, [&](std::size_t j, std::size_t) {
        float* column = all.data() + j * stride;
        for (std::size_t slot = 0; slot < size(); ++slot) column[slot] = points.at(rows[slot], static_cast<int>(j));
        std::fill(column + size(), column + stride, 0.0F);
    });
    return all;
}

} // namespace lloyd::agglomerative
