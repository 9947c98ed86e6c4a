#pragma once

#include "app/quantize/image_quantizer.h"

namespace lloyd {

/// Its message gives the smallest size that was reached.
class NothingFits : public Error {
public:
    using Error::Error;
};

/// Quantizes and encodes the image at several k, up to that of the settings, and returns the result of the highest PSNR
/// among those whose file has at most `QuantizeSettings::maxBytes`, or throws `NothingFits`. A single flat colour does
/// not count as a result, unless it is all that k allows.
IndexedImage bestWithinSize(ImageQuantizer quantizer, Backend& backend, const LoadedImage& original,
                            QuantizeFacts& facts, Pacer& pacer);

} // namespace lloyd
