#pragma once

#include <QStringList>

namespace lloyd {

/// Information in the input file that an output can lack even at infinite PSNR. The PSNR does not show these losses,
/// because it is taken against the image as it was read and downscaled.
enum class Loss {
    Frames = 1 << 0,
    Pages = 1 << 1,
    Channels = 1 << 2,
    Bits = 1 << 3,
    Gamut = 1 << 4,
    Profile = 1 << 5,
    ToneMapping = 1 << 6,
    Stretching = 1 << 7,
    Clipping = 1 << 8,
    Alpha = 1 << 9,
    Downscaling = 1 << 10,
    Resolution = 1 << 11,
    Timing = 1 << 12,
    Tracing = 1 << 13,
};

using Losses = QFlags<Loss>;

/// Returns the names that JSON reports use, such as "frames" and "tone_mapping".
QStringList lossNames(Losses losses);

/// Describes an output with losses and an infinite PSNR: "exact but for the other frames and the downscaling".
QString exactButFor(Losses losses);

} // namespace lloyd
