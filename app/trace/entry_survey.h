#pragma once

#include "app/trace/label_map.h"
#include "compute/core/pacer.h"

#include <bitset>

namespace lloyd {

/// How each palette entry is used in an image. A pixel is *inner* if the eight around it have its entry.
struct EntrySurvey {
    EntrySurvey(const LabelMap& map, Pixels original, Pacer& pacer);

    std::vector<std::uint8_t> isInner; ///< For each pixel.
    std::vector<std::size_t> counts;   ///< The number of pixels of each entry.
    std::vector<Shade> shades;         ///< The typical shade of each entry's pixels in the original.
    std::bitset<256> isBroad;          ///< Whether an entry fills areas, and not only lines and specks.
    std::bitset<256> isPure;           ///< Whether most of an entry's pixels have one colour in the original.
    bool isExact = false;              ///< Whether nearly all pixels have the commonest colour of their entry.
    bool isNoisy = false;              ///< Whether many inner pixels lack that colour.
    bool isMostlyFlat = false;         ///< Whether areas of flat colour make up much of the original.
};

} // namespace lloyd
