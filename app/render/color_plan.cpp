#include "app/render/color_plan.h"

#include "app/render/camera.h"
#include "compute/backend/row_sample.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace lloyd {
namespace {

/// Where a cluster lies, in the `columnsToRead` or on the screen. It is empty if that is not known.
using Place = std::vector<double>;

/// For each cluster, the indices of others.
using Neighbors = std::vector<std::vector<std::size_t>>;

bool needsPlan(const Clusters& clusters) {
    return clusters.count() <= distinctColors &&
           std::ranges::any_of(clusters.ids, [](int id) { return id >= fixedColors; });
}

/// The first three columns, and as many of the rest as can be compared for all pairs of clusters in a few milliseconds.
std::vector<int> columnsToRead(std::size_t columns, const Clusters& clusters) {
    const std::size_t step = divideUp(columns, 4096 / clusters.ids.size());
    std::vector<int> chosen;
    for (std::size_t column = 0; column < columns; column += column < 3 ? 1 : step)
        chosen.push_back(static_cast<int>(column));
    return chosen;
}

std::vector<Place> centersOf(const Clusters& clusters) {
    const std::size_t columns = clusters.centers.size() / clusters.ids.size();
    std::vector<Place> places(clusters.ids.size());
    for (const int column : columnsToRead(columns, clusters))
        for (std::size_t cluster = 0; cluster < places.size(); ++cluster)
            places[cluster].push_back(clusters.centers[cluster * columns + column]);
    return places;
}

std::vector<Place> sampledMeansOf(const Clusters& clusters, const Points& points, Pacer& pacer) {
    const std::vector<std::size_t> rows = rowSample(points.info().rows);
    const Labels labels = clusters.labelsAt(points, rows, pacer);
    const RowSample sample(points, rows, pacer);
    const std::vector<int> columns = columnsToRead(points.info().columns, clusters);
    std::vector<Place> places(clusters.ids.size());
    std::vector<double> counts(places.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (labels[row] >= clusters.count()) continue;
        Place& mean = places[labels[row]];
        mean.resize(columns.size());
        const double count = ++counts[labels[row]];
        for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += (sample.view().at(row, columns[i]) - mean[i]) / count;
    }
    return places;
}

double squaredDistance(const Place& from, const Place& to) {
    double sum = 0;
    for (std::size_t i = 0; i < from.size(); ++i) sum += (from[i] - to[i]) * (from[i] - to[i]);
    return sum;
}

/// Where the places are in the box of the first three columns, seen as a camera first sees it.
std::vector<Place> seenInBox(std::vector<Place> places) {
    const ScreenProjection projection = Camera({{0, 0, 0}, {1, 1, 1}}, Camera::Kind::Orbit).projection({100, 100});
    for (Place& place : places) {
        if (place.empty()) continue;
        const QPointF position = projection.map({place[0], place[1], place[2]});
        place = {position.x(), position.y()};
    }
    return places;
}

/// The places' scores on their own first two principal components, by power iteration. They stand in for those of the
/// table, which would take a pass over its rows.
std::vector<Place> seenOnComponents(std::vector<Place> places) {
    const auto known = static_cast<double>(places.size() - std::ranges::count(places, Place()));
    Place mean(std::ranges::max(places, {}, &Place::size).size());
    const auto add = [](Place& to, double factor, const Place& from) {
        for (std::size_t i = 0; i < std::min(to.size(), from.size()); ++i) to[i] += factor * from[i];
    };
    const auto dot = [](const Place& a, const Place& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    for (const Place& place : places) add(mean, 1 / known, place);
    for (Place& place : places) add(place, -1, mean);
    std::vector<Place> scores(places.size());
    for (int component = 0; component < 2; ++component) {
        Place axis = std::ranges::max(places, {}, [&](const Place& place) { return dot(place, place); });
        axis.resize(mean.size());
        for (int round = 0; round < 12; ++round) {
            Place next(axis.size());
            for (const Place& place : places) add(next, dot(place, axis), place);
            const double length = std::sqrt(dot(next, next));
            for (std::size_t i = 0; i < axis.size(); ++i) axis[i] = length > 0 ? next[i] / length : 0;
        }
        for (std::size_t cluster = 0; cluster < places.size(); ++cluster) {
            if (places[cluster].empty()) continue;
            scores[cluster].push_back(dot(places[cluster], axis));
            add(places[cluster], -scores[cluster].back(), axis);
        }
    }
    return scores;
}

/// Makes each cluster and its `count` nearest others neighbours of one another.
void joinNearest(Neighbors& neighbors, const std::vector<Place>& places, std::size_t count) {
    for (std::size_t own = 0; own < places.size(); ++own) {
        std::vector<std::pair<double, std::size_t>> others;
        for (std::size_t other = 0; other < places.size(); ++other)
            if (other != own && !places[own].empty() && !places[other].empty())
                others.emplace_back(squaredDistance(places[own], places[other]), other);
        std::ranges::sort(others);
        others.resize(std::min(others.size(), count));
        for (const auto& [squared, other] : others) {
            neighbors[own].push_back(other);
            neighbors[other].push_back(own);
        }
    }
}

Neighbors neighborsOf(const std::vector<Place>& places, const DataRecipe& data) {
    Neighbors neighbors(places.size());
    const std::size_t columns = std::ranges::max(places, {}, &Place::size).size();
    joinNearest(neighbors, places, columns <= 2 ? 5 : 2);
    if (columns > 2)
        joinNearest(neighbors, columns > 3 && isTable(data) ? seenOnComponents(places) : seenInBox(places), 4);
    return neighbors;
}

std::vector<Argb> planFor(const std::vector<int>& ids, const Neighbors& neighbors, std::span<const Argb> kept) {
    std::vector<Argb> colors(distinctColors); // An id that has no colour yet has 0.
    ColorPicker picker;
    for (int id = 0; id < fixedColors || id < std::ssize(kept); ++id) {
        colors[id] = id < std::ssize(kept) ? kept[id] : clusterColor(id);
        picker.take(colors[id]);
    }
    const auto colorOf = [&](std::size_t cluster) -> Argb& { return colors[ids[cluster] % distinctColors]; };
    for (std::size_t cluster = 0; cluster < ids.size(); ++cluster) {
        std::vector<Argb> near;
        for (const std::size_t other : neighbors[cluster])
            if (colorOf(other) != 0) near.push_back(colorOf(other));
        if (colorOf(cluster) == 0) colorOf(cluster) = picker.pick(near);
    }
    for (Argb& color : colors)
        if (color == 0) color = picker.pick();
    return colors;
}

/// Gives each group that has no colour one that differs from all in `taken`.
void fillIn(std::vector<Argb>& colors, std::span<const Argb> taken) {
    taken = taken.first(std::min<std::size_t>(taken.size(), distinctColors));
    ColorPicker picker;
    for (const Argb color : taken) picker.take(color);
    int next = 0;
    for (Argb& color : colors) {
        if (color != 0) continue;
        while (next < fixedColors && std::ranges::count(taken, clusterColor(next)) > 0) ++next;
        color = next >= fixedColors && next < distinctColors ? picker.pick() : clusterColor(next);
        if (next++ < fixedColors) picker.take(color);
    }
}

} // namespace

std::vector<std::size_t> rowSample(std::size_t rows, std::size_t most) {
    std::vector<std::size_t> sample(std::min(rows, most));
    for (std::size_t i = 0; i < sample.size(); ++i) {
        // The place within a stretch varies, or rows whose groups take turns could all be of one group.
        const std::size_t first = i * rows / sample.size(), length = (i + 1) * rows / sample.size() - first;
        const double share = std::fmod(static_cast<double>(i) * std::numbers::phi, 1.0);
        sample[i] = first + static_cast<std::size_t>(share * static_cast<double>(length));
    }
    return sample;
}

std::vector<Argb> planColors(const Clusters& clusters, const Subject& subject, Pacer& pacer,
                             std::span<const Argb> kept) {
    if (!needsPlan(clusters)) return {};
    const std::vector<Place> places =
        clusters.centers.empty() ? sampledMeansOf(clusters, subject.points(), pacer) : centersOf(clusters);
    return planFor(clusters.ids, neighborsOf(places, subject.recipe), kept);
}

std::vector<Argb> planColors(const Clusters& clusters, const DataRecipe& data) {
    return needsPlan(clusters) ? planFor(clusters.ids, neighborsOf(centersOf(clusters), data), {})
                               : std::vector<Argb>();
}

std::vector<Argb> matchedColors(std::span<const int> own, int count, std::span<const int> reference,
                                std::span<const Argb> referenceColors) {
    std::map<std::pair<int, int>, int> shared;
    std::vector<int> ownSizes(count), referenceSizes(referenceColors.size());
    for (std::size_t row = 0; row < own.size(); ++row) {
        const bool inOwn = own[row] < count, inReference = reference[row] < std::ssize(referenceColors);
        if (inOwn) ++ownSizes[own[row]];
        if (inReference) ++referenceSizes[reference[row]];
        if (inOwn && inReference) ++shared[{own[row], reference[row]}];
    }
    std::vector<std::pair<std::pair<int, int>, int>> pairs(shared.begin(), shared.end());
    std::ranges::stable_sort(pairs, std::greater(), [](const auto& pair) { return pair.second; });

    std::vector<Argb> colors(count);
    std::vector<bool> taken(referenceColors.size());
    for (const auto& [pair, rows] : pairs) {
        const auto [group, other] = pair;
        const bool strays = 10 * rows < std::min(ownSizes[group], referenceSizes[other]);
        if (colors[group] != 0 || taken[other] || strays) continue;
        colors[group] = referenceColors[other];
        taken[other] = true;
    }
    fillIn(colors, referenceColors);
    return colors;
}

} // namespace lloyd
