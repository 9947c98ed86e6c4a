#include "compute/methods/kmeans/cuda/sorted_points.h"

#include <algorithm>
#include <cmath>

namespace lloyd::cuda {
namespace {

/// Rows are sorted in independent segments of up to this size, which fit the cache and bound the scratch memory.
constexpr std::size_t mostSegmentRows = 2 << 20;
constexpr std::size_t sortingBytes = 20 * mostSegmentRows;

/// Returns a cube around the points. For a table it leaves out values far from the median, so that outliers do not
/// coarsen the grid.
SortGrid gridFor(const PointStore& points) {
    constexpr float typicalValues = 16;
    const float reach = points.isImage() ? INFINITY : typicalValues;
    const PointsInfo& info = points.info;
    const auto bound = [&](const std::vector<double>& user, std::size_t j) {
        return std::clamp(static_cast<float>(std::ldexp(user[j] - info.units.shift[j], info.units.exponent)), -reach,
                          reach);
    };
    SortGrid grid{};
    for (std::size_t j = 0; j < info.columns; ++j) {
        grid.low[j] = bound(info.userLow, j);
        grid.side = std::max(grid.side, bound(info.userHigh, j) - grid.low[j]);
    }
    return grid;
}

} // namespace

bool SortedPoints::isWorthIt(const PointStore& points, int k) {
    // Sorting takes as long as trying 200 centroids for each row, and its launches as long as 150 million distances.
    constexpr int fewestClusters = 24;
    constexpr std::size_t fewestDistances = 1 << 26;
    const std::size_t rows = points.info.rows;
    if (k < fewestClusters || rows * k < fewestDistances) return false;

    const std::size_t data = (points.values.size() + points.weights.size()) * sizeof(float);
    const std::size_t added = data + 5 * rows + rows / 2 + sortingBytes;
    constexpr std::size_t allowance = 96'000'000;
    return rows + added <= data + data / 2 + allowance && points.context->memory().canSpare(added);
}

SortedPoints::SortedPoints(const PointStore& points, Pacer& pacer) {
    Context& context = *points.context;
    const auto range = context.profile("sort");
    const PointsView source = points.view();
    const std::size_t tiles = divideUp(source.rows, SortedTiles::rowsEach);
    m_values = context.allocate<float>(points.values.size());
    m_weights = context.allocate<std::uint32_t>(points.weights.size());
    m_origins = context.allocate<std::uint32_t>(source.stride);
    m_labels = context.allocate<std::uint8_t>(source.stride);
    m_boxes = context.allocate<TileBox>(tiles);
    m_owners = context.allocate<std::int16_t>(tiles);
    m_tiles = {m_values.data(), m_weights.data(), m_origins.data(), m_labels.data(), m_boxes.data(), m_owners.data()};

    const std::size_t step =
        roundUp(divideUp(source.rows, divideUp(source.rows, mostSegmentRows)), RowRange::alignment);
    const auto scratch = context.allocate<std::byte>(sortScratchBytes(step));
    const SortGrid grid = gridFor(points);
    constexpr double sortingCost = 1000;
    const std::size_t segmentsPerSlice = divideUp(context.itemsPerLaunch(sortingCost), step);
    for (std::size_t segment = 0; segment * step < source.rows; ++segment) {
        if (segment > 0 && segment % segmentsPerSlice == 0) {
            context.synchronize();
            pacer.poll();
        }
        sortSegment(context.queue(), source, {segment * step, std::min(source.rows, (segment + 1) * step)}, grid,
                    {scratch.data(), scratch.size()}, m_tiles);
    }
}

} // namespace lloyd::cuda
