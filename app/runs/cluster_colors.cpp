#include "app/runs/cluster_colors.h"

#include "compute/image/color_point.h"

#include <QRgb>

#include <algorithm>
#include <array>
#include <cmath>

namespace lloyd {
namespace {

using Triple = std::array<float, 3>;

/// Ottosson's OKLab, from linear red, green and blue.
Triple okLab(float r, float g, float b) {
    const float l = std::cbrt(0.4122F * r + 0.5363F * g + 0.0514F * b);
    const float m = std::cbrt(0.2119F * r + 0.6807F * g + 0.1074F * b);
    const float s = std::cbrt(0.0883F * r + 0.2817F * g + 0.6300F * b);
    return {0.2105F * l + 0.7936F * m - 0.0041F * s, 1.9780F * l - 2.4286F * m + 0.4506F * s,
            0.0259F * l + 0.7828F * m - 0.8087F * s};
}

struct Candidate {
    explicit Candidate(Argb argb) : color(argb) {
        const auto linear = [&](int channel) { return std::pow(channelOf(color, channel) / 255.0F, 2.2F); };
        const float r = linear(0), g = linear(1), b = linear(2);
        // Dichromats' sight after Viénot, Brettel and Mollon (1999).
        const float protan = 0.1124F * r + 0.8876F * g, deutan = 0.2928F * r + 0.7072F * g;
        looks = {okLab(r, g, b), okLab(protan, protan, b + 0.0040F * (r - g)),
                 okLab(deutan, deutan, b - 0.0223F * (r - g))};
    }

    /// Whether the colour stands out from light and dark backgrounds, and from the grey of unlabelled points.
    bool usable() const {
        return looks[0][0] > 0.5F && looks[0][0] < 0.84F && std::hypot(looks[0][1], looks[0][2]) > 0.07F;
    }

    /// The squared distance in the sight that tells the two apart least. Normal sight is asked for a wider margin,
    /// since it has one more dimension to spend.
    float distanceTo(const Candidate& other) const {
        constexpr std::array weights{0.4F, 1.0F, 1.0F};
        float least = 1;
        for (std::size_t sight = 0; sight < looks.size(); ++sight) {
            float sum = 0;
            for (std::size_t j = 0; j < 3; ++j) {
                const float difference = looks[sight][j] - other.looks[sight][j];
                sum += difference * difference;
            }
            least = std::min(least, weights[sight] * sum);
        }
        return least;
    }

    Argb color;
    std::array<Triple, 3> looks{};
};

const std::vector<Candidate>& candidates() {
    static const std::vector<Candidate> all = [] {
        std::vector<Candidate> usable;
        constexpr int levels = 11;
        const auto level = [](int index) { return 20 + 22 * (index % levels); };
        for (int i = 0; i < levels * levels * levels; ++i)
            if (const Candidate each(qRgb(level(i), level(i / levels), level(i / levels / levels))); each.usable())
                usable.push_back(each);
        return usable;
    }();
    return all;
}

/// Lowers each candidate's clearance to its squared distance from `color`, times `weight`.
void keepAway(std::vector<float>& clearances, Argb color, float weight) {
    const Candidate other(color);
    for (std::size_t i = 0; const Candidate& each : candidates()) {
        clearances[i] = std::min(clearances[i], weight * each.distanceTo(other));
        ++i;
    }
}

std::vector<Argb> standardColors() {
    std::vector<Argb> colors = {0xff0072b2, 0xffe69f00, 0xff009e73, 0xffd55e00, 0xff56b4e9, 0xffcc79a7};
    ColorPicker picker;
    for (const Argb color : colors) picker.take(color);
    while (colors.size() < distinctColors) colors.push_back(picker.pick());
    return colors;
}

} // namespace

Argb clusterColor(int id) {
    static const std::vector<Argb> colors = standardColors();
    return id < 0 ? 0xff9a9da3 : colors[id % distinctColors];
}

Argb colorOfCluster(std::span<const Argb> planned, const ClusterStyles& styles, int id) {
    const auto found = styles.find(id);
    const Argb usual = id < 0 || planned.empty() ? clusterColor(id) : planned[id % planned.size()];
    return found == styles.end() ? usual : found->second.color.value_or(usual);
}

ColorPicker::ColorPicker() : m_clearances(candidates().size(), 1) {}

void ColorPicker::take(Argb color) {
    keepAway(m_clearances, color, 1);
}

Argb ColorPicker::pick(std::span<const Argb> neighbors) {
    std::vector<float> clearances = m_clearances;
    for (const Argb neighbor : neighbors) keepAway(clearances, neighbor, 0.25F);
    const Argb color = candidates()[std::ranges::max_element(clearances) - clearances.begin()].color;
    take(color);
    return color;
}

} // namespace lloyd
