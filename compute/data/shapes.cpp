#include "compute/data/shapes.h"

#include "compute/core/limits.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lloyd {
namespace {

constexpr double range = 35;

double within(double unit) {
    return (2 * unit - 1) * range;
}

} // namespace

int blobAt(const BlobRecipe& recipe, std::uint64_t place) {
    const auto blobs = static_cast<std::uint32_t>(recipe.blobs);
    if (recipe.shape != Shape::UnequalSizes || blobs == 1)
        return static_cast<int>(static_cast<std::uint32_t>(place) % blobs);
    // The first blob has nine tenths of the points, and the others share the rest.
    return place % 10 != 0 ? 0 : static_cast<int>(1 + place / 10 % (blobs - 1));
}

void placePoint(const BlobRecipe& recipe, int blob, Random centers, Random own, std::span<double> point) {
    using std::numbers::pi;
    if (recipe.shape == Shape::Bytes) {
        for (std::size_t j = 0; j < point.size(); ++j) point[j] = static_cast<double>(own.bits(j) % 255);
        return;
    }
    if (recipe.shape == Shape::Blobs || recipe.shape == Shape::Uniform) {
        for (std::size_t j = 0; j < point.size(); ++j)
            point[j] = recipe.shape == Shape::Uniform ? within(own.uniform(j))
                                                      : within(centers.uniform(blob * maxColumns + j)) + point[j];
        return;
    }

    // The other shapes are laid out in the first two axes, so that each shows its lesson whatever the seed.
    double unused = 0;
    double& x = point[0];
    double& y = point.size() > 1 ? point[1] : unused;
    const double fromMiddle = blob - (recipe.blobs - 1) / 2.0;
    const auto addArc = [&](double radius, double angle) {
        x += radius * std::cos(angle);
        y += radius * std::sin(angle);
    };
    switch (recipe.shape) {
    case Shape::Row: x += 16 * fromMiddle; break;
    case Shape::Stretched: {
        const double along = 6 * x, across = 0.6 * y + 10 * fromMiddle;
        x = 0.8 * along - 0.6 * across;
        y = 0.6 * along + 0.8 * across;
        break;
    }
    case Shape::UnequalVariance:
        for (double& value : point) value *= blob == 0 ? 3.5 : 0.5;
        if (blob > 0) addArc(22, 2 * pi * blob / std::max(1, recipe.blobs - 1));
        break;
    case Shape::UnequalSizes:
        for (double& value : point) value *= blob == 0 ? 2.5 : 0.6;
        if (blob > 0) addArc(24, 0.4 * (blob - recipe.blobs / 2.0));
        break;
    case Shape::Rings: addArc(range * (blob + 1) / recipe.blobs, 2 * pi * own.uniform(0)); break;
    case Shape::Moons:
        x += 22 * fromMiddle;
        y += blob % 2 == 0 ? -5 : 5;
        addArc(22, (blob % 2 == 0 ? pi : -pi) * own.uniform(0));
        break;
    default: break;
    }
}

} // namespace lloyd
