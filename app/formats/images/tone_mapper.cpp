#include "app/formats/images/tone_mapper.h"

#include "app/formats/images/row_samples.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

constexpr double referenceWhite = 203; // In cd/m², as are the next two.
constexpr double pqWhite = 10'000;
constexpr double hlgWhite = 1000;
constexpr int gainSteps = 1 << 14;

/// Leaves light alone up to a knee, and from there follows a cubic in PQ's signal that levels out at 1 for `peak`.
double rolledOff(double light, double peak) {
    const auto signalOf = [](double relative) { return pqSignal(relative * referenceWhite / pqWhite); };
    const double top = signalOf(peak), white = signalOf(1);
    const double knee = 1.5 * white - 0.5 * top;
    if (peak <= 1 || signalOf(light) <= knee) return light;
    const double left = (top - signalOf(light)) / (top - knee);
    return pqLight(white - (white - knee) * left * left * left) * pqWhite / referenceWhite;
}

} // namespace

ToneMapper::ToneMapper(const ColorCoding& coding, SampleLayout layout, double peak)
    : m_layout(layout),
      m_hlg(coding.curve == ColorCoding::Curve::Hlg),
      m_peak(static_cast<float>(peak)),
      m_lights(layout.wide ? 65536 : 256),
      m_gains(gainSteps + 1, 1) {
    const auto full = static_cast<double>(m_lights.size() - 1);
    for (std::size_t i = 0; i < m_lights.size(); ++i)
        m_lights[i] = static_cast<float>(coding.lightOf(static_cast<double>(i) / full, layout.wide));
    for (int i = 1; i <= gainSteps; ++i) {
        const double light = peak * i / gainSteps;
        m_gains[i] = static_cast<float>(rolledOff(light, peak) / light);
    }
}

std::array<float, 3> ToneMapper::lightOf(const std::uint8_t* pixel) const {
    std::array<float, 3> light{};
    for (int c = 0; c < 3; ++c) {
        const int channel = m_layout.model == ColorModel::Grey ? 0 : c;
        light[c] = m_lights[m_layout.wide ? nativeAt<std::uint16_t>(pixel, channel) : pixel[channel]];
    }
    // An HLG display raises the scene's luminance to the power 1.2.
    const double white =
        m_hlg ? hlgWhite * std::pow(0.2627F * light[0] + 0.678F * light[1] + 0.0593F * light[2], 0.2F) : pqWhite;
    for (float& value : light) value *= static_cast<float>(white / referenceWhite);
    return light;
}

float ToneMapper::brightness(const std::uint8_t* pixel) const {
    return std::ranges::max(lightOf(pixel));
}

void ToneMapper::map(const std::uint8_t* samples, std::span<std::uint16_t> linear) const {
    for (std::size_t i = 0; i < linear.size(); i += 3, samples += m_layout.bytesPerPixel()) {
        const std::array light = lightOf(samples);
        // One gain for all three channels keeps the hue.
        const float most = std::ranges::max(light);
        const float gain = most >= m_peak ? 1 / most : m_gains[std::lrint(most / m_peak * gainSteps)];
        for (int c = 0; c < 3; ++c) linear[i + c] = toWideSample(light[c] * gain);
    }
}

} // namespace lloyd
