#pragma once

#include "app/formats/images/color_converter.h"
#include "app/formats/images/exif.h"
#include "app/formats/images/image_fault.h"
#include "app/formats/images/image_reader.h"
#include "app/formats/images/orientation.h"
#include "app/formats/images/stretch.h"
#include "compute/core/buffer.h"

namespace lloyd {

/// The metadata that a decoder reads before the pixels.
struct ImageHeader {
    std::int64_t width = 0; ///< As stored, before the orientation is applied.
    std::int64_t height = 0;
    SampleLayout layout = {};
    /// Set where the decoder passes each pixel through `ImageBuilder::stretch` itself, as its samples are of this type
    /// and not the layout's.
    std::optional<SampleType> ownType = {};
    ColorDescription colors = {};
    bool lostProfile = false;                  ///< The file has a profile that is too damaged to read.
    std::optional<Resolution> resolution = {}; ///< As stored.
    Exif exif = {};                            ///< Its colours and resolution count where the file has no others.
    bool hasGaps = false;                      ///< The runs may not cover every pixel. The rest are transparent.
    double workingBytes = 0; ///< The memory that the decoder needs beside the result, where that is much.
};

/// Returns the stored size. Throws an `ImageFault` if the image is empty, past a limit, or too large for free memory.
QSize checkedSize(const ImageHeader& header);

/// `count` pixels in row `y` of the stored image, from `x` on and `step` apart.
struct PixelRun {
    int x = 0;
    int y = 0;
    int count = 0;
    int step = 1;
};

/// The part of decoding that all formats share. It takes a file's samples in any order, converts them a band at a time
/// on all threads, and puts each pixel straight into its upright place, so no second copy of the image is made.
class ImageBuilder {
public:
    /// Throws an `ImageFault` if the image is empty or too large. Reports progress to `pacer` after each band.
    ImageBuilder(const ImageHeader& header, const ImageReading& reading, Pacer& pacer);

    /// Returns a buffer for the samples of a run, to be filled before the next call. Runs must lie in the image and not
    /// overlap.
    std::span<std::uint8_t> addRun(PixelRun run);
    std::span<std::uint8_t> addRow(int y) { return addRun({.y = y, .count = m_storedSize.width()}); }

    Stretch& stretch() { return m_stretch; }

    /// Records a loss of information, with an optional sentence for the user.
    void lose(Loss loss, const QString& sentence = {});
    void loseFrames() { lose(Loss::Frames, "The image is animated. Only its first frame was read."); }

    /// A range, a peak or a gamut that was left open can be chosen only once all the samples are seen. If the choice
    /// would have changed them, the result has no image but a `reading` that holds it, with which to decode the file
    /// again.
    LoadedImage finish();

private:
    struct PendingRun {
        PixelRun run;
        std::size_t offset; ///< In `m_band`.
    };

    void inspectBand();
    void convertBand();
    bool needsGamut() const;
    bool showsDarkSamples() const;
    void noteConversions();
    void snapNoisyAlphas();

    Pacer& m_pacer;
    QSize m_storedSize;
    ImageOrientation m_orientation;
    ColorConverter m_converter;
    SampleLayout m_layout;
    std::size_t m_bytesPerPixel;
    Stretch m_stretch;
    bool m_stretchesBands;
    bool m_seeksPeak;
    Histogram m_brightnesses; ///< It is filled only if `m_seeksPeak`.
    Buffer<std::uint8_t> m_band;
    std::size_t m_bandBytes = 0;
    std::vector<PendingRun> m_runs;
    double m_shareDone = 0;
    LoadedImage m_result;
};

/// Calls `decode` with `reading`, and again while `ImageBuilder::finish` asks for that.
LoadedImage decodeFully(const ImageReading& reading, const auto& decode) {
    LoadedImage result = decode(reading);
    while (result.image.isNull()) result = decode(ImageReading(result.reading));
    return result;
}

} // namespace lloyd
