#include "compute/methods/kmeans/cpu/rounded_loops.h"

#include <algorithm>
#include <bit>

// Highway compiles the rest of this file once for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/methods/kmeans/cpu/rounded_loops.cpp"
#include <hwy/foreach_target.h>

#include "compute/core/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace lloyd::cpu::HWY_NAMESPACE {
namespace {

constexpr hn::CappedTag<Bound, boundAlignment> boundTag;
constexpr std::size_t boundLanes = hn::MaxLanes(boundTag);
constexpr hn::Rebind<Bound, decltype(ints)> narrowBounds;

/// A running dot product of pairs in each lane. Only some instruction sets use the second vector.
struct Products {
    Ints some, others;

    HWY_INLINE Products() : some(hn::Zero(ints)), others(some) {}

    HWY_INLINE void add(Ints a, Ints b) {
#if HWY_TARGET == HWY_SCALAR
        const auto low = [](Ints pairs) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(pairs)); };
        some = hn::Add(some, hn::Mul(low(a), low(b)));
        some = hn::Add(some, hn::Mul(hn::ShiftRight<16>(a), hn::ShiftRight<16>(b)));
#else
        constexpr hn::Repartition<std::int16_t, decltype(ints)> halves;
        some = hn::ReorderWidenMulAccumulate(ints, hn::BitCast(halves, a), hn::BitCast(halves, b), some, others);
#endif
    }

    HWY_INLINE Ints perLane() const { return hn::RearrangeToOddPlusEven(some, others); }
    HWY_INLINE std::int32_t total() const { return hn::GetLane(hn::SumOfLanes(ints, perLane())); }
};

/// What is summed along the columns of the rows that are being rounded.
struct RowTotals {
    HWY_ALIGN float squares[roundedTogether] = {};
    HWY_ALIGN float errors[roundedTogether] = {};
    HWY_ALIGN std::int32_t roundedSquares[roundedTogether] = {};
};

/// Rounds `count` rows of the columns of one pair into `out`.
HWY_INLINE void roundPair(const PointsView& points, std::size_t first, std::size_t count, int column, float scale,
                          RowTotals& totals, Pair* out) {
    const Floats most = hn::Set(floats, 32'767);
    for (std::size_t i = 0; i < count; i += lanes) {
        Floats squares = hn::Load(floats, totals.squares + i), errors = hn::Load(floats, totals.errors + i);
        Ints rounded[2] = {hn::Zero(ints), hn::Zero(ints)};
        for (int j = 0; j < 2 && column + j < points.columns; ++j) {
            const Floats value = hn::Mul(hn::Load(floats, points.column(column + j) + first + i), hn::Set(floats, scale));
            const Floats clamped = hn::Min(hn::Max(value, hn::Neg(most)), most);
            rounded[j] = hn::NearestInt(clamped);
            squares = hn::MulAdd(clamped, clamped, squares);
            errors = addSquare(errors, clamped, hn::ConvertTo(floats, rounded[j]));
        }
        const Ints pairs = hn::Or(hn::And(rounded[0], hn::Set(ints, 0xffff)), hn::ShiftLeft<16>(rounded[1]));
        Products square;
        square.add(pairs, pairs);
        hn::Store(pairs, ints, out + i);
        hn::Store(squares, floats, totals.squares + i);
        hn::Store(errors, floats, totals.errors + i);
        hn::Store(hn::Add(square.perLane(), hn::Load(ints, totals.roundedSquares + i)), ints, totals.roundedSquares + i);
    }
}

float roundBlock(const PointsView& points, std::size_t begin, std::size_t end, float scale, RoundedView out) {
    RowTotals totals;
    HWY_ALIGN Pair tile[pairAlignment][roundedTogether];
    for (std::size_t first = 0; first < out.stride; first += pairAlignment) {
        for (std::size_t p = 0; p < pairAlignment; ++p)
            roundPair(points, begin, end - begin, static_cast<int>(2 * (first + p)), scale, totals, tile[p]);
        for (std::size_t row = begin; row < end; ++row)
            for (std::size_t p = 0; p < pairAlignment; ++p) out.at(row)[first + p] = tile[p][row - begin];
    }
    float worst = 0;
    for (std::size_t i = 0; i < end - begin; ++i) {
        const bool inside = totals.squares[i] <= roundedRadius * roundedRadius;
        out.halfSquares[begin + i] = inside ? totals.roundedSquares[i] / 2 : outsideRow;
        if (inside) worst = std::max(worst, totals.errors[i]);
    }
    return std::sqrt(worst);
}

/// Both half squares were rounded down, so `halfSquare` may be 1 too small, and even -1.
HWY_INLINE Bound distanceOf(std::int32_t halfSquare) {
    return static_cast<Bound>(std::sqrt(2 * static_cast<float>(std::max(halfSquare, 0))));
}

HWY_INLINE void storeDistances(Ints halfSquares, Bound* out) {
    const Floats halves = hn::ConvertTo(floats, hn::Max(halfSquares, hn::Zero(ints)));
    hn::StoreU(hn::DemoteTo(narrowBounds, hn::ConvertTo(ints, hn::Sqrt(hn::Add(halves, halves)))), narrowBounds, out);
}

template <std::size_t Count>
HWY_INLINE void measureGroup(const RoundedView& rows, std::size_t row, const RoundedView& centroids,
                             const std::uint16_t* clusters, Bound* out) {
    const Pair* const own = rows.at(row);
    const Pair* members[Count];
    for (std::size_t c = 0; c < Count; ++c) members[c] = centroids.at(clusters[c]);
    Products sums[Count];
    for (std::size_t p = 0; p < rows.used; p += lanes) {
        const Ints values = hn::Load(ints, own + p);
        for (std::size_t c = 0; c < Count; ++c) sums[c].add(values, hn::Load(ints, members[c] + p));
    }
    for (std::size_t c = 0; c < Count; ++c)
        out[c] = distanceOf(rows.halfSquares[row] + centroids.halfSquares[clusters[c]] - sums[c].total());
}

void measureListed(const RoundedView& rows, std::size_t row, const RoundedView& centroids,
                   std::span<const std::uint16_t> clusters, Bound* out) {
    std::size_t i = 0;
    for (; i + 4 <= clusters.size(); i += 4) measureGroup<4>(rows, row, centroids, &clusters[i], out + i);
    for (; i < clusters.size(); ++i) measureGroup<1>(rows, row, centroids, &clusters[i], out + i);
}

void measureBatch(const RoundedView& rows, std::span<const std::uint32_t> batch, const Pair* panels,
                  const std::int32_t* halfSquares, std::size_t count, Bound* out, std::size_t outStride) {
    // A tile of this many rows by two vectors of centroids stays in registers during the loop over the columns.
    constexpr std::size_t height = 4, width = 2;
    const std::size_t used = rows.used;
    for (std::size_t c = 0; c < count; c += width * lanes) {
        const Pair* const panel = panels + c / panelCentroids * panelCentroids * used + c % panelCentroids;
        for (std::size_t first = 0; first < batch.size(); first += height) {
            // An incomplete tile is padded with the last row.
            const Pair* members[height];
            for (std::size_t i = 0; i < height; ++i) members[i] = rows.at(batch[std::min(first + i, batch.size() - 1)]);
            Products sums[height][width];
            for (std::size_t p = 0; p < used; ++p) {
                for (std::size_t i = 0; i < height; ++i) {
                    const Ints values = hn::Set(ints, members[i][p]);
                    for (std::size_t v = 0; v < width; ++v)
                        sums[i][v].add(values, hn::Load(ints, panel + p * panelCentroids + v * lanes));
                }
            }
            for (std::size_t i = 0; i < height; ++i) {
                const std::size_t place = std::min(first + i, batch.size() - 1);
                const Ints own = hn::Set(ints, rows.halfSquares[batch[place]]);
                for (std::size_t v = 0; v < width; ++v) {
                    const Ints squares = hn::Add(own, hn::LoadU(ints, halfSquares + c + v * lanes));
                    storeDistances(hn::Sub(squares, sums[i][v].perLane()), out + place * outStride + c + v * lanes);
                }
            }
        }
    }
}

HWY_INLINE Bound leastOf(hn::Vec<decltype(boundTag)> bounds) {
    return hn::GetLane(hn::MinOfLanes(boundTag, bounds));
}

std::size_t findLeast(std::span<const Bound> bounds) {
    auto least = hn::Set(boundTag, unbounded);
    for (std::size_t i = 0; i < bounds.size(); i += boundLanes) least = hn::Min(least, hn::LoadU(boundTag, &bounds[i]));
    least = hn::MinOfLanes(boundTag, least);
    for (std::size_t i = 0;; i += boundLanes)
        if (const auto lane = hn::FindFirstTrue(boundTag, hn::Eq(least, hn::LoadU(boundTag, &bounds[i]))); lane >= 0)
            return i + lane;
}

Bound foldDistances(std::span<const Bound> distances, std::span<Bound> out) {
    auto least = hn::Set(boundTag, unbounded);
    for (std::size_t first = 0; first < out.size(); first += boundLanes) {
        auto bounds = hn::Set(boundTag, unbounded);
        for (std::size_t i = first; i < distances.size(); i += out.size())
            bounds = hn::Min(bounds, hn::LoadU(boundTag, &distances[i]));
        hn::StoreU(bounds, boundTag, &out[first]);
        least = hn::Min(least, bounds);
    }
    return leastOf(least);
}

void takeSteps(Bound* bounds, std::size_t count, std::span<const Bound> steps, Bound* out) {
    for (std::size_t row = 0; row < count; ++row, bounds += steps.size()) {
        auto least = hn::Set(boundTag, unbounded);
        for (std::size_t i = 0; i < steps.size(); i += boundLanes) {
            const auto lowered = hn::SaturatedSub(hn::LoadU(boundTag, bounds + i), hn::LoadU(boundTag, &steps[i]));
            hn::StoreU(lowered, boundTag, bounds + i);
            least = hn::Min(least, lowered);
        }
        out[row] = leastOf(least);
    }
}

std::size_t findWithin(std::span<const Bound> bounds, Bound limit, std::uint16_t* out) {
    std::size_t count = 0;
    for (std::size_t first = 0; first < bounds.size(); first += boundAlignment) {
        std::uint32_t bits = 0;
        // The bits of a mask of 16-bit lanes would take an instruction that older AMD processors are very slow at.
        for (std::size_t i = 0; i < boundAlignment; i += lanes) {
            const Ints some = hn::PromoteTo(ints, hn::LoadU(narrowBounds, &bounds[first + i]));
            std::uint8_t bytes[8] = {};
            hn::StoreMaskBits(ints, hn::Lt(some, hn::Set(ints, limit + 1)), bytes);
            bits |= (bytes[0] | std::uint32_t{bytes[1]} << 8) << i;
        }
        for (; bits != 0; bits &= bits - 1)
            out[count++] = static_cast<std::uint16_t>(first + std::countr_zero(bits));
    }
    return count;
}

} // namespace
} // namespace lloyd::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lloyd::cpu {

HWY_EXPORT(roundBlock);
HWY_EXPORT(measureListed);
HWY_EXPORT(measureBatch);
HWY_EXPORT(findLeast);
HWY_EXPORT(foldDistances);
HWY_EXPORT(takeSteps);
HWY_EXPORT(findWithin);

float roundRows(const PointsView& points, std::size_t begin, std::size_t end, float scale, RoundedView out) {
    return HWY_DYNAMIC_DISPATCH(roundBlock)(points, begin, end, scale, out);
}

void measureSome(const RoundedView& rows, std::size_t row, const RoundedView& centroids,
                 std::span<const std::uint16_t> clusters, Bound* out) {
    HWY_DYNAMIC_DISPATCH(measureListed)(rows, row, centroids, clusters, out);
}

void measureAll(const RoundedView& rows, std::span<const std::uint32_t> batch, const Pair* panels,
                const std::int32_t* halfSquares, std::size_t count, Bound* out, std::size_t outStride) {
    HWY_DYNAMIC_DISPATCH(measureBatch)(rows, batch, panels, halfSquares, count, out, outStride);
}

std::size_t indexOfLeast(std::span<const Bound> bounds) {
    return HWY_DYNAMIC_DISPATCH(findLeast)(bounds);
}

Bound foldBounds(std::span<const Bound> distances, std::span<Bound> out) {
    return HWY_DYNAMIC_DISPATCH(foldDistances)(distances, out);
}

void lowerBounds(Bound* bounds, std::size_t count, std::span<const Bound> steps, Bound* least) {
    HWY_DYNAMIC_DISPATCH(takeSteps)(bounds, count, steps, least);
}

std::size_t listWithin(std::span<const Bound> bounds, Bound limit, std::uint16_t* out) {
    return HWY_DYNAMIC_DISPATCH(findWithin)(bounds, limit, out);
}

} // namespace lloyd::cpu
#endif
