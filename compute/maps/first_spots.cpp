#include "compute/maps/first_spots.h"

#include "compute/core/parallel.h"
#include "compute/maps/covariance.h"
#include "compute/maps/row_groups.h"

#include <algorithm>

namespace lloyd::maps {
namespace {

/// The value below which `share` of `count` values lie, judged from at most `most` of them.
template <typename ValueAt>
double quantile(std::size_t count, std::size_t most, double share, ValueAt valueAt) {
    std::vector<double> values(std::min(count, most));
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = valueAt(i * count / values.size());
    const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

/// The plane for `ProjectRow`, from a sample whose farthest tenth is drawn in towards its middle.
std::vector<float> principalPlane(const Buffer<float>& sample, std::size_t columns, Pacer& pacer) {
    const std::size_t rows = sample.size() / columns;
    std::vector<float> plane(columns);
    for (std::size_t j = 0; j < columns; ++j)
        plane[j] = static_cast<float>(quantile(rows, 31, 0.5, [&](std::size_t i) { return sample[i * columns + j]; }));
    const auto offset = [&](std::size_t i, std::size_t j) { return double{sample[i * columns + j]} - plane[j]; };

    std::vector<double> squares(rows), factors(rows), mean(columns);
    for (std::size_t i = 0; i < rows; ++i)
        for (std::size_t j = 0; j < columns; ++j) squares[i] += offset(i, j) * offset(i, j);
    const double limit = quantile(rows, rows, 0.9, [&](std::size_t i) { return squares[i]; });
    for (std::size_t i = 0; i < rows; ++i)
        factors[i] = limit > 0 && squares[i] > limit ? std::sqrt(limit / squares[i]) : 1;
    Buffer<float> drawnIn(sample.size());
    parallelFor(columns, 32, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t j = begin; j < end; ++j) {
            double sum = 0;
            for (std::size_t i = 0; i < rows; ++i)
                sum += drawnIn[j * rows + i] = static_cast<float>(offset(i, j) * factors[i]);
            mean[j] = sum / static_cast<double>(rows);
        }
    });

    const PointsView view{.values = drawnIn.data(), .rows = rows, .stride = rows, .columns = static_cast<int>(columns)};
    const SampledCovariance covariance(view, mean, evenSample(rows, rows), pacer);
    for (const Vector& direction :
         leadingEigenvectors([&](const Vector& v) { return covariance.times(v); }, view.columns, 2))
        for (const double entry : direction) plane.push_back(static_cast<float>(entry));
    return plane;
}

/// The middle nine tenths of the values along an axis.
struct Extent {
    double middle, half;

    static Extent of(const Buffer<Spot>& spots, float Spot::* axis) {
        const auto at = [&](double share) {
            return quantile(spots.size(), 4096, share, [&](std::size_t i) { return spots[i].*axis; });
        };
        const double low = at(0.05), high = at(0.95);
        return {(low + high) / 2, (high - low) / 2};
    }

    /// Takes those values to about ±4, and all others to within ±20.
    double place(double value) const {
        const double offset = value - middle;
        return offset == 0 ? 0 : 20 * offset / (4 * half + std::abs(offset));
    }
};

} // namespace

Buffer<Spot> firstSpots(MapPasses& passes, const Rows& rows, Random random, Pacer& pacer) {
    const std::size_t sampled = std::min(rows.count, std::clamp<std::size_t>((1 << 19) / rows.pitch, 256, 4096));
    const Rows sample = sampleOf(passes, rows, sampled, random.fork(0));
    const auto plane =
        passes.upload(principalPlane(passes.download(sample.values, sampled * rows.pitch), rows.pitch, pacer));
    const auto projected = passes.allocate<Spot>(rows.count);
    passes.run(ProjectRow{rows.values.get(), rows.pitch, plane.get(), projected.get()}, rows.count, 50.0 * rows.pitch);
    Buffer<Spot> spots = passes.download(projected, rows.count);

    const Extent across = Extent::of(spots, &Spot::x);
    Extent up = Extent::of(spots, &Spot::y);
    up.half = std::max(up.half, across.half / 100); // Rounding errors of rows on a line must not fill the second axis.
    const auto noise = [draws = random.fork(1)](std::size_t counter) { return (draws.uniform(counter) - 0.5) / 500; };
    parallelFor(spots.size(), 1 << 13, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            spots[i] = {static_cast<float>(across.place(spots[i].x) + noise(2 * i)),
                        static_cast<float>(up.place(spots[i].y) + noise(2 * i + 1))};
    });
    return spots;
}

} // namespace lloyd::maps
