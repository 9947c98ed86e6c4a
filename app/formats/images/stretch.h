#pragma once

#include "app/formats/images/histogram.h"
#include "app/formats/images/sample_layout.h"
#include "app/images/image_reading.h"

#include <QString>

#include <span>

namespace lloyd {

/// The numbers that a file's samples are stored as.
struct SampleType {
    double least = 0;        ///< The value whose share is 0, in the terms of `SampleRange`.
    double greatest = 65535; ///< The value whose share is 1.
    bool floating = false;
    double declaredWhite = 0; ///< The greatest value in use, where the file states one.

    double valueOf(double share) const {
        const double value = least + share * (greatest - least);
        return floating ? value : std::round(value);
    }
    double shareOf(double value) const { return (value - least) / (greatest - least); }
};

/// Stretches the samples of a grey or RGB image to a `SampleRange`. Where none is given it leaves them as they are, and
/// surveys them to choose one: instruments store 12 bits in 16, or floats from 0 to 255, and do not say so.
class Stretch {
public:
    Stretch(SampleType type, std::optional<SampleRange> range) : m_type(type), m_range(range) {}

    /// Takes a pixel's colours and its alpha, which is 1 if it has none, as shares. Changes them in place.
    void apply(std::span<double> colors, double& alpha);

    /// Stretches or surveys a run of 16-bit pixels.
    void apply(std::span<std::uint16_t> samples, SampleLayout layout);

    /// Returns the range that was given, or the one that suits the samples seen. `linear` says that the file's profile
    /// shows small samples far brighter than sRGB would.
    SampleRange range(bool linear) const;

    /// Whether a sample was NaN, or lay beyond black or white.
    bool clipped() const { return m_clipped; }

    /// Returns a sentence for the user on what was taken as black and white.
    QString noteOn(const SampleRange& range) const;

private:
    SampleType m_type;
    std::optional<SampleRange> m_range;
    Histogram m_colors; ///< The colour samples of the pixels that are not clear.
    double m_mostAlpha = 0;
    bool m_widened = true; ///< Every value is a multiple of 257, as when 8 bits are saved as 16.
    bool m_clipped = false;
    bool m_grey = true;
};

} // namespace lloyd
