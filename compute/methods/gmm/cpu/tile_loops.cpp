#include "compute/methods/gmm/cpu/tile_loops.h"

#include "compute/methods/gmm/rules/shares.h"

#include <algorithm>

// Highway compiles the rest of this file once for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/methods/gmm/cpu/tile_loops.cpp"
#include <hwy/foreach_target.h>

#include "compute/core/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace lloyd::cpu::HWY_NAMESPACE {
namespace {

using namespace gmm;

template <typename Real>
using Tag = hn::CappedTag<Real, 64 / sizeof(Real)>;
template <typename Real>
using Vector = hn::Vec<Tag<Real>>;

HWY_INLINE Floats all(float value) {
    return hn::Set(floats, value);
}

/// `fused`, for either precision.
template <typename Real>
HWY_INLINE Vector<Real> mulAdd(Vector<Real> a, Vector<Real> b, Vector<Real> c) {
#if HWY_TARGET <= HWY_AVX2 || (HWY_ARCH_ARM_A64 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)
    return hn::MulAdd(a, b, c);
#else
    constexpr Tag<Real> tag;
    std::array<Real, hn::MaxLanes(tag)> x{}, y{}, z{};
    hn::StoreU(a, tag, x.data());
    hn::StoreU(b, tag, y.data());
    hn::StoreU(c, tag, z.data());
    for (std::size_t i = 0; i < z.size(); ++i) z[i] = std::fma(x[i], y[i], z[i]);
    return hn::LoadU(tag, z.data());
#endif
}

template <typename Real>
HWY_INLINE Vector<Real> loadAs(const float* values) {
    if constexpr (std::is_same_v<Real, float>)
        return hn::LoadU(floats, values);
    else
        return hn::PromoteTo(Tag<Real>(), hn::LoadU(hn::Rebind<float, Tag<Real>>(), values));
}

template <typename Real>
HWY_INLINE void storeAsFloats(Vector<Real> values, float* out) {
    constexpr hn::Rebind<float, Tag<Real>> narrow;
    if constexpr (std::is_same_v<Real, float>)
        hn::StoreU(values, floats, out);
    else
        hn::StoreU(hn::DemoteTo(narrow, values), narrow, out);
}

/// See `shareOf`.
HWY_INLINE Floats sharesOf(Floats x) {
    const auto matters = hn::Gt(x, all(leastLogShare));
    const Floats shifted = fused(x, all(log2e), all(rounder));
    const Floats rest = fused(hn::Sub(shifted, all(rounder)), all(-ln2), x);
    Floats sum = all(1 / 720.F);
    for (const float term : {1 / 120.F, 1 / 24.F, 1 / 6.F, 1 / 2.F, 1.F, 1.F}) sum = fused(sum, rest, all(term));
    const Ints bits = hn::Add(hn::BitCast(ints, sum), hn::ShiftLeft<23>(hn::BitCast(ints, shifted)));
    return hn::IfThenElseZero(matters, hn::BitCast(floats, bits));
}

/// See `logOf`.
HWY_INLINE Floats logsOf(Floats x) {
    const Ints bits = hn::BitCast(ints, x);
    const Ints power = hn::ShiftRight<23>(hn::Sub(bits, hn::BitCast(ints, all(rootOfHalf))));
    const Floats m = hn::BitCast(floats, hn::Sub(bits, hn::ShiftLeft<23>(power)));
    const Floats ratio = hn::Div(hn::Sub(m, all(1)), hn::Add(m, all(1))), square = hn::Mul(ratio, ratio);
    Floats sum = all(2 / 7.F);
    for (const float term : {2 / 5.F, 2 / 3.F, 2.F}) sum = fused(sum, square, all(term));
    return fused(hn::ConvertTo(floats, power), all(ln2), hn::Mul(sum, ratio));
}

template <typename Real, int Count = slots>
HWY_INLINE Real sumOfSlots(const Real* values) {
    if constexpr (Count == 1) {
        return values[0];
    } else {
        constexpr hn::CappedTag<Real, Count / 2> tag;
        Real halves[Count / 2];
        for (std::size_t i = 0; i < Count / 2; i += hn::MaxLanes(tag))
            hn::StoreU(hn::Add(hn::LoadU(tag, values + i), hn::LoadU(tag, values + Count / 2 + i)), tag, halves + i);
        return sumOfSlots<Real, Count / 2>(halves);
    }
}

/// The log densities of `unroll` vectors of rows, whose columns lie one after the other at `rows`.
template <typename Real>
HWY_INLINE void measureStrip(const PassShape& shape, const Real* model, int c, const Real* rows, float* out) {
    constexpr Tag<Real> tag;
    constexpr std::size_t width = hn::MaxLanes(tag);
    const Real *mean = model + shape.meanAt(c), *factor = model + shape.factorAt(c);
    const auto* column = reinterpret_cast<const Real(*)[unroll][width]>(rows);
    Vector<Real> sums[unroll];
    for (auto& sum : sums) sum = hn::Zero(tag);
    for (int j = 0; j < shape.columns && !shape.triangular; ++j) {
        for (std::size_t v = 0; v < unroll; ++v) {
            const auto z =
                hn::Mul(hn::Set(tag, factor[j]), hn::Sub(hn::Load(tag, column[j][v]), hn::Set(tag, mean[j])));
            sums[v] = mulAdd<Real>(z, z, sums[v]);
        }
    }
    for (int panel = 0; panel < shape.panels() && shape.triangular; ++panel) {
        const Real* entries = factor + PassShape::panelAt(panel);
        Vector<Real> z[blockSide][unroll];
        for (auto& line : z)
            for (auto& each : line) each = hn::Zero(tag);
        for (int j = 0, end = std::min(shape.columns, (panel + 1) * blockSide); j < end; ++j, entries += blockSide) {
            for (std::size_t v = 0; v < unroll; ++v) {
                const auto difference = hn::Sub(hn::Load(tag, column[j][v]), hn::Set(tag, mean[j]));
                for (int i = 0; i < blockSide; ++i)
                    z[i][v] = mulAdd<Real>(hn::Set(tag, entries[i]), difference, z[i][v]);
            }
        }
        for (const auto& line : z)
            for (std::size_t v = 0; v < unroll; ++v) sums[v] = mulAdd<Real>(line[v], line[v], sums[v]);
    }
    const auto most = hn::Set(tag, greatestExponent), constant = hn::Set(tag, model[shape.constantAt(c)]);
    for (std::size_t v = 0; v < unroll; ++v)
        storeAsFloats<Real>(hn::Sub(constant, hn::IfThenElse(hn::Lt(sums[v], most), sums[v], most)), out + v * width);
}

template <typename Real>
void measure(const MixtureTile& tile, const Real* model, int begin, int end) {
    constexpr Tag<Real> tag;
    constexpr std::size_t width = hn::MaxLanes(tag), strip = unroll * width;
    const PassShape shape = tile.densities.shape;
    Buffer<Real> rows(shape.columns * strip);
    for (std::size_t row = 0; row < roundUp(tile.rows, rowAlignment); row += strip) {
        for (int j = 0; j < shape.columns; ++j)
            for (std::size_t i = 0; i < strip; i += width)
                hn::Store(loadAs<Real>(tile.points.column(j) + tile.first + row + i), tag, &rows[j * strip + i]);
        for (int c = begin; c < end; ++c) measureStrip(shape, model, c, rows.data(), tile.logDensities(c) + row);
    }
}

/// A `Ranking` for each row of a tile.
struct Rankings {
    HWY_ALIGN float top[tileRows], next[tileRows], sum[tileRows], best[tileRows], runnerUp[tileRows];

    Ranking at(std::size_t row) const {
        return {top[row], next[row], sum[row], static_cast<int>(best[row]), static_cast<int>(runnerUp[row])};
    }
};

/// See `Ranking::add`.
HWY_INLINE void rankVector(const MixtureTile& tile, std::size_t row, Rankings& out) {
    Floats top = hn::Load(floats, tile.logDensities(0) + row), next = all(-INFINITY), sum = all(1);
    Floats best = all(0), runnerUp = all(0), component = all(0);
    for (int c = 1; c < tile.densities.shape.k; ++c) {
        const Floats logDensity = hn::Load(floats, tile.logDensities(c) + row);
        component = hn::Add(component, all(1));
        const auto leads = hn::Gt(logDensity, top);
        const Floats lower = hn::Min(top, logDensity);
        top = hn::Max(top, logDensity);
        const Floats ratio = sharesOf(hn::Sub(lower, top));
        sum = hn::IfThenElse(leads, fused(sum, ratio, all(1)), hn::Add(sum, ratio));
        runnerUp = hn::IfThenElse(hn::Gt(lower, next), hn::IfThenElse(leads, best, component), runnerUp);
        next = hn::Max(next, lower);
        best = hn::IfThenElse(leads, component, best);
    }
    hn::Store(top, floats, out.top + row);
    hn::Store(next, floats, out.next + row);
    hn::Store(sum, floats, out.sum + row);
    hn::Store(best, floats, out.best + row);
    hn::Store(runnerUp, floats, out.runnerUp + row);
    hn::Store(hn::Add(top, logsOf(sum)), floats, tile.logSums() + row);
}

void writeRows(const MixtureTile& tile, const Rankings& rankings) {
    const RowOutputs outputs = tile.outputs;
    const int k = tile.densities.shape.k;
    std::uint64_t moved = 0;
    for (std::size_t row = 0; row < tile.rows && (outputs.labels.bytes || outputs.probabilities); ++row)
        moved += rankings.at(row).writeTo(outputs, tile.first + row, k) ? tile.points.weight(tile.first + row) : 0;
    tile.totals[PassShape::movedAt] = static_cast<double>(moved);
    if (outputs.logDensities) std::copy_n(tile.logSums(), tile.rows, outputs.logDensities + tile.first);
    for (std::size_t row = 0; row < tile.rows && outputs.shares; ++row)
        for (int c = 0; c < k; ++c)
            outputs.shares[(tile.first + row) * k + c] =
                shareOf(tile.logDensities(c)[row] - rankings.top[row]) / rankings.sum[row];
}

void rank(const MixtureTile& tile) {
    const PassShape& shape = tile.densities.shape;
    const std::size_t padded = roundUp(tile.rows, rowAlignment);
    Rankings rankings;
    for (std::size_t row = 0; row < padded; row += lanes) rankVector(tile, row, rankings);

    float *weights = tile.weights(), *logSums = tile.logSums();
    std::fill(std::fill_n(weights, tile.rows, 1), weights + padded, 0);
    if (tile.points.weights) std::copy_n(tile.points.weights + tile.first, tile.rows, weights);
    double likelihoods[slots] = {};
    for (std::size_t row = 0; row < padded; row += slots)
        for (int slot = 0; slot < slots; ++slot) likelihoods[slot] += double{weights[row + slot]} * logSums[row + slot];
    tile.totals[PassShape::likelihoodAt] = sumOfSlots(likelihoods);
    double* sizes = tile.totals + PassShape::sizesAt;
    for (std::size_t row = 0; row < tile.rows; ++row) sizes[static_cast<int>(rankings.best[row])] += weights[row];
    writeRows(tile, rankings);

    for (int c = 0; c < shape.k && shape.hard; ++c)
        for (std::size_t row = 0; row < padded; ++row)
            tile.logDensities(c)[row] = rankings.best[row] == static_cast<float>(c) ? logSums[row] : -INFINITY;
}

/// The rows of a tile that have a share in one component. It is padded to whole slots with shares of 0.
struct Members {
    HWY_ALIGN float shares[tileRows + slots];
    HWY_ALIGN std::int32_t rows[tileRows + slots];
    std::size_t count = 0;
};

void listMembers(const MixtureTile& tile, int c, Members& members) {
    std::size_t count = 0;
    Ints index = hn::Iota(ints, 0);
    for (std::size_t row = 0; row < tile.rows; row += lanes, index = hn::Add(index, hn::Set(ints, lanes))) {
        const Floats logShare =
            hn::Sub(hn::Load(floats, tile.logDensities(c) + row), hn::Load(floats, tile.logSums() + row));
        const auto belongs =
            hn::And(hn::Gt(logShare, all(leastLogShare)), hn::Gt(hn::Load(floats, tile.weights() + row), all(0)));
        hn::StoreU(packed(floats, logShare, belongs), floats, members.shares + count);
        hn::StoreU(packed(ints, index, hn::RebindMask(ints, belongs)), ints, members.rows + count);
        count += hn::CountTrue(floats, belongs);
    }
    members.count = roundUp(count, slots);
    std::fill(members.shares + count, members.shares + members.count, leastLogShare);
    std::fill(members.rows + count, members.rows + members.count, 0);
    for (std::size_t p = 0; p < members.count; p += lanes) {
        Floats shares = sharesOf(hn::Load(floats, members.shares + p));
        if (tile.points.weights)
            shares = hn::Mul(shares, hn::GatherIndex(floats, tile.weights(), hn::Load(ints, members.rows + p)));
        hn::Store(shares, floats, members.shares + p);
    }
}

/// Sums one block of a component's second moments: columns from `top` by columns from `left`. A block on the diagonal
/// also sums its columns' first moments, and the weight.
template <typename Real, bool OnDiagonal>
void sumBlock(const PassShape& shape, const Members& members, const Real* topColumns, const Real* leftColumns,
              std::size_t stride, int top, int left, double* out) {
    constexpr Tag<Real> tag;
    HWY_ALIGN Real seconds[blockSide][blockSide][slots], firsts[blockSide][slots], weights[slots];
    for (std::size_t slot = 0; slot < slots; slot += hn::MaxLanes(tag)) {
        Vector<Real> second[blockSide][blockSide], first[blockSide], weight = hn::Zero(tag);
        for (int i = 0; i < blockSide; ++i) {
            first[i] = hn::Zero(tag);
            for (int j = 0; j < blockSide; ++j) second[i][j] = hn::Zero(tag);
        }
        for (std::size_t p = slot; p < members.count; p += slots) {
            const auto share = loadAs<Real>(members.shares + p);
            if (OnDiagonal) weight = hn::Add(weight, share);
            for (int i = 0; i < blockSide; ++i) {
                const auto weighted = hn::Mul(share, hn::Load(tag, topColumns + i * stride + p));
                if (OnDiagonal) first[i] = hn::Add(first[i], weighted);
                for (int j = 0; j < blockSide; ++j)
                    if (!OnDiagonal || j <= i)
                        second[i][j] =
                            mulAdd<Real>(weighted, hn::Load(tag, leftColumns + j * stride + p), second[i][j]);
            }
        }
        hn::Store(weight, tag, weights + slot);
        for (int i = 0; i < blockSide; ++i) {
            hn::Store(first[i], tag, firsts[i] + slot);
            for (int j = 0; j < blockSide; ++j) hn::Store(second[i][j], tag, seconds[i][j] + slot);
        }
    }
    if (top == 0) out[0] = sumOfSlots(weights);
    for (int i = 0; i < blockSide && top + i < shape.columns; ++i) {
        if (OnDiagonal) out[1 + top + i] = sumOfSlots(firsts[i]);
        for (int j = 0; j < blockSide; ++j)
            if (shape.hasProduct(top + i, left + j))
                out[shape.productAt(top + i, left + j)] = sumOfSlots(seconds[i][j]);
    }
}

template <typename Real>
void sumAll(const MixtureTile& tile, const Real* model, int begin, int end) {
    constexpr Tag<Real> tag;
    const PassShape shape = tile.densities.shape;
    const bool full = shape.moments == Moments::Full;
    Members members;
    HWY_ALIGN float gathered[tileRows];
    Buffer<Real> differences((full ? shape.paddedColumns() : blockSide) * MixtureTile::stride);
    for (int c = begin; c < end; ++c) {
        listMembers(tile, c, members);
        const std::size_t stride = members.count + 16;
        double* out = tile.totals + shape.momentsAt(c);
        for (int top = 0; top < shape.columns && members.count > 0; top += blockSide) {
            Real* own = differences.data() + (full ? top * stride : 0);
            for (int j = top; j < top + blockSide; ++j) {
                Real* line = own + (j - top) * stride;
                if (j >= shape.columns) {
                    std::fill_n(line, members.count, 0);
                    continue;
                }
                const float* column = tile.points.column(j) + tile.first;
                for (std::size_t p = 0; p < members.count; p += lanes)
                    hn::Store(hn::GatherIndex(floats, column, hn::Load(ints, members.rows + p)), floats, gathered + p);
                const auto mean = hn::Set(tag, model[shape.meanAt(c) + j]);
                for (std::size_t p = 0; p < members.count; p += hn::MaxLanes(tag))
                    hn::Store(hn::Sub(loadAs<Real>(gathered + p), mean), tag, line + p);
            }
            sumBlock<Real, true>(shape, members, own, own, stride, top, top, out);
            for (int left = 0; left < top && full; left += blockSide)
                sumBlock<Real, false>(shape, members, own, &differences[left * stride], stride, top, left, out);
        }
    }
}

void measureMixture(const MixtureTile& tile, int begin, int end) {
    const auto& values = tile.densities.values;
    tile.densities.inDouble() ? measure(tile, std::get<1>(values).data(), begin, end)
                              : measure(tile, std::get<0>(values).data(), begin, end);
}

void rankMixture(const MixtureTile& tile) {
    rank(tile);
}

void sumMixture(const MixtureTile& tile, int begin, int end) {
    const auto& values = tile.densities.values;
    tile.densities.inDouble() ? sumAll(tile, std::get<1>(values).data(), begin, end)
                              : sumAll(tile, std::get<0>(values).data(), begin, end);
}

} // namespace
} // namespace lloyd::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lloyd::cpu {

HWY_EXPORT(measureMixture);
HWY_EXPORT(rankMixture);
HWY_EXPORT(sumMixture);

void measureDensities(const MixtureTile& tile, int begin, int end) {
    HWY_DYNAMIC_DISPATCH(measureMixture)(tile, begin, end);
}

void rankComponents(const MixtureTile& tile) {
    HWY_DYNAMIC_DISPATCH(rankMixture)(tile);
}

void sumMoments(const MixtureTile& tile, int begin, int end) {
    HWY_DYNAMIC_DISPATCH(sumMixture)(tile, begin, end);
}

} // namespace lloyd::cpu
#endif
