#pragma once

#include "app/images/image_format.h"
#include "app/images/indexed_image.h"
#include "app/quantize/palette_search.h"

namespace lloyd {

/// How an image was quantized.
struct QuantizeFacts {
    PointsInfo colors = {};
    bool streamed = false;      ///< As `Points::streamed`.
    Clustering clustering = {}; ///< Without its assignment.
    std::vector<Argb> palette = {};
    std::vector<double> pixelCounts = {};
    QStringList notes = {}; ///< `quantize` adds to these.
    double finishMilliseconds = 0;
};

/// Takes an image, which has been read and downscaled, to the pixels of a file. The command line and the window both
/// do so through this, and so write the same bytes.
struct ImageQuantizer {
    /// Gives `Options::start` once an image's columns are known.
    using StartFor = std::function<std::vector<double>(const PointsInfo&)>;

    QuantizeSettings settings = {};
    ImageFormat format = ImageFormat::Png;
    StartFor startFor = {};

    /// The image as the format can hold it, if that is not as it is. Clustering this one spends no entry on alphas that
    /// a GIF would drop.
    std::optional<LoadedImage> fitted(const LoadedImage& image, Pacer& pacer) const;

    /// `source` is `original`, or was fitted from it.
    Quantization paletteFor(const PlacedImage& source, const LoadedImage& original, const FinishSettings& finishing,
                            Pacer& pacer) const;

    /// All the steps. It holds the image's points only as long as it must, since they take as much memory as its
    /// pixels.
    IndexedImage quantize(Backend& backend, const LoadedImage& original, QuantizeFacts& facts, Pacer& pacer) const;
};

} // namespace lloyd
