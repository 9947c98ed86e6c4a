#pragma once

#include "app/io/image/sample_layout.h"
#include "compute/image/pixels.h"

#include <QByteArray>

#include <memory>
#include <vector>

namespace lloyd {

/// Turns a file's samples into 8-bit sRGB, through its ICC profile if it has one. Samples of 16 bits go through the
/// profile before they are rounded.
class ColorConverter {
public:
    /// With an empty `profile`, grey and RGB are taken as sRGB, and CMYK as (1 - C)(1 - K). Lab needs none.
    ColorConverter(SampleLayout layout, const QByteArray& profile);

    /// True if there was a profile, and it is damaged or is for another colour model.
    bool ignoresProfile() const { return m_ignoresProfile; }

    /// Fills `pixels`, with 0 where alpha is 0. Safe on many threads at once.
    void convert(const std::uint8_t* samples, std::span<Argb> pixels) const;

private:
    SampleLayout m_layout;
    std::shared_ptr<void> m_transform; ///< Little CMS's, for every model but grey.
    std::vector<Argb> m_greys;         ///< The colour of every grey level, in place of a transform.
    bool m_ignoresProfile = false;
};

} // namespace lloyd
