#pragma once

#include "app/formats/images/sample_layout.h"
#include "app/images/indexed_image.h"
#include "app/quantize/settings.h"
#include "compute/backend/backend.h"

namespace lloyd::python {

/// An upright, still image that someone else has decoded.
struct Samples {
    std::span<const std::uint8_t> values; ///< Row after row, with no gaps.
    std::size_t width = 0, height = 0;
    SampleLayout layout;
    QByteArray profile; ///< ICC, or empty for sRGB.
};

struct QuantizedSamples {
    IndexedImage image;
    double psnr = 0;                ///< In dB, against the image as it was resized and matted.
    std::vector<std::string> notes; ///< Sentences that the user should see.
};

/// Takes the steps that `quantizeFiles` takes between decoding a file and encoding a PNG, and so gives the same pixels.
QuantizedSamples quantizeSamples(Backend& backend, const Samples& samples, const QuantizeSettings& settings,
                                 Pacer& pacer);

} // namespace lloyd::python
