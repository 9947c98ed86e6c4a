#pragma once

#include <optional>
#include <vector>

namespace lloyd {

/// Ties a file's rows ("input rows") to those that are clustered, which are the same less the ones left out. Both
/// count from 0. A header, titles, comments, blank rows and a footer are not input rows.
class RowMap {
public:
    RowMap() = default;
    /// `leftOut` holds input rows, in ascending order.
    RowMap(std::size_t inputRows, std::vector<std::size_t> leftOut)
        : m_inputRows(inputRows), m_leftOut(std::move(leftOut)) {}

    std::size_t inputRows() const { return m_inputRows; }
    std::size_t clusteredRows() const { return m_inputRows - m_leftOut.size(); }
    const std::vector<std::size_t>& leftOut() const { return m_leftOut; }

    std::size_t inputRow(std::size_t clusteredRow) const;

    /// Returns nothing for a row that was left out, whose label is -1.
    std::optional<std::size_t> clusteredRow(std::size_t inputRow) const;

private:
    std::size_t m_inputRows = 0;
    std::vector<std::size_t> m_leftOut;
};

} // namespace lloyd
