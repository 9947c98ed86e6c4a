#pragma once

#include "app/images/loaded_image.h"
#include "compute/core/pacer.h"

#include <functional>
#include <vector>

namespace lloyd {

/// A connected group of opaque pixels of about one colour.
struct Patch {
    Argb color = 0; ///< The median of each channel.
    std::size_t area = 0;
    std::vector<Argb> surroundings = {}; ///< Pixels from a ring around it.
};

/// Finds the patches whose colours are `wanted`, in the same order on any number of threads. A group that is too small
/// to be told from noise or a hot pixel is left out. A large patch may come in several pieces.
///
/// `wanted` is asked once for each cell of a coarse grid of colours, so it should err towards yes.
std::vector<Patch> findPatches(const LoadedImage& image, const std::function<bool(Argb)>& wanted, Pacer& pacer);

struct ColorCount {
    Argb color = 0;
    std::size_t pixels = 0;
};

/// Counts the opaque pixels in each cell of a 32 × 32 × 32 grid of colours. Empty cells are left out.
std::vector<ColorCount> coarseHistogram(Pixels pixels, Pacer& pacer);

} // namespace lloyd
