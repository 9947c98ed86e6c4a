#include "app/tables/row_set.h"

#include "compute/core/parallel.h"
#include "compute/core/portable.h"

#include <bit>

namespace lloyd {

RowSet::RowSet(std::vector<std::uint64_t> words) {
    for (const std::uint64_t word : words) m_count += std::popcount(word);
    if (m_count > 0) m_words = std::make_shared<const std::vector<std::uint64_t>>(std::move(words));
}

RowSet RowSet::where(std::size_t rows, Pacer& pacer, const std::function<bool(std::size_t row)>& holds) {
    std::vector<std::uint64_t> words(divideUp(rows, 64));
    parallelFor(words.size(), 256, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = 64 * begin; row < std::min(rows, 64 * end); ++row)
            if (holds(row)) words[row / 64] |= std::uint64_t{1} << row % 64;
    });
    return RowSet(std::move(words));
}

} // namespace lloyd
