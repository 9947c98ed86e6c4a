#pragma once

#include "app/formats/images/image_builder.h"
#include "app/formats/images/tiff_file.h"

#include <array>
#include <span>
#include <vector>

namespace lloyd {

/// Brings the rows of a grey, palette, RGB, CMYK or Lab TIFF into a `SampleLayout`, whatever their depth and number
/// type.
class TiffSamples {
public:
    /// Whether this class can convert a photometric interpretation.
    static bool handles(int photometric);

    /// Throws an `ImageFault` for samples that it cannot convert.
    TiffSamples(const TiffFile& file, int photometric);

    SampleLayout layout() const { return m_layout; }

    /// Returns the value for `ImageHeader::ownType`.
    SampleType type() const;

    /// Tells the builder what the conversion leaves out.
    void reportLosses(ImageBuilder& builder) const;

    /// How many planes `convert` needs: 1, unless the file keeps its channels apart.
    int planeCount() const { return m_planar ? m_usedSamples : 1; }

    /// Fills `run` from a row of the file, which begins at `planes[p]` in plane p.
    void convert(std::span<const std::uint8_t* const> planes, std::span<std::uint8_t> run, Stretch& stretch) const;

private:
    using Pixel = std::array<std::uint16_t, 5>;

    bool isFloatingPoint() const { return m_format == SAMPLEFORMAT_IEEEFP; }
    void readPalette(const TiffFile& file);
    std::uint32_t integerAt(const std::uint8_t* row, std::size_t index) const;
    double shareAt(const std::uint8_t* row, std::size_t index, int sample) const;
    Pixel pixelAt(std::span<const std::uint8_t* const> planes, std::size_t x, Stretch& stretch) const;

    int m_bits;
    int m_format;
    int m_samplesPerPixel;
    bool m_planar;
    bool m_whiteIsZero;
    bool m_premultiplied = false;
    bool m_stretches = false;
    int m_declaredWhite;
    int m_usedSamples = 0;
    bool m_isReady = false; ///< The file's rows have the layout already.
    std::vector<Pixel> m_palette;
    SampleLayout m_layout;
};

} // namespace lloyd
