// Helpers for the SIMD loops. Highway includes this file once per instruction set, hence the unusual guard.
#if defined(LLOYD_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LLOYD_VECTORS_INL_H
#undef LLOYD_VECTORS_INL_H
#else
#define LLOYD_VECTORS_INL_H
#endif

#include "compute/core/labels.h"

#include <hwy/highway.h>

#include <array>
#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace lloyd::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;

constexpr std::size_t lanes = hn::MaxLanes(floats);

/// The number of vectors of rows that a loop processes together, which is as many as fit in registers.
constexpr std::size_t unroll = lanes == 16 ? 4 : 2;

/// Returns a * b + c with one rounding. Highway's `MulAdd` rounds twice on instruction sets without FMA.
HWY_INLINE Floats fused(Floats a, Floats b, Floats c) {
#if HWY_TARGET <= HWY_AVX2 || (HWY_ARCH_ARM_A64 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)
    return hn::MulAdd(a, b, c);
#else
    std::array<float, lanes> x{}, y{}, z{};
    hn::StoreU(a, floats, x.data());
    hn::StoreU(b, floats, y.data());
    hn::StoreU(c, floats, z.data());
    for (std::size_t i = 0; i < lanes; ++i) z[i] = std::fma(x[i], y[i], z[i]);
    return hn::LoadU(floats, z.data());
#endif
}

/// A bit for each lane of a mask of up to 16 lanes, the first lowest.
HWY_INLINE std::uint32_t bitsOf(auto tag, auto mask) {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(tag, mask, bytes);
    return bytes[0] | std::uint32_t{bytes[1]} << 8;
}

/// Moves the lanes that are `wanted` to the front. For AVX2, GCC makes Highway 1.0's `Compress` copy a kilobyte of
/// tables to the stack on every call.
HWY_INLINE auto packed([[maybe_unused]] auto tag, auto values, auto wanted) {
#if HWY_TARGET == HWY_AVX2
    static constexpr auto sources = [] {
        std::array<std::array<std::uint8_t, lanes>, 1 << lanes> table{};
        for (std::size_t bits = 0; bits < table.size(); ++bits)
            for (std::uint8_t lane = 0, count = 0; lane < lanes; ++lane)
                if (bits >> lane & 1) table[bits][count++] = lane;
        return table;
    }();
    constexpr hn::Rebind<std::uint8_t, decltype(ints)> bytes;
    const Ints order = hn::PromoteTo(ints, hn::LoadU(bytes, sources[bitsOf(tag, wanted)].data()));
    return hn::TableLookupLanes(values, hn::IndicesFromVec(tag, order));
#else
    return hn::Compress(values, wanted);
#endif
}

HWY_INLINE Ints loadLabels(LabelsView labels, std::size_t first) {
    constexpr hn::Rebind<std::uint8_t, decltype(ints)> bytes;
    constexpr hn::Rebind<std::uint16_t, decltype(ints)> shorts;
    if (!labels.wide) return hn::PromoteTo(ints, hn::LoadU(bytes, labels.bytes + first));
    return hn::PromoteTo(ints, hn::LoadU(shorts, reinterpret_cast<const std::uint16_t*>(labels.bytes) + first));
}

HWY_INLINE Floats addSquare(Floats sum, Floats value, Floats centroid) {
    const Floats difference = hn::Sub(value, centroid);
    return fused(difference, difference, sum);
}

} // namespace lloyd::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
