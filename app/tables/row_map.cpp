#include "app/tables/row_map.h"

#include <algorithm>

namespace lloyd {

std::size_t RowMap::inputRow(std::size_t clusteredRow) const {
    // A left-out row's number, less its place in the list, is the number of clustered rows above it.
    const auto isAbove = [&](const std::size_t& row) {
        return row - static_cast<std::size_t>(&row - m_leftOut.data()) <= clusteredRow;
    };
    return clusteredRow +
           static_cast<std::size_t>(std::ranges::partition_point(m_leftOut, isAbove) - m_leftOut.begin());
}

std::optional<std::size_t> RowMap::clusteredRow(std::size_t inputRow) const {
    const auto next = std::ranges::lower_bound(m_leftOut, inputRow);
    if (next != m_leftOut.end() && *next == inputRow) return std::nullopt;
    return inputRow - static_cast<std::size_t>(next - m_leftOut.begin());
}

} // namespace lloyd
