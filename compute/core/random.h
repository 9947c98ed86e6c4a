#pragma once

#include <cstdint>

namespace lloyd {

/// Scrambles 64 bits, one to one: the finalizer of SplitMix64 (Steele, Lea and Flood, 2014).
constexpr std::uint64_t mixBits(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/// A counter-based generator: the n-th number depends on the seed and n alone, whichever thread asks, and when.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : m_key(mixBits(seed + step)) {}

    /// An independent generator for each `index`.
    constexpr Random fork(std::uint64_t index) const { return Random(~bits(index)); }

    constexpr std::uint64_t bits(std::uint64_t counter) const { return mixBits(m_key + (counter + 1) * step); }

    /// In [0, 1).
    constexpr double uniform(std::uint64_t counter) const { return static_cast<double>(bits(counter) >> 11) * 0x1p-53; }

private:
    static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;
    std::uint64_t m_key;
};

/// The uses of a seed. Each forks its own generator, so that generated data and k-means starts are uncorrelated.
enum RandomUse : std::uint64_t { ForBlobs, ForStarts, ForSampling, ForRefining };

} // namespace lloyd
