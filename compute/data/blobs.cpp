#include "compute/data/blobs.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/random.h"
#include "compute/core/text.h"
#include "compute/data/shapes.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace lloyd {
namespace {

constexpr double largestSpread = 1e30;

enum Part : std::uint64_t { Centers, Order, Noise, Along };

Random randomFor(const BlobRecipe& recipe, Part part) {
    return Random(recipe.seed).fork(ForBlobs).fork(part);
}

void check(const BlobRecipe& recipe) {
    const auto requireRange = [](const std::string& what, double value, std::size_t most) {
        if (value < 1 || value > static_cast<double>(most))
            throw Error("The number of " + what + " must be from 1 to " + grouped(most) + ".");
    };
    requireRange("points", static_cast<double>(recipe.points), maxRows);
    requireRange("dimensions", static_cast<double>(recipe.dimensions), maxColumns);
    requireRange("blobs", recipe.blobs, maxClusters);
    if (recipe.spread.size() > recipe.dimensions)
        throw Error("There are " + counted(recipe.spread.size(), "spread") + " for " +
                    counted(recipe.dimensions, "dimension") + ".");
    if (!std::ranges::all_of(recipe.spread, [](double spread) { return spread >= 0 && spread <= largestSpread; }))
        throw Error("A spread must be a number from 0 to 1e30.");
}

/// Deals the rows out to the blobs in shuffled order, without storing the shuffle: a Feistel network permutes
/// the numbers below a power of two, and is applied again until it lands on a row.
class Dealer {
public:
    explicit Dealer(const BlobRecipe& recipe)
        : m_random(randomFor(recipe, Order)),
          m_recipe(recipe),
          m_bits(std::max(2, static_cast<int>(std::bit_width(recipe.points - 1)))) {}

    int blobOf(std::uint64_t row) const {
        const int lowBits = m_bits / 2;
        const int highBits = m_bits - lowBits;
        do {
            for (std::uint64_t round = 0; round < 4; ++round) {
                const std::uint64_t low = row & ((1ULL << lowBits) - 1);
                row = low << highBits | ((row >> lowBits) ^ (m_random.bits(low * 4 + round) >> (64 - highBits)));
            }
        } while (row >= m_recipe.points);
        return blobAt(m_recipe, row);
    }

private:
    Random m_random;
    BlobRecipe m_recipe;
    int m_bits;
};

/// Two independent standard normal numbers, by Box and Muller's method.
std::pair<double, double> normalPair(std::uint64_t bits) {
    const double radius = std::sqrt(-2 * std::log((static_cast<double>(bits >> 28) + 0.5) * 0x1p-36));
    const double angle = static_cast<double>(bits & 0xfffffff) * 0x1p-28 * 2 * std::numbers::pi;
    return {radius * std::cos(angle), radius * std::sin(angle)};
}

} // namespace

std::vector<double> defaultSpread(std::size_t dimensions) {
    if (dimensions == 3) return {std::sqrt(5.0), std::sqrt(7.0), std::sqrt(10.0)};
    return std::vector(std::min(dimensions, maxColumns), std::sqrt(5.0));
}

BlobRecipe defaultBlobs(std::size_t dimensions) {
    return {dimensions == 2 ? 600U : 1200U, dimensions, 6, defaultSpread(dimensions)};
}

RowSource blobRows(const BlobRecipe& recipe) {
    check(recipe);
    const std::size_t columns = recipe.dimensions;
    std::vector<double> spread = recipe.spread.empty() ? defaultSpread(columns) : recipe.spread;
    spread.resize(columns, double{spread.back()});

    auto read = [recipe, columns, spread, dealer = Dealer(recipe), centers = randomFor(recipe, Centers),
                 noise = randomFor(recipe, Noise),
                 along = randomFor(recipe, Along)](std::size_t first, std::size_t count, double* out) {
        for (std::size_t row = first; row < first + count; ++row, out += columns) {
            std::pair<double, double> normals;
            for (std::size_t j = 0; j < columns; ++j) {
                if (j % 2 == 0) normals = normalPair(noise.bits(row * maxColumns + j));
                out[j] = spread[j] * (j % 2 == 0 ? normals.first : normals.second);
            }
            placePoint(recipe, dealer.blobOf(row), centers, along.fork(row), {out, columns});
            for (std::size_t j = 0; j < columns; ++j) out[j] = static_cast<float>(out[j]);
        }
    };
    return {.rows = recipe.points, .columns = columns, .read = std::move(read), .centered = false};
}

Labels blobComponents(const BlobRecipe& recipe, Pacer& pacer) {
    check(recipe);
    Labels labels(recipe.points, recipe.blobs);
    parallelFor(recipe.points, 8192, pacer,
                [dealer = Dealer(recipe), view = labels.view()](std::size_t begin, std::size_t end) {
                    for (std::size_t row = begin; row < end; ++row) view.set(row, dealer.blobOf(row));
                });
    return labels;
}

} // namespace lloyd
