#include "compute/methods/kmeans/cpu/vector_loops.h"

#include "compute/methods/kmeans/rules/seed_tiles.h"

#include <algorithm>

// Highway compiles the rest of this file once for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/methods/kmeans/cpu/vector_loops.cpp"
#include <hwy/foreach_target.h>

#include "compute/core/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace lloyd::cpu::HWY_NAMESPACE {
namespace {

void measureLabelled(const PointsView& points, std::size_t begin, std::size_t end, std::span<const float> centroids,
                     LabelsView labels, float* out) {
    // Memory delivers a few long runs much sooner than many short ones, so wide rows are read in strips of columns.
    constexpr int strip = 8;
    for (int first = 0; first < points.columns; first += strip) {
        const int last = std::min(points.columns, first + strip);
        for (std::size_t row = begin; row < end; row += lanes) {
            const Ints offset = hn::Mul(loadLabels(labels, row), hn::Set(ints, points.columns));
            Floats sum = first == 0 ? hn::Zero(floats) : hn::LoadU(floats, out + (row - begin));
            for (int j = first; j < last; ++j)
                sum = addSquare(sum, hn::Load(floats, points.column(j) + row),
                                hn::GatherIndex(floats, centroids.data() + j, offset));
            hn::StoreU(sum, floats, out + (row - begin));
        }
    }
}

void measurePairs(const PointsView& points, std::size_t first, std::span<const std::int32_t> rows,
                  std::span<const float> centroids, const std::int32_t* clusters, float* out) {
    for (std::size_t i = 0; i < rows.size(); i += lanes) {
        const Ints row = hn::LoadU(ints, &rows[i]);
        const Ints offset = hn::Mul(hn::LoadU(ints, clusters + i), hn::Set(ints, points.columns));
        Floats sum = hn::Zero(floats);
        for (int j = 0; j < points.columns; ++j)
            sum = addSquare(sum, hn::GatherIndex(floats, points.column(j) + first, row),
                            hn::GatherIndex(floats, centroids.data() + j, offset));
        hn::StoreU(sum, floats, out + i);
    }
}

/// A tile is processed in steps of `rowAlignment` rows, which is two rows for each slot.
constexpr std::size_t stepVectors = 2 * seedSlots / lanes;
static_assert(stepVectors * lanes == rowAlignment);

/// Sets `out` to the lesser of `known` and the squared distance to `point`, for one step of rows.
HWY_INLINE void nearerOf(const PointsView& points, std::size_t row, const float* point, const Floats* known,
                         Floats* out) {
    Floats sums[stepVectors];
    for (Floats& sum : sums) sum = hn::Zero(floats);
    for (int j = 0; j < points.columns; ++j)
        for (std::size_t v = 0; v < stepVectors; ++v)
            sums[v] =
                addSquare(sums[v], hn::Load(floats, points.column(j) + row + v * lanes), hn::Set(floats, point[j]));
    for (std::size_t v = 0; v < stepVectors; ++v) out[v] = hn::Min(known[v], sums[v]);
}

HWY_INLINE Floats weightsAt(const PointsView& points, std::size_t row) {
    if (points.weights)
        return hn::ConvertTo(floats, hn::Load(ints, reinterpret_cast<const std::int32_t*>(points.weights) + row));
    const std::size_t real = std::min(lanes, points.rows - std::min(row, points.rows));
    return hn::IfThenElseZero(hn::FirstN(floats, real), hn::Set(floats, 1));
}

void sumTile(const PointsView& points, const SeedTile& tile, float* sums, std::size_t sumStride) {
    const std::size_t candidates = tile.candidates.size() / points.columns;
    const std::size_t lists = std::max<std::size_t>(candidates, 1);
    const float unset = tile.nearest || candidates > 0 ? INFINITY : 1;
    HWY_ALIGN float slots[maxSeedCandidates][seedSlots] = {};

    const std::size_t end = std::min(points.rows, (tile.index + 1) * seedTileRows);
    for (std::size_t row = tile.index * seedTileRows; row < end; row += rowAlignment) {
        Floats known[stepVectors], weights[stepVectors];
        for (std::size_t v = 0; v < stepVectors; ++v) {
            known[v] = tile.nearestIsSet ? hn::Load(floats, tile.nearest + row + v * lanes) : hn::Set(floats, unset);
            weights[v] = weightsAt(points, row + v * lanes);
        }
        if (!tile.newSeed.empty()) {
            nearerOf(points, row, tile.newSeed.data(), known, known);
            for (std::size_t v = 0; v < stepVectors; ++v) hn::Store(known[v], floats, tile.nearest + row + v * lanes);
        }
        for (std::size_t list = 0; list < lists; ++list) {
            Floats distances[stepVectors];
            std::copy_n(known, stepVectors, distances);
            if (candidates > 0) nearerOf(points, row, &tile.candidates[list * points.columns], known, distances);
            for (std::size_t v = 0; v < stepVectors; ++v) {
                float* slot = &slots[list][v * lanes % seedSlots];
                hn::Store(fused(weights[v], distances[v], hn::Load(floats, slot)), floats, slot);
            }
        }
    }
    for (std::size_t list = 0; list < lists; ++list) {
        for (int half = seedSlots / 2; half > 0; half /= 2)
            for (int i = 0; i < half; ++i) slots[list][i] += slots[list][i + half];
        sums[list * sumStride] = slots[list][0];
    }
}

} // namespace
} // namespace lloyd::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lloyd::cpu {

HWY_EXPORT(measureLabelled);
HWY_EXPORT(measurePairs);
HWY_EXPORT(sumTile);

void labelledDistances(const PointsView& points, std::size_t begin, std::size_t end, std::span<const float> centroids,
                       LabelsView labels, float* out) {
    HWY_DYNAMIC_DISPATCH(measureLabelled)(points, begin, end, centroids, labels, out);
}

void listedDistances(const PointsView& points, std::size_t first, std::span<const std::int32_t> rows,
                     std::span<const float> centroids, const std::int32_t* clusters, float* out) {
    HWY_DYNAMIC_DISPATCH(measurePairs)(points, first, rows, centroids, clusters, out);
}

void sumSeedTile(const PointsView& points, const SeedTile& tile, float* sums, std::size_t sumStride) {
    HWY_DYNAMIC_DISPATCH(sumTile)(points, tile, sums, sumStride);
}

} // namespace lloyd::cpu
#endif
