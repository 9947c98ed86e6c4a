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

/// Narrows one column in each lane, from `first` on.
template <typename Doubles>
HWY_INLINE bool narrowColumns(Doubles doubles, const Narrowing block, std::size_t first) {
    constexpr std::size_t lanes = hn::MaxLanes(Doubles());
    constexpr hn::Rebind<float, Doubles> floats;
    const auto shift = hn::LoadU(doubles, &block.shifts[first]), most = hn::Set(doubles, 0x1p99);
    auto low = hn::Set(doubles, INFINITY), high = hn::Neg(low);
    auto zeros = hn::Zero(doubles); // Zero times a value is zero unless the value is not finite.
    float* out = block.out + first * block.stride;
    for (std::size_t cell = first; cell < block.cells.size(); cell += block.shifts.size(), ++out) {
        const auto values = hn::LoadU(doubles, &block.cells[cell]);
        low = hn::Min(low, values);
        high = hn::Max(high, values);
        zeros = hn::Or(zeros, hn::Mul(values, hn::Zero(doubles)));
        const auto scaled = hn::Mul(hn::Sub(values, shift), hn::Set(doubles, block.scale));
        float narrowed[lanes];
        hn::StoreU(hn::DemoteTo(floats, hn::Min(hn::Max(scaled, hn::Neg(most)), most)), floats, narrowed);
        for (std::size_t lane = 0; lane < lanes; ++lane) out[lane * block.stride] = narrowed[lane];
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
