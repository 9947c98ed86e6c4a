#pragma once

#include "app/formats/images/image_format.h"
#include "app/images/indexed_image.h"
#include "app/quantize/palette_search.h"

namespace lloyd {

/// How an image was quantized.
struct QuantizeFacts {
    PointsInfo colors = {};
    bool streamed = false;      ///< See `Points::streamed`.
    Clustering clustering = {}; ///< Its assignment has been released.
    std::vector<Argb> palette = {};
    Gamut gamut = {};              ///< The space of the colours in `palette` and `finishing`.
    FinishSettings finishing = {}; ///< As they were applied.
    std::vector<double> pixelCounts = {};
    QStringList notes = {}; ///< `quantize` appends to any notes that are already here.
    double finishMilliseconds = 0;
};

/// Turns an image that has been read and downscaled into the indexed pixels of a file. The command line and the window
/// both use this class, and so write the same bytes.
struct ImageQuantizer {
    /// Gives `Options::start` once an image's columns are known.
    using StartFor = std::function<std::vector<double>(const PointsInfo&)>;

    QuantizeSettings settings = {};
    ImageFormat format = pngFormat();
    StartFor startFor = {};
    bool namesInSrgb = false; ///< Whether recolouring and merges name sRGB colours, whatever the image's gamut is.

    /// Returns the image adapted to the format, or nothing if it needs no change. For a GIF this hardens the alphas, so
    /// that no entry is spent on translucent colours.
    std::optional<LoadedImage> fitted(const LoadedImage& image, Pacer& pacer) const;

    /// Chooses the palette. `source` holds `original`, or the result of `fitted` for it.
    Quantization paletteFor(const PlacedImage& source, const LoadedImage& original, const FinishSettings& finishing,
                            Pacer& pacer) const;

    /// Runs all the steps. It frees the image's points on return, since they take as much memory as its pixels.
    IndexedImage quantize(Backend& backend, const LoadedImage& original, QuantizeFacts& facts, Pacer& pacer) const;
};

} // namespace lloyd
