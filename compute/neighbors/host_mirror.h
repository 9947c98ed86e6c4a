#pragma once

#include "compute/neighbors/tiling.h"

namespace lloyd {

/// Saves part of the download of a symmetric matrix that arrives in bands of whole rows. While it waits for the GPU,
/// the host transposes the right end of the first rows into the left end of the last rows, which then need no download.
class HostMirror {
public:
    /// `cells` is the host's matrix, of `side` rows. With a `side` of 0 nothing is mirrored.
    HostMirror(float* cells, std::size_t side);

    /// Returns how many leading columns the download of `band` can skip. Call it for the bands in order.
    std::size_t columnsToSkip(const Tile& band);

    /// Mirrors up to `most` more rows, out of the `arrived` rows that have been downloaded.
    void advance(std::size_t arrived, std::size_t most);

private:
    float* m_cells;
    std::size_t m_side;
    std::size_t m_firstSpared; ///< The first of the rows whose left end is filled by mirroring.
    std::size_t m_mirrored = 0;
    bool m_ended = false; ///< Set once those rows are being downloaded, when the host must stop writing to them.
};

} // namespace lloyd
