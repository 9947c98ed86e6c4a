#include "compute/data/cell_ranges.h"

// Highway compiles the rest of this file once for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/data/cell_ranges.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lloyd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void listOutside(std::span<const double> cells, std::span<const double> lows, std::span<const double> highs,
                 std::vector<std::size_t>& outside) {
    constexpr hn::ScalableTag<double> doubles;
    constexpr std::size_t lanes = hn::MaxLanes(doubles);
    const std::size_t columns = lows.size();
    for (std::size_t start = 0; start < cells.size(); start += columns) {
        const double* row = &cells[start];
        const auto list = [&](std::size_t begin, std::size_t end) HWY_ATTR {
            for (std::size_t j = begin; j < end; ++j)
                if (row[j] < lows[j] || !(row[j] <= highs[j])) outside.push_back(start + j);
        };
        std::size_t j = 0;
        for (; j + lanes <= columns; j += lanes) {
            const auto values = hn::LoadU(doubles, row + j);
            const auto within =
                hn::And(hn::Ge(values, hn::LoadU(doubles, &lows[j])), hn::Le(values, hn::LoadU(doubles, &highs[j])));
            if (HWY_UNLIKELY(!hn::AllTrue(doubles, within))) list(j, j + lanes);
        }
        list(j, columns);
    }
}

} // namespace
} // namespace lloyd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lloyd {

HWY_EXPORT(listOutside);

std::vector<std::size_t> cellsOutside(std::span<const double> cells, std::span<const double> lows,
                                      std::span<const double> highs) {
    std::vector<std::size_t> outside;
    HWY_DYNAMIC_DISPATCH(listOutside)(cells, lows, highs, outside);
    return outside;
}

} // namespace lloyd
#endif
