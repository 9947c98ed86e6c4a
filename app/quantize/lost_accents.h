#pragma once

#include "app/images/loaded_image.h"
#include "compute/core/pacer.h"

#include <optional>
#include <vector>

namespace lloyd {

/// Whether a colour is opaque, and has enough chroma to be an accent.
bool isVivid(Argb color);

/// Whether a patch of one colour would look wrong in the other.
bool lookUnlike(Argb first, Argb second);

/// The accents that a palette loses. An accent is a vivid patch that stands out from its surroundings. Most photos have
/// many such patches at the fringe of their main colours, so the more the image has of similar colours, the further a
/// patch must be from its entry to count.
class LostAccents {
public:
    /// Pixels take their nearest entry in `space`.
    LostAccents(const LoadedImage& image, std::span<const Argb> palette, ColorSpace space, Pacer& pacer);

    /// Returns the colour of the accent that `palette` loses most plainly, if any, and forgets that accent.
    std::optional<Argb> takePlainest(std::span<const Argb> palette);

private:
    struct Accent {
        Argb color;
        std::size_t area;
        float contrast;  ///< Its distance from its surroundings.
        float threshold; ///< The distance from its entry at which it is lost.
    };

    ColorSpace m_space;
    Pacer& m_pacer;
    std::vector<Accent> m_accents;
};

} // namespace lloyd
