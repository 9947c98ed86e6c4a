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

    void keepAwayFrom(const Candidate& other) {
        for (std::size_t sight = 0; sight < looks.size(); ++sight) {
            float sum = 0;
            for (std::size_t j = 0; j < 3; ++j) {
                const float difference = looks[sight][j] - other.looks[sight][j];
                sum += difference * difference;
            }
            clearance = std::min(clearance, sum);
        }
    }

    Argb color;
    std::array<Triple, 3> looks{};
    float clearance = 1; ///< The least squared distance to a chosen colour, in any sight.
};

std::vector<Argb> chooseColors() {
    std::vector<Candidate> candidates;
    constexpr int levels = 11;
    const auto level = [](int index) { return 20 + 22 * (index % levels); };
    for (int i = 0; i < levels * levels * levels; ++i)
        if (const Candidate each(qRgb(level(i), level(i / levels), level(i / levels / levels))); each.usable())
            candidates.push_back(each);

    std::vector<Argb> colors = {0xff0072b2, 0xffe69f00, 0xff009e73, 0xffd55e00, 0xff56b4e9, 0xffcc79a7};
    for (std::size_t taken = 0; colors.size() < 256; ++taken) {
        const Candidate chosen(colors[taken]);
        for (Candidate& each : candidates) each.keepAwayFrom(chosen);
        if (taken + 1 == colors.size()) colors.push_back(std::ranges::max(candidates, {}, &Candidate::clearance).color);
    }
    return colors;
}

} // namespace

Argb clusterColor(int id) {
    static const std::vector<Argb> colors = chooseColors();
    return id < 0 ? 0xff9a9da3 : colors[id % colors.size()];
}

Argb colorOfCluster(const ClusterStyles& styles, int id) {
    const auto found = styles.find(id);
    return (found == styles.end() ? std::nullopt : found->second.color).value_or(clusterColor(id));
}

} // namespace lloyd
