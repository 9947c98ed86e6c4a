#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

namespace lloyd {

/// Counts numbers of any size in bins that are under 1% of their value wide. Each bin knows its extremes exactly.
class Histogram {
public:
    struct Bin {
        double count = 0;
        double least = HUGE_VAL;
        double most = -HUGE_VAL;
    };

    /// Leaves out infinities, NaN, and what a float cannot hold.
    void add(double value) {
        if (!(std::abs(value) <= std::numeric_limits<float>::max())) return;
        if (m_bins.empty()) m_bins.resize(1 << 16);
        // A float's leading bits are in the order of its size.
        const std::uint32_t size = std::bit_cast<std::uint32_t>(static_cast<float>(std::abs(value))) >> 16;
        Bin& bin = m_bins[value < 0 ? 0x7fff - size : 0x8000 + size];
        bin = {bin.count + 1, std::min(bin.least, value), std::max(bin.most, value)};
    }

    /// Returns the bins that are not empty, from the least values to the greatest.
    std::vector<Bin> bins() const {
        std::vector<Bin> used;
        std::ranges::copy_if(m_bins, std::back_inserter(used), [](const Bin& bin) { return bin.count > 0; });
        return used;
    }

    static double countOf(const std::vector<Bin>& bins) {
        double count = 0;
        for (const Bin& bin : bins) count += bin.count;
        return count;
    }

    /// Returns the index of the bin that holds the quantile `share`. There must be a bin.
    static std::size_t quantile(const std::vector<Bin>& bins, double share) {
        double left = share * countOf(bins);
        std::size_t index = 0;
        for (; index + 1 < bins.size() && bins[index].count < left; ++index) left -= bins[index].count;
        return index;
    }

private:
    std::vector<Bin> m_bins;
};

} // namespace lloyd
