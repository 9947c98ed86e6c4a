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

/// A vivid patch that stands out from its surroundings. Most photos have many such patches at the fringe of their main
/// colours, so the more the image has of similar colours, the further a patch must be from its entry to count as lost.
struct Accent {
    Argb color;
    std::size_t area;
    float contrast;  ///< Its distance from its surroundings.
    float threshold; ///< The distance from its entry at which it is lost.
};

/// Finds the accents that `palette` may lose, where pixels take their nearest entry in `space`. With an empty palette
/// it finds all the image's accents, which takes longer.
std::vector<Accent> findAccents(const LoadedImage& image, std::span<const Argb> palette, ColorSpace space,
                                Pacer& pacer);

/// Hands out the accents that a palette loses, the plainest first.
class LostAccents {
public:
    /// Pixels take their nearest entry in `space`.
    LostAccents(std::vector<Accent> accents, ColorSpace space, Pacer& pacer)
        : m_space(space), m_pacer(pacer), m_accents(std::move(accents)) {}

    /// Returns the colour of the accent that `palette` loses most plainly, if any, and forgets that accent.
    std::optional<Argb> takePlainest(std::span<const Argb> palette);

private:
    ColorSpace m_space;
    Pacer& m_pacer;
    std::vector<Accent> m_accents;
};

} // namespace lloyd
