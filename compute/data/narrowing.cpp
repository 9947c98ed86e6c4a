#include "compute/data/narrowing.h"

#include <cmath>

// Highway compiles the rest of this file once for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/data/narrowing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lloyd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET != HWY_SCALAR
/// Stores four rows of four columns as four columns of four rows, which are `stride` apart.
template <typename Floats, typename Row>
HWY_INLINE void storeTransposed(Floats floats, const Row (&rows)[4], float* out, std::size_t stride) {
    const auto left01 = hn::InterleaveLower(floats, rows[0], rows[1]),
               right01 = hn::InterleaveUpper(floats, rows[0], rows[1]);
    const auto left23 = hn::InterleaveLower(floats, rows[2], rows[3]),
               right23 = hn::InterleaveUpper(floats, rows[2], rows[3]);
    hn::StoreU(hn::ConcatLowerLower(floats, left23, left01), floats, out);
    hn::StoreU(hn::ConcatUpperUpper(floats, left23, left01), floats, out + stride);
    hn::StoreU(hn::ConcatLowerLower(floats, right23, right01), floats, out + 2 * stride);
    hn::StoreU(hn::ConcatUpperUpper(floats, right23, right01), floats, out + 3 * stride);
}
#endif

/// Narrows one column in each lane, from `first` on.
template <typename Doubles>
HWY_INLINE bool narrowColumns(Doubles doubles, const Narrowing block, std::size_t first) {
    constexpr std::size_t lanes = hn::MaxLanes(Doubles());
    constexpr hn::Rebind<float, Doubles> floats;
    const std::size_t columns = block.shifts.size(), rows = block.cells.size() / columns;
    const auto shift = hn::LoadU(doubles, &block.shifts[first]);
    auto low = hn::Set(doubles, INFINITY), high = hn::Neg(low);
    auto zeros = hn::Zero(doubles); // Zero times a value is zero unless the value is not finite.
    const auto narrowRow = [&](std::size_t row) HWY_ATTR {
        const auto values = hn::LoadU(doubles, &block.cells[row * columns + first]), most = hn::Set(doubles, 0x1p99);
        low = hn::Min(low, values);
        high = hn::Max(high, values);
        zeros = hn::Or(zeros, hn::Mul(values, hn::Zero(doubles)));
        const auto scaled = hn::Mul(hn::Sub(values, shift), hn::Set(doubles, block.scale));
        return hn::DemoteTo(floats, hn::Min(hn::Max(scaled, hn::Neg(most)), most));
    };
    float* out = block.out + first * block.stride;
    std::size_t row = 0;
#if HWY_TARGET != HWY_SCALAR
    if constexpr (lanes == 4)
        for (; row + 4 <= rows; row += 4)
            storeTransposed(floats, {narrowRow(row), narrowRow(row + 1), narrowRow(row + 2), narrowRow(row + 3)},
                            out + row, block.stride);
#endif
    for (; row < rows; ++row) {
        float narrowed[lanes];
        hn::StoreU(narrowRow(row), floats, narrowed);
        for (std::size_t lane = 0; lane < lanes; ++lane) out[lane * block.stride + row] = narrowed[lane];
    }
    hn::StoreU(low, doubles, block.low + first);
    hn::StoreU(high, doubles, block.high + first);
    return hn::AllTrue(doubles, hn::Eq(zeros, hn::Zero(doubles)));
}

bool narrowBlock(const Narrowing& block) {
    constexpr hn::CappedTag<double, 4> several;
    bool finite = true;
    std::size_t column = 0;
    for (; column + hn::MaxLanes(several) <= block.shifts.size(); column += hn::MaxLanes(several))
        finite &= narrowColumns(several, block, column);
    for (; column < block.shifts.size(); ++column) finite &= narrowColumns(hn::CappedTag<double, 1>(), block, column);
    return finite;
}

} // namespace
} // namespace lloyd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lloyd {

HWY_EXPORT(narrowBlock);

bool narrowCells(const Narrowing& block) {
    return HWY_DYNAMIC_DISPATCH(narrowBlock)(block);
}

} // namespace lloyd
#endif
