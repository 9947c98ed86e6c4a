#include "app/bench/density_inputs.h"

#include "compute/core/random.h"
#include "compute/data/blobs.h"

#include <cmath>
#include <complex>
#include <numbers>

namespace lloyd::bench {
namespace {

using Place = std::complex<double>;

enum Part : std::uint64_t { Groups, Rows, Noise };

double within(double reach, double unit) {
    return (2 * unit - 1) * reach;
}

Place centerOf(Random group) {
    return {within(35, group.uniform(0)), within(35, group.uniform(1))};
}

Place atAngle(double radius, double turns) {
    return std::polar(radius, 2 * std::numbers::pi * turns);
}

Place normalPlace(Random row) {
    return atAngle(std::sqrt(-2 * std::log1p(-row.uniform(1))), row.uniform(2));
}

/// Draws one of `count` groups, the i-th with a chance in proportion to about 1 / i.
std::uint64_t zipfGroup(int count, double unit) {
    return static_cast<std::uint64_t>(std::pow(count + 1, unit));
}

/// Makes each row by `place`, from the generator that all groups share and from the row's own.
RowSource placedRows(std::size_t rows, std::uint64_t seed, const std::function<Place(Random, Random)>& place) {
    const auto read = [place, random = Random(seed)](std::size_t first, std::size_t count, double* out) {
        for (std::size_t row = first; row < first + count; ++row) {
            const Place point = place(random.fork(Groups), random.fork(Rows).fork(row));
            *out++ = static_cast<float>(point.real());
            *out++ = static_cast<float>(point.imag());
        }
    };
    return {.rows = rows, .columns = 2, .read = read, .centered = false};
}

} // namespace

RowSource unitGaussians(std::size_t rows, std::size_t columns, int count, std::uint64_t seed) {
    return blobRows({.points = rows, .dimensions = columns, .blobs = count, .spread = {1}, .seed = seed});
}

RowSource stretchedGaussians(std::size_t rows, int count, std::uint64_t seed) {
    return placedRows(rows, seed, [count](Random groups, Random row) {
        const Random group = groups.fork(zipfGroup(count, row.uniform(0)));
        const double length = 0.5 * std::pow(6, group.uniform(2)), width = length / (2 + 18 * group.uniform(3));
        const Place normal = normalPlace(row);
        return centerOf(group) + Place(length * normal.real(), width * normal.imag()) * atAngle(1, group.uniform(4));
    });
}

RowSource mapPoints(std::size_t rows, std::uint64_t seed) {
    RowSource source = placedRows(rows, seed, [](Random towns, Random row) {
        constexpr int townCount = 2000, townsWithRoads = 20;
        constexpr double shareOnRoads = 0.1, gridStep = 0x1p-10;
        Place point;
        if (row.uniform(3) < shareOnRoads) {
            const Place from = centerOf(towns.fork(zipfGroup(townsWithRoads, row.uniform(0))));
            const Place to = centerOf(towns.fork(zipfGroup(townsWithRoads, row.uniform(4))));
            point = from + (to - from) * row.uniform(5) + 0.01 * normalPlace(row);
        } else {
            // The chance to lie beyond r falls as 1 / r, out to 100 times the radius that holds half of the town.
            const std::uint64_t rank = zipfGroup(townCount, row.uniform(0));
            const double tail = 0.99 * row.uniform(1), halfRadius = 0.2 / std::cbrt(static_cast<double>(rank));
            point = centerOf(towns.fork(rank)) + atAngle(halfRadius * tail / (1 - tail), row.uniform(2));
        }
        return gridStep * Place(std::round(point.real() / gridStep), std::round(point.imag() / gridStep));
    });
    // Rounding breaks this data's many ties, so it is centred as `cluster` would centre it. On a grid that is exact.
    source.centered = true;
    return source;
}

RowSource curvedSheets(std::size_t rows, std::size_t columns, int count, std::uint64_t seed) {
    constexpr std::size_t freedoms = 8, terms = 1 + 2 * freedoms; // A centre, each coordinate, and a product of two.
    const Random random(seed);
    const auto directions = std::make_shared<std::vector<double>>(count * terms * columns);
    for (std::size_t i = 0; i < directions->size(); ++i) (*directions)[i] = within(2, random.fork(Groups).uniform(i));
    const auto read = [=](std::size_t first, std::size_t size, double* out) {
        for (std::size_t row = first; row < first + size; ++row, out += columns) {
            const Random own = random.fork(Rows).fork(row);
            const auto coordinate = [&](std::size_t i) {
                return within(2 / (1 + 0.3 * static_cast<double>(i % freedoms)), own.uniform(i % freedoms));
            };
            const double* direction = &(*directions)[own.bits(freedoms) % count * terms * columns];
            for (std::size_t j = 0; j < columns; ++j) out[j] = direction[j] + within(1, own.uniform(terms + j));
            for (std::size_t i = 0; i + 1 < terms; ++i) {
                const double factor = i < freedoms ? coordinate(i) : coordinate(i) * coordinate(i + 1) / 2;
                direction += columns;
                for (std::size_t j = 0; j < columns; ++j) out[j] += factor * direction[j];
            }
            for (std::size_t j = 0; j < columns; ++j) out[j] = static_cast<float>(out[j]);
        }
    };
    return {.rows = rows, .columns = columns, .read = read, .centered = false};
}

RowSource withNoise(RowSource source, std::uint64_t seed) {
    constexpr std::size_t period = 20;
    source.read = [read = source.read, columns = source.columns,
                   noise = Random(seed).fork(Noise)](std::size_t first, std::size_t count, double* out) {
        read(first, count, out);
        for (std::size_t row = roundUp(first, period); row < first + count; row += period)
            for (std::size_t j = 0; j < columns; ++j)
                out[(row - first) * columns + j] = static_cast<float>(within(40, noise.uniform(row * columns + j)));
    };
    return source;
}

} // namespace lloyd::bench
