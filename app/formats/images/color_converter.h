#pragma once

#include "app/formats/images/tone_mapper.h"
#include "app/images/gamut.h"
#include "app/images/image_reading.h"
#include "compute/core/pixels.h"

#include <QByteArray>

#include <memory>
#include <vector>

namespace lloyd {

/// The colour information in a file. The first member that is present and suits the samples applies.
struct ColorDescription {
    std::optional<ColorCoding> overriding = {}; ///< From PNG's cICP.
    QByteArray profile = {};                    ///< ICC.
    std::optional<ColorCoding> fallback = {};   ///< From PNG's sRGB, cHRM and gAMA, or from EXIF.
};

/// Turns a file's samples into 8-bit pixels of `gamut`, through Little CMS if the file describes its colours. Samples
/// of 16 bits are converted before they are rounded.
class ColorConverter {
public:
    /// With no description, grey and RGB are taken as sRGB, and CMYK as (1 - C)(1 - K). Lab needs none.
    ColorConverter(SampleLayout layout, const ColorDescription& colors, const ImageReading& reading);

    /// Returns sRGB, unless the samples are in a wider space and the reading allows that to be kept.
    const Gamut& gamut() const { return m_gamut; }

    /// Whether `gamut` has the file's own ICC profile.
    bool keepsOwnProfile() const { return m_keepsOwnProfile; }

    /// Returns false if the samples are in `gamut` already.
    bool changesColors() const { return m_transform || !m_greys.empty() || m_layout.model == ColorModel::Cmyk; }

    /// Returns null unless the samples are PQ or HLG.
    const ToneMapper* toneMapper() const { return m_toneMapper ? &*m_toneMapper : nullptr; }

    /// True if there was a profile, and it is damaged or is for another colour model.
    bool ignoresProfile() const { return m_ignoresProfile; }

    /// Fills `pixels`, with 0 where alpha is 0. Many threads may call it at once.
    void convert(const std::uint8_t* samples, std::span<Argb> pixels) const;

private:
    /// Chooses `m_gamut` for samples under `profile`. Returns whether that is wide and they are in it already.
    ///@{
    bool keepGamutOf(const std::shared_ptr<void>& profile, const QByteArray& icc);
    bool keepGamutOf(const std::shared_ptr<void>& profile, const ColorCoding& coding);
    ///@}

    /// Returns whether the description suits the samples.
    bool useProfile(const std::shared_ptr<void>& profile);
    void useCoding(const ColorCoding& coding, double peak);

    SampleLayout m_layout;
    bool m_mayKeepGamut;
    bool m_keepsOwnProfile = false;
    Gamut m_gamut;
    std::shared_ptr<void> m_transform;      ///< Little CMS's transform, for every model but grey.
    std::vector<Argb> m_greys;              ///< The colour of every grey level, in place of a transform.
    std::optional<ToneMapper> m_toneMapper; ///< It is applied before the transform.
    bool m_ignoresProfile = false;
};

} // namespace lloyd
