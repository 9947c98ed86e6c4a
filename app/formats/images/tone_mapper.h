#pragma once

#include "app/formats/images/color_coding.h"
#include "app/formats/images/sample_layout.h"

#include <cstdint>
#include <span>
#include <vector>

namespace lloyd {

/// Brings PQ and HLG samples into the range of an ordinary display. HDR's reference white of 203 cd/m² (ITU-R BT.2408)
/// is the display's white, and an image that goes beyond it has its highlights rolled off by the curve of BT.2390.
class ToneMapper {
public:
    /// `peak` is as in `ImageReading`.
    ToneMapper(const ColorCoding& coding, SampleLayout layout, double peak);

    /// The light of a pixel's brightest channel before tone mapping, as a multiple of reference white.
    float brightness(const std::uint8_t* pixel) const;

    /// Writes three linear 16-bit samples for each pixel, in the primaries of the coding.
    void map(const std::uint8_t* samples, std::span<std::uint16_t> linear) const;

private:
    std::array<float, 3> lightOf(const std::uint8_t* pixel) const;

    SampleLayout m_layout;
    bool m_hlg;
    float m_peak;
    std::vector<float> m_lights; ///< The linear light for each value of a sample.
    std::vector<float> m_gains;  ///< The gains for brightnesses from 0 to the peak, in equal steps.
};

} // namespace lloyd
