#include "app/render/plot_space.h"

#include "compute/core/parallel.h"
#include "compute/maps/principal_components.h"
#include "compute/methods/kmeans/centroids.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace lloyd {
namespace {

template <typename Value>
double weighted(const PlotAxis& axis, const Value* point) {
    return std::transform_reduce(axis.weights.begin(), axis.weights.end(), point + axis.first, 0.0);
}

/// Sets a side of the box. A side of zero length is padded, so that it can be stretched.
void setSide(Box& box, std::size_t axis, double low, double high) {
    const double padding = high > low ? 0 : low == 0 ? 1 : std::abs(low) / 10;
    box.low[axis] = low - padding;
    box.high[axis] = high + padding;
}

PlotSpace firstColumns(const PointsInfo& info, const std::function<QString(std::size_t)>& nameOf) {
    PlotSpace plot;
    for (std::size_t j = 0; j < std::min<std::size_t>(info.columns, 3); ++j) plot.axes.push_back({nameOf(j), j});
    plot.box = {plot.place(info.userLow), plot.place(info.userHigh)};
    return plot;
}

} // namespace

std::shared_ptr<const Dataset> PlotSpace::hostPoints(const Subject& subject, Pacer& pacer) const {
    return embedding ? embedding->coordinates : subject.hostPoints(pacer);
}

Vec3 PlotSpace::place(std::span<const double> point) const {
    Vec3 place{};
    for (std::size_t a = 0; a < axes.size(); ++a) place[a] = axes[a].offset + weighted(axes[a], point.data());
    return place;
}

std::vector<Vec3> PlotSpace::places(const Clusters& clusters, const PointsInfo& info) const {
    if (embedding || clusters.centers.empty()) return {};
    std::vector<Vec3> places(clusters.count(), place(info.units.shift));
    const std::span<const float> lengths = lengthsOf(clusters);
    constexpr std::size_t valuesPerThread = 1 << 18;
    parallelFor(places.size(), divideUp(valuesPerThread, info.columns), [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            for (std::size_t a = 0; a < axes.size(); ++a)
                places[row][a] +=
                    (lengths.empty() ? 1 : lengths[row]) *
                    std::ldexp(weighted(axes[a], &clusters.centers[row * info.columns]), -info.units.exponent);
    });
    return places;
}

void PlotSpace::placeRows(const Dataset& points, std::size_t first, std::span<Vec3> out) const {
    const PointsInfo& info = points.info();
    std::ranges::fill(out, place(info.units.shift));
    for (std::size_t a = 0; a < axes.size(); ++a) {
        for (std::size_t j = 0; j < axes[a].weights.size(); ++j) {
            const double weight = std::ldexp(axes[a].weights[j], -info.units.exponent);
            const float* values = points.view().column(static_cast<int>(axes[a].first + j)) + first;
            for (std::size_t i = 0; i < out.size(); ++i) out[i][a] += weight * values[i];
        }
    }
}

void PlotSpace::move(std::span<double> point, const Vec3& distance) const {
    for (std::size_t a = 0; a < axes.size(); ++a) {
        const std::vector<double>& weights = axes[a].weights;
        const double squared = std::transform_reduce(weights.begin(), weights.end(), weights.begin(), 0.0);
        for (std::size_t j = 0; j < weights.size(); ++j) point[axes[a].first + j] += distance[a] * weights[j] / squared;
    }
}

std::array<PictureAxis, 2> PlotSpace::onScreen(const Viewport& viewport, std::size_t columns) const {
    const ScreenProjection& projection = viewport.projection;
    Vec3 offsets{};
    for (std::size_t a = 0; a < axes.size(); ++a) offsets[a] = axes[a].offset;
    const QPointF origin = projection.map(offsets) * viewport.pixelRatio;
    PictureAxis x{std::vector<double>(columns), origin.x()}, y{std::vector<double>(columns), origin.y()};
    for (std::size_t a = 0; a < axes.size(); ++a) {
        const double pixels = projection.scale * projection.stretch[a] * viewport.pixelRatio;
        for (std::size_t j = 0; j < axes[a].weights.size(); ++j) {
            x.weights[axes[a].first + j] += pixels * projection.orientation.right[a] * axes[a].weights[j];
            y.weights[axes[a].first + j] -= pixels * projection.orientation.up[a] * axes[a].weights[j];
        }
    }
    return {x, y};
}

PlotSpace PlotSpace::after(const Scaling& scaling) const {
    PlotSpace scaled = *this;
    if (scaling.empty() || isMap) return scaled;
    for (PlotAxis& axis : scaled.axes) {
        axis.offset += weighted(axis, scaling.mean.data());
        for (std::size_t j = 0; j < axis.weights.size(); ++j) axis.weights[j] *= scaling.deviation[axis.first + j];
    }
    return scaled;
}

Camera PlotSpace::camera() const {
    return {box, axes.size() > 2 ? Camera::Kind::Orbit : Camera::Kind::Plane, stretched};
}

PlotSpace leadingAxes(const Subject& subject) {
    PlotSpace plot = firstColumns(subject.info, std::bind_front(&Subject::columnName, &subject));
    if (subject.empty()) plot.box = {{-35, -35, 0}, {35, 35, 0}};
    return plot;
}

PlotSpace mapAxes(const PointsInfo& info) {
    PlotSpace plot = firstColumns(info, [](std::size_t j) { return "Map " + QString::number(j + 1); });
    plot.isMap = true;
    return plot;
}

PlotSpace embeddingAxes(std::shared_ptr<const Embedding> embedding) {
    PlotSpace plot = mapAxes(embedding->coordinates->info());
    plot.embedding = std::move(embedding);
    return plot;
}

PlotSpace columnAxes(const Subject& subject, std::span<const int> columns) {
    const Table& table = *subject.tableFile();
    PlotSpace plot;
    plot.stretched = true;
    for (const std::size_t column : columns) {
        setSide(plot.box, plot.axes.size(), table.preparation.scaling.original(column, subject.info.userLow[column]),
                table.preparation.scaling.original(column, subject.info.userHigh[column]));
        plot.axes.push_back({.name = subject.columnName(column),
                             .first = column,
                             .table = std::get<LoadedTable>(subject.content).file});
    }
    return plot;
}

PlotSpace componentAxes(const Subject& subject, const PrincipalComponents& found, std::span<const int> components) {
    const Scaling& scaling = subject.tableFile()->preparation.scaling;
    const std::vector<double> mean = scaling.original(found.mean);
    PlotSpace plot;
    plot.stretched = true;
    for (const int index : components) {
        const PrincipalComponent& component = found.components[index];
        PlotAxis axis{componentName(found, index), 0, component.direction};
        for (std::size_t j = 0; j < scaling.deviation.size(); ++j) axis.weights[j] /= scaling.deviation[j];
        axis.offset = -weighted(axis, mean.data());
        // A component with no variance shows only rounding error, so it gets the first component's extent.
        constexpr double leastShare = 1e-12;
        const PrincipalComponent& extent = component.share < leastShare ? found.components.front() : component;
        setSide(plot.box, plot.axes.size(), extent.low, extent.high);
        plot.axes.push_back(std::move(axis));
    }
    return plot;
}

QString componentName(const PrincipalComponents& found, int component) {
    const double percent = 100 * found.components[component].share;
    return QString("PC%1 (%2%)").arg(component + 1).arg(percent, 0, 'f', percent < 1 || percent > 99 ? 2 : 1);
}

std::vector<Vec3> CenterPlaces::of(const std::shared_ptr<const Clusters>& clusters, const PointsInfo& info) {
    constexpr std::size_t remembered = 3;
    for (const auto& [known, places] : m_known)
        if (known.lock() == clusters) return places;
    if (m_known.size() == remembered) m_known.pop_front();
    return m_known.emplace_back(clusters, m_space->places(*clusters, info)).second;
}

std::vector<Vec3> CenterPlaces::between(const std::shared_ptr<const Clusters>& from,
                                        const std::shared_ptr<const Clusters>& to, double glide,
                                        const PointsInfo& info) {
    std::vector<Vec3> places = of(to, info);
    if (glide >= 1) return places;
    const std::vector<Vec3> origins = of(from, info);
    const bool inStep = from->ids == to->ids;
    std::unordered_map<int, std::size_t> rowOfId;
    for (std::size_t row = 0; !inStep && row < origins.size(); ++row) rowOfId[from->ids[row]] = row;
    for (std::size_t row = 0; row < places.size(); ++row) {
        if (!inStep && !rowOfId.contains(to->ids[row])) continue;
        const Vec3& origin = origins[inStep ? row : rowOfId[to->ids[row]]];
        for (std::size_t a = 0; a < origin.size(); ++a) places[row][a] = std::lerp(origin[a], places[row][a], glide);
    }
    return places;
}

} // namespace lloyd
