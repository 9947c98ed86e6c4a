#pragma once

#include "compute/data/intake.h"

#include <atomic>

// The passes of the intake that call `RowSource::read`. They run on the host's threads, wherever the columns end up.

namespace lloyd {

/// Writes the rows at `indices`, row-major.
void readRows(const RowSource& source, std::span<const std::size_t> indices, double* out, Pacer& pacer);

/// Narrows a source block by block, on any number of threads, and gathers the bounds of what it has seen.
class BlockNarrower {
public:
    /// Both arguments must outlive the narrower.
    BlockNarrower(const RowSource& source, const Units& units);

    /// How many rows make a block. Its part of a column is whole cache lines, so no two threads write to the same one.
    std::size_t blockRows() const;

    /// Writes `count` rows from `first` on into columns that start at `out`, and are `stride` apart.
    void narrow(std::size_t first, std::size_t count, float* out, std::size_t stride);

    RowBounds bounds() const;

private:
    const RowSource& m_source;
    const Units& m_units;
    // Few blocks change these, so threads share them at no cost. With a lock they would wait for each other.
    std::vector<std::atomic<double>> m_low, m_high;
    std::atomic<std::size_t> m_firstBadCell = SIZE_MAX;
};

} // namespace lloyd
