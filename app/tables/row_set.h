#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace lloyd {

class Pacer;

/// Some of a table's input rows, at one bit each. It is immutable, and copies share their memory.
class RowSet {
public:
    RowSet() = default;

    /// Row r is in the set if bit r % 64 of word r / 64 is set.
    explicit RowSet(std::vector<std::uint64_t> words);

    /// The rows below `rows` for which `holds` is true. Many threads call it at once.
    static RowSet where(std::size_t rows, Pacer& pacer, const std::function<bool(std::size_t row)>& holds);

    bool contains(std::size_t row) const {
        return row / 64 < words().size() && (words()[row / 64] >> row % 64 & 1) != 0;
    }
    std::size_t count() const { return m_count; }
    bool empty() const { return m_count == 0; }
    std::span<const std::uint64_t> words() const { return m_words ? *m_words : std::span<const std::uint64_t>(); }

    /// Only copies of one set compare equal, and empty sets, since comparing contents would be a pass over the rows.
    bool operator==(const RowSet&) const = default;

private:
    std::shared_ptr<const std::vector<std::uint64_t>> m_words; ///< Null for an empty set.
    std::size_t m_count = 0;
};

} // namespace lloyd
