#pragma once

#include "app/io/image/color_converter.h"
#include "app/io/image/image_fault.h"
#include "app/io/image/orientation.h"
#include "app/io/image_reader.h"
#include "compute/core/buffer.h"

namespace lloyd {

/// What a file says of its image, ahead of the pixels.
struct ImageHeader {
    std::int64_t width = 0; ///< As stored, before the orientation is applied.
    std::int64_t height = 0;
    SampleLayout layout = {};
    QByteArray profile = {};  ///< ICC.
    bool lostProfile = false; ///< The file has one, too damaged to fetch.
    int orientation = 1;      ///< As in EXIF.
    bool hasGaps = false;     ///< The runs may not cover every pixel. The rest are transparent.
    double workingBytes = 0;  ///< The memory that the decoder needs beside the result, where that is much.
};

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
    ImageBuilder(const ImageHeader& header, Pacer& pacer);

    /// Room for the samples of a run, to be filled before the next call. Runs must lie in the image and not overlap.
    std::span<std::uint8_t> addRun(PixelRun run);
    std::span<std::uint8_t> addRow(int y) { return addRun({.y = y, .count = m_storedSize.width()}); }

    /// Adds a sentence for the user to the result.
    void note(const QString& sentence) { m_result.notes += sentence; }

    LoadedImage finish();

private:
    struct PendingRun {
        PixelRun run;
        std::size_t offset; ///< In `m_band`.
    };

    void convertBand();

    Pacer& m_pacer;
    QSize m_storedSize;
    Orientation m_orientation;
    ColorConverter m_converter;
    std::size_t m_bytesPerPixel;
    Buffer<std::uint8_t> m_band;
    std::size_t m_bandBytes = 0;
    std::vector<PendingRun> m_runs;
    double m_shareDone = 0;
    LoadedImage m_result;
};

} // namespace lloyd
