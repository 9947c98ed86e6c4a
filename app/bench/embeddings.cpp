#include "app/bench/embeddings.h"

#include "compute/core/random.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace lloyd::bench {
namespace {

/// Adds a random vector to `row`, with `share` of the variance of `spreads`.
void addPart(std::span<double> row, std::span<const double> spreads, double share, Random random) {
    const double width = std::sqrt(12 * share);
    for (std::size_t j = 0; j < row.size(); ++j) row[j] += width * spreads[j] * (random.uniform(j) - 0.5);
}

/// Turns the row by 45 degrees in many planes, as the Walsh-Hadamard transform does.
void slant(std::span<double> row) {
    constexpr double cosine = std::numbers::sqrt2 / 2;
    for (std::size_t gap = 1; gap < row.size(); gap *= 2)
        for (std::size_t first = 0; first < row.size(); first += 2 * gap)
            for (std::size_t j = first; j < first + gap && j + gap < row.size(); ++j)
                std::tie(row[j], row[j + gap]) =
                    std::pair(cosine * (row[j] + row[j + gap]), cosine * (row[j] - row[j + gap]));
}

} // namespace

RowSource embeddings(std::size_t rows, std::size_t columns, std::uint64_t seed) {
    constexpr int topics = 40, subtopics = 25;
    std::vector<double> spreads(columns);
    for (std::size_t j = 0; j < columns; ++j) spreads[j] = 1 / std::sqrt(static_cast<double>(j + 10));
    const auto read = [=, shared = Random(seed).fork(0),
                       random = Random(seed).fork(1)](std::size_t first, std::size_t count, double* out) {
        for (std::size_t index = first; index < first + count; ++index, out += columns) {
            const std::span row(out, columns);
            const Random own = random.fork(index);
            const Random topic = shared.fork(columns + std::lround(std::pow(topics, own.uniform(columns))));
            std::ranges::fill(row, 0);
            addPart(row, spreads, 0.1, shared);
            addPart(row, spreads, 0.15, topic);
            addPart(row, spreads, 0.15, topic.fork(columns + own.bits(columns + 1) % subtopics));
            addPart(row, spreads, 0.6, own);
            slant(row);
            const double length = std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 0.0));
            for (double& value : row) value = static_cast<float>(value / length);
        }
    };
    return {.rows = rows, .columns = columns, .read = read, .centered = false};
}

} // namespace lloyd::bench
