#include "app/tables/row_sets.h"

#include "compute/core/portable.h"

#include <algorithm>
#include <bit>

namespace lloyd {

RowSet unionOf(const RowSet& first, const RowSet& second) {
    std::vector<std::uint64_t> words(std::max(first.words().size(), second.words().size()));
    std::ranges::copy(first.words(), words.begin());
    std::ranges::transform(second.words(), words, words.begin(), std::bit_or());
    return RowSet(std::move(words));
}

RowSet complementOf(const RowSet& set, std::size_t rows) {
    std::vector<std::uint64_t> words(divideUp(rows, 64), ~std::uint64_t{0});
    if (rows % 64 != 0) words.back() >>= 64 - rows % 64;
    std::ranges::transform(words, set.words(), words.begin(), [](auto all, auto own) { return all & ~own; });
    return RowSet(std::move(words));
}

std::size_t endOf(const RowSet& set) {
    std::span<const std::uint64_t> words = set.words();
    while (!words.empty() && words.back() == 0) words = words.first(words.size() - 1);
    return words.empty() ? 0 : 64 * words.size() - std::countl_zero(words.back());
}

} // namespace lloyd
