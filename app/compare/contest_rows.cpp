#include "app/compare/contest_rows.h"

#include "compute/core/parallel.h"
#include "compute/image/color_point.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <numeric>

namespace lloyd {
namespace {

constexpr std::size_t valuesPerGrain = std::size_t{1} << 16;

bool isOpaque(Pixels pixels, Pacer& pacer) {
    std::atomic<bool> opaque = true;
    parallelFor(pixels.size(), valuesPerGrain, pacer, [&](std::size_t begin, std::size_t end) {
        const Pixels part = pixels.subspan(begin, end - begin);
        if (std::ranges::any_of(part, [](Argb color) { return alphaOf(color) != 255; })) opaque = false;
    });
    return opaque;
}

} // namespace

/// Labels are doubles here so that the compiler can choose them and the distances in one vector loop.
struct ContestRows::Nearest {
    std::vector<double> distances, labels;
};

ContestRows::ContestRows(const Contest& contest, Pacer& pacer) {
    if (const auto* image = std::get_if<LoadedImage>(&contest.data)) {
        m_pixels = image->pixels();
        m_rows = m_pixels.size();
        m_columns = isOpaque(m_pixels, pacer) ? 3 : 4;
    } else {
        m_dataset = std::get<std::shared_ptr<const Dataset>>(contest.data).get();
        m_view = m_dataset->view();
        m_rows = m_view.rows;
        m_columns = m_dataset->info().columns;
    }
}

void ContestRows::copyTo(float* values, Pacer& pacer) const {
    parallelFor(m_rows, divideUp(valuesPerGrain, m_columns), pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            for (std::size_t column = 0; column < m_columns; ++column)
                values[row * m_columns + column] = at(row, column);
    });
}

void ContestRows::label(std::span<const float> centroids, int* labels, Pacer& pacer) const {
    parallelFor(m_rows, blockRows(centroids), pacer, [&](std::size_t begin, std::size_t end) {
        std::ranges::transform(nearest(begin, end, centroids).labels, labels + begin,
                               [](double index) { return static_cast<int>(index); });
    });
}

double ContestRows::inertia(std::span<const float> centroids, Pacer& pacer) const {
    const std::size_t block = blockRows(centroids);
    std::vector<double> sums(divideUp(m_rows, block));
    parallelFor(m_rows, block, pacer, [&](std::size_t begin, std::size_t end) {
        const std::vector<double> distances = nearest(begin, end, centroids).distances;
        double sum = 0;
        for (std::size_t row = begin; row < end; ++row) sum += distances[row - begin] * m_view.weight(row);
        sums[begin / block] = sum;
    });
    const double total = std::accumulate(sums.begin(), sums.end(), 0.0);
    return m_dataset ? m_dataset->info().inertiaToUser(total) : total;
}

float ContestRows::at(std::size_t row, std::size_t column) const {
    const auto index = static_cast<int>(column);
    return m_dataset ? m_view.at(row, index) : srgbCoordinate(m_pixels[row], index);
}

/// Returns the rows in a block: as many as stay in the cache and take well under a millisecond.
std::size_t ContestRows::blockRows(std::span<const float> centroids) const {
    return std::clamp<std::size_t>(8 * valuesPerGrain / std::max(centroids.size(), 16 * m_columns), 4, 512);
}

ContestRows::Nearest ContestRows::nearest(std::size_t begin, std::size_t end, std::span<const float> centroids) const {
    const std::size_t count = end - begin;
    std::vector<double> values(count * m_columns);
    for (std::size_t column = 0; column < m_columns; ++column)
        for (std::size_t i = 0; i < count; ++i) values[column * count + i] = at(begin + i, column);

    Nearest best{std::vector(count, std::numeric_limits<double>::infinity()), std::vector(count, 0.0)};
    std::vector<double> distances(count);
    for (std::size_t cluster = 0; cluster < centroids.size() / m_columns; ++cluster) {
        std::ranges::fill(distances, 0);
        for (std::size_t column = 0; column < m_columns; ++column) {
            const double center = centroids[cluster * m_columns + column];
            for (std::size_t i = 0; i < count; ++i) {
                const double difference = values[column * count + i] - center;
                distances[i] += difference * difference;
            }
        }
        const auto index = static_cast<double>(cluster);
        for (std::size_t i = 0; i < count; ++i) {
            best.labels[i] = distances[i] < best.distances[i] ? index : best.labels[i];
            best.distances[i] = std::min(best.distances[i], distances[i]);
        }
    }
    return best;
}

} // namespace lloyd
