#include "app/subjects/strokes.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/random.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace lloyd {
namespace {

using Plane = std::vector<std::array<float, 2>>;

constexpr std::size_t grain = 8192;

void fill(Plane& points, std::size_t first, const std::function<Stroke::Place(std::size_t)>& placeOf, Pacer& pacer) {
    parallelFor(points.size() - first, grain, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const auto [x, y] = placeOf(i);
            points[first + i] = {static_cast<float>(x), static_cast<float>(y)};
        }
    });
}

void erase(Plane& points, const Stroke& stroke, Pacer& pacer) {
    std::vector<Stroke::Place> dabs = stroke.dabs;
    std::ranges::sort(dabs);
    const auto covers = [&](double x, double y) {
        auto dab = std::ranges::lower_bound(dabs, x - stroke.radius, {}, [](const auto& place) { return place[0]; });
        for (; dab != dabs.end() && (*dab)[0] <= x + stroke.radius; ++dab) {
            const double dx = (*dab)[0] - x, dy = (*dab)[1] - y;
            if (dx * dx + dy * dy <= stroke.radius * stroke.radius) return true;
        }
        return false;
    };
    parallelFor(points.size(), grain, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            if (covers(points[i][0], points[i][1])) points[i][0] = NAN;
    });
    std::erase_if(points, [](const auto& point) { return std::isnan(point[0]); });
}

} // namespace

Stroke::Place Stroke::point(std::size_t index) const {
    const Place& dab = dabs[index / pointsPerDab];
    const Random random = Random(std::bit_cast<std::uint64_t>(dab[0] + 0.0))
                              .fork(std::bit_cast<std::uint64_t>(dab[1] + 0.0)) // Adding 0 drops the sign of -0.
                              .fork(index);
    // A sum of three uniform draws is bell-shaped, ends at the brush's rim, and needs no maths library function.
    const auto bell = [&](std::uint64_t first) {
        return (random.uniform(first) + random.uniform(first + 1) + random.uniform(first + 2)) / 1.5 - 1;
    };
    return {dab[0] + radius * bell(0), dab[1] + radius * bell(3)};
}

RowSource paintedRows(const Painting& painting, Pacer& pacer) {
    const RowSource base = painting.base ? blobRows(*painting.base) : RowSource{0, 2, {}};
    if (base.columns != 2) throw Error("Points can be painted in two dimensions only.");
    std::size_t most = base.rows;
    for (const Stroke& stroke : painting.strokes) most += stroke.pointCount();
    requireHostMemory(static_cast<double>(most) * sizeof(Plane::value_type), "the painted points");

    const auto points = std::make_shared<Plane>();
    points->reserve(most);
    points->resize(base.rows);
    const auto baseRow = [&](std::size_t row) {
        Stroke::Place place{};
        base.read(row, 1, place.data());
        return place;
    };
    fill(*points, 0, baseRow, pacer);
    for (const Stroke& stroke : painting.strokes) {
        const std::size_t first = points->size();
        points->resize(first + stroke.pointCount());
        if (stroke.pointsPerDab == 0)
            erase(*points, stroke, pacer);
        else
            fill(*points, first, std::bind_front(&Stroke::point, &stroke), pacer);
    }
    const auto read = [points](std::size_t first, std::size_t count, double* out) {
        for (const auto& point : std::span(*points).subspan(first, count)) out = std::ranges::copy(point, out).out;
    };
    return {.rows = points->size(), .columns = 2, .read = read, .centered = false};
}

} // namespace lloyd
