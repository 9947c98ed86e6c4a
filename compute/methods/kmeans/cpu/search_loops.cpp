#include "compute/methods/kmeans/cpu/search_loops.h"

#include <algorithm>

// Highway compiles the rest of this file once for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/methods/kmeans/cpu/search_loops.cpp"
#include <hwy/foreach_target.h>

#include "compute/core/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace lloyd::cpu::HWY_NAMESPACE {
namespace {

constexpr hn::Rebind<std::uint16_t, decltype(ints)> shorts;

// A `ShortDistance` has 5 bits of the exponent and 11 of the significand.
constexpr int droppedBits = 12;
constexpr int shortBias = (127 - 16) << 11;
constexpr float leastShort = 0x1p-16F;

HWY_INLINE auto shortened(Floats distances) {
    return hn::DemoteTo(shorts,
                        hn::Sub(hn::ShiftRight<droppedBits>(hn::BitCast(ints, distances)), hn::Set(ints, shortBias)));
}

/// Expands distances to float32. A result of `leastShort` stands for any distance up to that value.
HWY_INLINE Floats loadShortened(const ShortDistance* distances) {
    const Ints kept = hn::PromoteTo(ints, hn::LoadU(shorts, distances));
    return hn::BitCast(floats, hn::ShiftLeft<droppedBits>(hn::Add(kept, hn::Set(ints, shortBias))));
}

HWY_INLINE Floats lookUp(std::span<const float> table, Ints labels) {
    if (table.size() > 2 * lanes) return hn::GatherIndex(floats, table.data(), labels);
    const auto lane = hn::IndicesFromVec(floats, hn::And(labels, hn::Set(ints, lanes - 1)));
    const Floats first = hn::TableLookupLanes(hn::LoadU(floats, table.data()), lane);
    if (table.size() == lanes) return first;
    return hn::IfThenElse(hn::RebindMask(floats, hn::Lt(labels, hn::Set(ints, lanes))), first,
                          hn::TableLookupLanes(hn::LoadU(floats, &table[lanes]), lane));
}

/// The nearest centroid so far for `unroll` vectors of rows.
template <bool WithLeads>
struct Nearest {
    Floats distance[unroll];
    Floats runnerUp[unroll];
    Ints label[unroll];

    HWY_INLINE void reset(float horizon) {
        for (std::size_t u = 0; u < unroll; ++u) {
            distance[u] = hn::Set(floats, INFINITY);
            runnerUp[u] = hn::Set(floats, horizon * horizon);
            label[u] = hn::Zero(ints);
        }
    }

    HWY_INLINE void consider(std::size_t u, Floats candidate, Ints index) {
        label[u] = hn::IfThenElse(hn::RebindMask(ints, hn::Lt(candidate, distance[u])), index, label[u]);
        if constexpr (WithLeads) runnerUp[u] = hn::Min(runnerUp[u], hn::Max(candidate, distance[u]));
        distance[u] = hn::Min(candidate, distance[u]);
    }

    /// For squares a and b, sqrt(b) - sqrt(a) >= (b - a) / sqrt(2 (a + b)). The 0.68 in place of sqrt(1/2) covers the
    /// error of the approximate root, and the tiny terms cover underflow.
    HWY_INLINE void storeLeads(Leads leads, std::size_t offset, float error) const {
        for (std::size_t u = 0; u < unroll; ++u) {
            const Floats sum = hn::Add(hn::Add(runnerUp[u], distance[u]), hn::Set(floats, 0x1p-100F));
            const Floats gap = hn::NegMulAdd(sum, hn::Set(floats, error), hn::Sub(runnerUp[u], distance[u]));
            const Floats scale = hn::Mul(hn::ApproximateReciprocalSqrt(sum), hn::Set(floats, 0.68F));
            const Floats sums = hn::MulAdd(gap, scale, lookUp(leads.bases, label[u]));
            hn::StoreU(shortened(hn::IfThenElseZero(hn::Gt(gap, hn::Zero(floats)), sums)), shorts,
                       leads.out + offset + u * lanes);
        }
    }

    HWY_INLINE bool anyFar() const {
        Floats greatest = distance[0];
        for (std::size_t u = 1; u < unroll; ++u) greatest = hn::Max(greatest, distance[u]);
        return !hn::AllFalse(floats, hn::Gt(greatest, hn::Set(floats, farDistance)));
    }

    HWY_INLINE void store(LabelsView out, std::size_t offset) const {
        constexpr hn::Rebind<std::uint8_t, decltype(ints)> bytes;
        for (std::size_t u = 0; u < unroll; ++u) {
            const std::size_t at = offset + u * lanes;
            if (out.wide)
                hn::StoreU(hn::DemoteTo(shorts, label[u]), shorts, reinterpret_cast<std::uint16_t*>(out.bytes) + at);
            else
                hn::StoreU(hn::DemoteTo(bytes, label[u]), bytes, out.bytes + at);
        }
    }
};

/// The search for 2 to 4 columns: the rows stay in registers during the loop over the centroids.
template <int Columns>
HWY_INLINE void searchNarrow(const PointsView& points, std::size_t row, const float* centroids, int k, auto& nearest) {
    Floats values[unroll][Columns];
    for (std::size_t u = 0; u < unroll; ++u)
        for (int j = 0; j < Columns; ++j) values[u][j] = hn::Load(floats, points.column(j) + row + u * lanes);
    Ints index = hn::Zero(ints);
    for (int c = 0; c < k; ++c, centroids += Columns, index = hn::Add(index, hn::Set(ints, 1))) {
        for (std::size_t u = 0; u < unroll; ++u) {
            const Floats first = hn::Sub(values[u][0], hn::Set(floats, centroids[0]));
            Floats sum = hn::Mul(first, first);
            for (int j = 1; j < Columns; ++j) sum = addSquare(sum, values[u][j], hn::Set(floats, centroids[j]));
            nearest.consider(u, sum, index);
        }
    }
}

/// The search for any number of columns: a few centroids' sums stay in registers during the loop over the columns.
HWY_INLINE void searchWide(const PointsView& points, std::size_t row, const float* centroids, int k, auto& nearest) {
    constexpr int group = 4;
    for (int first = 0; first < k; first += group) {
        // An incomplete group is padded with the last centroid.
        const float* members[group];
        Floats sums[group][unroll];
        for (int g = 0; g < group; ++g) {
            members[g] = centroids + static_cast<std::size_t>(std::min(first + g, k - 1)) * points.columns;
            for (Floats& sum : sums[g]) sum = hn::Zero(floats);
        }
        const float* column = points.values + row;
        for (int j = 0; j < points.columns; ++j, column += points.stride) {
            for (int g = 0; g < group; ++g) {
                const Floats centroid = hn::Set(floats, members[g][j]);
                for (std::size_t u = 0; u < unroll; ++u)
                    sums[g][u] = addSquare(sums[g][u], hn::Load(floats, column + u * lanes), centroid);
            }
        }
        for (int g = 0; g < group; ++g)
            if (first + g < k)
                for (std::size_t u = 0; u < unroll; ++u) nearest.consider(u, sums[g][u], hn::Set(ints, first + g));
    }
}

/// Relabels, in double, the far points among `unroll` vectors of rows.
HWY_NOINLINE void settleFarRows(const PointsView& points, std::size_t row, const float* centroids, int k,
                                LabelsView labels) {
    const auto coordinate = [&](int cluster, int j) { return centroids[cluster * points.columns + j]; };
    for (std::size_t i = 0; i < unroll * lanes; ++i)
        if (points.squaredDistance(row + i, centroids + labels[i] * points.columns) > farDistance)
            labels.set(i, points.nearestInDouble(row + i, k, coordinate));
}

/// `Columns` is 0 for the path that takes any number.
template <int Columns, bool WithLeads>
void searchRows(const PointsView points, std::size_t begin, std::size_t end, std::span<const float> centroids,
                LabelsView out, Leads leads) {
    const auto k = static_cast<int>(centroids.size() / points.columns);
    for (std::size_t row = begin; row < end; row += unroll * lanes) {
        Nearest<WithLeads> nearest;
        nearest.reset(leads.horizon);
        if constexpr (Columns == 0)
            searchWide(points, row, centroids.data(), k, nearest);
        else
            searchNarrow<Columns>(points, row, centroids.data(), k, nearest);
        nearest.store(out, row - begin);
        if constexpr (WithLeads) nearest.storeLeads(leads, row - begin, distanceError(points.columns));
        if (HWY_UNLIKELY(nearest.anyFar())) settleFarRows(points, row, centroids.data(), k, out.from(row - begin));
    }
}

template <int Columns>
void searchEitherWay(const PointsView& points, std::size_t begin, std::size_t end, std::span<const float> centroids,
                     LabelsView out, Leads leads) {
    (leads.out ? searchRows<Columns, true> : searchRows<Columns, false>)(points, begin, end, centroids, out, leads);
}

void findNearest(const PointsView& points, std::size_t begin, std::size_t end, std::span<const float> centroids,
                 LabelsView out, Leads leads) {
    switch (points.columns) {
    case 2: return searchEitherWay<2>(points, begin, end, centroids, out, leads);
    case 3: return searchEitherWay<3>(points, begin, end, centroids, out, leads);
    case 4: return searchEitherWay<4>(points, begin, end, centroids, out, leads);
    default: return searchEitherWay<0>(points, begin, end, centroids, out, leads);
    }
}

/// Lists the indices below `rows` that are set in `wanted(first)`, the mask for the vector of indices from `first`.
HWY_INLINE std::size_t listWhere(std::size_t rows, std::int32_t* out, auto wanted) {
    std::size_t count = 0;
    Ints index = hn::Iota(ints, 0);
    for (std::size_t first = 0; first < rows; first += lanes, index = hn::Add(index, hn::Set(ints, lanes))) {
        const auto mask = wanted(first);
        hn::StoreU(packed(ints, index, mask), ints, out + count);
        count += hn::CountTrue(ints, mask);
    }
    while (count > 0 && static_cast<std::size_t>(out[count - 1]) >= rows) --count;
    return count;
}

std::size_t findNotAbove(std::span<const ShortDistance> distances, LabelsView labels, std::span<const float> limits,
                         std::int32_t* out) {
    return listWhere(distances.size(), out, [=](std::size_t first) HWY_ATTR {
        const Floats limit = hn::Max(lookUp(limits, loadLabels(labels, first)), hn::Set(floats, leastShort));
        return hn::RebindMask(ints, hn::Le(loadShortened(distances.data() + first), limit));
    });
}

std::size_t findDifferent(LabelsView some, LabelsView others, std::size_t rows, std::int32_t* out) {
    return listWhere(rows, out, [=](std::size_t first) HWY_ATTR {
        return hn::Ne(loadLabels(some, first), loadLabels(others, first));
    });
}

void gatherRows(const PointsView& points, std::size_t first, const std::int32_t* rows, float* out) {
    for (int j = 0; j < points.columns; ++j, out += rowAlignment)
        for (std::size_t i = 0; i < rowAlignment; i += lanes)
            hn::Store(hn::GatherIndex(floats, points.column(j) + first, hn::LoadU(ints, rows + i)), floats, out + i);
}

} // namespace
} // namespace lloyd::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lloyd::cpu {

HWY_EXPORT(findNearest);
HWY_EXPORT(findNotAbove);
HWY_EXPORT(findDifferent);
HWY_EXPORT(gatherRows);

void nearestCentroids(const PointsView& points, std::size_t begin, std::size_t end, std::span<const float> centroids,
                      LabelsView out, Leads leads) {
    HWY_DYNAMIC_DISPATCH(findNearest)(points, begin, end, centroids, out, leads);
}

std::size_t listNotAbove(std::span<const ShortDistance> distances, LabelsView labels, std::span<const float> limits,
                         std::int32_t* out) {
    return HWY_DYNAMIC_DISPATCH(findNotAbove)(distances, labels, limits, out);
}

std::size_t listDifferent(LabelsView some, LabelsView others, std::size_t rows, std::int32_t* out) {
    return HWY_DYNAMIC_DISPATCH(findDifferent)(some, others, rows, out);
}

void packRows(const PointsView& points, std::size_t first, const std::int32_t* rows, float* out) {
    HWY_DYNAMIC_DISPATCH(gatherRows)(points, first, rows, out);
}

} // namespace lloyd::cpu
#endif
