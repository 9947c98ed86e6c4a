#pragma once

#include "compute/neighbors/tiling.h"

namespace lloyd {

/// Spares the link a part of a symmetric matrix that comes to the host in bands of whole rows. While it waits, the host
/// mirrors the right end of the first rows, which then need not be copied as the left end of the last rows.
class HostMirror {
public:
    /// `cells` is the host's matrix, of `side` rows. With a `side` of 0 nothing is mirrored.
    HostMirror(float* cells, std::size_t side);

    /// How many columns, from the left, the copy of this band can leave out. Bands must be asked about in order.
    std::size_t columnsToSkip(const Tile& band);

    /// Mirrors up to `most` more rows, of the first `arrived`.
    void advance(std::size_t arrived, std::size_t most);

private:
    float* m_cells;
    std::size_t m_side;
    std::size_t m_firstSpared; ///< The first of the last rows.
    std::size_t m_mirrored = 0;
    bool m_ended = false; ///< Once one of the last rows is being copied, the host must keep away from it.
};

} // namespace lloyd
