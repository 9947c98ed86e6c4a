#pragma once

#include "compute/core/pixels.h"

#include <optional>
#include <vector>

namespace lloyd {

struct Display;
struct Moment;

// The colours of the clusters of an image, at a moment that has a frame.

/// Returns the palette that k-means found. Its values are in the image's gamut, as are those of the run's settings.
std::vector<Argb> entriesAt(const Moment& moment);

/// Returns `entriesAt` with any recolouring applied.
std::vector<Argb> paletteAt(const Moment& moment, const Display& display);

/// Returns the `mergeTargets` of that palette.
std::vector<int> mergeTargetsAt(const Moment& moment, const Display& display);

/// Returns `paletteAt` in sRGB, for the screen and for hex values.
std::vector<Argb> srgbPaletteAt(const Moment& moment, const Display& display);

/// Returns `srgbPaletteAt`, or the false colours if the label map is on.
std::vector<Argb> shownColorsAt(const Moment& moment, const Display& display);

/// Returns `shownColorsAt` as values of the image's gamut, for a file.
std::vector<Argb> exportedColorsAt(const Moment& moment, const Display& display);

/// The index of the selected cluster. Nothing if none is selected, or there is no frame of an image.
std::optional<std::size_t> selectedAt(const Moment& moment, const Display& display);

} // namespace lloyd
