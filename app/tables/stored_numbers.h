#pragma once

#include <span>

namespace lloyd {

/// Implemented by the `TableCells` of a format that stores numbers, which can be read without going through text.
class StoredNumbers {
public:
    virtual ~StoredNumbers() = default;

    virtual bool storesNumbers(std::size_t column) const = 0;

    /// Writes these columns of `count` input rows, row-major, with NaN for a gap.
    virtual void read(std::size_t first, std::size_t count, std::span<const std::size_t> columns,
                      double* out) const = 0;
};

} // namespace lloyd
