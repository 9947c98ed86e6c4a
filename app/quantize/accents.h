#pragma once

#include "app/quantize/placed_image.h"
#include "compute/methods/kmeans/quantize.h"

#include <map>

namespace lloyd {

/// Gives entries to accents: small vivid patches, such as a logo or a signal light. They have too few pixels to win an
/// entry in k-means, yet anyone sees it when they turn grey. `LostAccents` says which patches count.
///
/// The two functions are the hooks of `quantize`.
class AccentKeeper {
public:
    /// The cost of an entry is measured on `trialColors`, which are the image's colours or those of a sample of it.
    AccentKeeper(const PlacedImage& source, const Points& trialColors, Pacer& pacer)
        : m_source(source), m_trialColors(trialColors), m_pacer(pacer) {}

    /// Moves centroids onto accents, and then calls `next`, if it is set, with the accents' entries locked too.
    std::vector<float> tuned(std::span<const float> centroids, int locked, const PaletteTuning& next);

    /// Puts back the accents' exact colours, which rounding may have changed in an image with transparency.
    void revise(std::span<Argb> palette) const;

private:
    const PlacedImage& m_source;
    const Points& m_trialColors;
    Pacer& m_pacer;
    std::map<int, Argb> m_accents; ///< By entry.
};

} // namespace lloyd
