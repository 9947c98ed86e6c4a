#include "app/quantize/dither.h"

#include "app/quantize/palette_space.h"
#include "compute/core/parallel.h"
#include "compute/dither/diffusion.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace lloyd {
namespace {

/// The threshold, between 0 and 1, of an 8 x 8 Bayer matrix.
float bayerThreshold(std::size_t x, std::size_t y) {
    std::size_t rank = 0;
    for (int bit = 0; bit < 3; ++bit) rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return (static_cast<float>(rank) + 0.5F) / 64;
}

class Ditherer {
public:
    Ditherer(IndexedImage& image, Pixels original, ColorSpace space, float strength, Pacer& pacer)
        : m_palette(image.palette),
          m_labels(image.labels.view()),
          m_width(image.size.width()),
          m_height(image.size.height()),
          m_original(original),
          m_space(space),
          m_strength(strength),
          m_entries(image.palette, space, pacer),
          m_pacer(pacer) {}

    /// Floyd-Steinberg, with every other row from right to left so that the error does not drift to one side. Each
    /// pixel then depends on the one before it, so this cannot be shared among threads.
    void diffuse() {
        // A spare cell at each end takes what falls off the image.
        std::vector<ColorPoint> thisRow(m_width + 2), nextRow(m_width + 2);
        const std::size_t rowsPerPoll = divideUp(1 << 16, m_width);
        for (std::size_t y = 0; y < m_height; ++y) {
            if (y % rowsPerPoll == 0) m_pacer.poll();
            const int ahead = y % 2 == 0 ? 1 : -1;
            for (std::size_t step = 0; step < m_width; ++step) {
                const std::size_t x = ahead > 0 ? step : m_width - 1 - step;
                ColorPoint* here = &thisRow[x + 1];
                ColorPoint* below = &nextRow[x + 1];
                const ColorPoint share = settle(y * m_width + x, *here) * (m_strength / 16);
                here[ahead] = here[ahead] + share * 7;
                below[-ahead] = below[-ahead] + share * 3;
                below[0] = below[0] + share * 5;
                below[ahead] = below[ahead] + share;
            }
            thisRow.swap(nextRow);
            std::ranges::fill(nextRow, ColorPoint{});
        }
    }

    /// Ordered dithering, in which each pixel depends only on its own colour and position.
    void order() {
        parallelFor(m_original.size(), 4096, m_pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                if (isSettled(i)) continue;
                const Mix mix = bestMix(pointOf(m_original[i], m_space), m_labels[i]);
                if (mix.share * m_strength > bayerThreshold(i % m_width, i / m_width)) m_labels.set(i, mix.partner);
            }
        });
    }

private:
    struct Mix {
        int partner;
        float share; ///< The partner's share of the mix.
    };

    bool isSettled(std::size_t index) const {
        const Argb color = visibleColor(m_original[index]), entry = m_palette[m_labels[index]];
        return color == entry || kindOf(color) != kindOf(entry);
    }

    /// Gives a pixel the entry nearest to its colour plus `carried`, and returns the error that is left.
    ColorPoint settle(std::size_t index, ColorPoint carried) {
        if (isSettled(index)) return {};
        const int nearest = m_labels[index];
        const auto neighbors = m_entries.neighbors(nearest);
        if (neighbors.empty()) return {};
        const ColorPoint own = pointOf(m_original[index], m_space);
        if (kindOf(m_original[index]) == AlphaKind::Opaque) carried.at[3] = 0;

        // Where no mix of entries reaches a colour, its error would grow without bound and smear into other areas. So
        // it is limited to the palette's local spacing, or a few times the pixel's own error.
        const float limit = std::max(neighbors[std::min<std::size_t>(3, neighbors.size() - 1)].squaredDistance,
                                     16 * squaredLength(own - m_entries.point(nearest)));
        if (const float length = squaredLength(carried); length > limit) carried = carried * std::sqrt(limit / length);

        const int chosen = m_entries.nearest(own + carried, nearest);
        m_labels.set(index, chosen);
        return own + carried - m_entries.point(chosen);
    }

    /// The neighbour of `nearest` that, mixed with it, comes closest to `own` without much visible contrast.
    Mix bestMix(ColorPoint own, int nearest) const {
        constexpr int candidates = 16;
        constexpr float contrastCost = 0.06F;
        const ColorPoint error = own - m_entries.point(nearest);
        Mix best{nearest, 0};
        float greatestGain = 0;
        for (const auto& [length, entry] : m_entries.neighbors(nearest) | std::views::take(candidates)) {
            const float share = std::max(0.0F, dot(error, m_entries.point(entry) - m_entries.point(nearest)) / length);
            if (const float gain = share * (share - contrastCost * (1 - share)) * length; gain > greatestGain) {
                greatestGain = gain;
                best = {entry, share};
            }
        }
        return best;
    }

    std::span<const Argb> m_palette;
    LabelsView m_labels;
    std::size_t m_width, m_height;
    Pixels m_original;
    ColorSpace m_space;
    float m_strength;
    PaletteSpace m_entries;
    Pacer& m_pacer;
};

/// The index and label of each entry's first pixel.
std::vector<std::pair<std::size_t, int>> firstPixels(const IndexedImage& image) {
    std::vector<std::pair<std::size_t, int>> firsts;
    std::vector<char> seen(image.palette.size());
    const LabelsView labels = image.labels.view();
    for (std::size_t i = 0, count = image.labels.size(); i < count && firsts.size() < seen.size(); ++i)
        if (!std::exchange(seen[labels[i]], true)) firsts.emplace_back(i, labels[i]);
    return firsts;
}

} // namespace

void dither(IndexedImage& image, Pixels original, ColorSpace space, Dither method, double strength, Backend& backend,
            Pacer& pacer) {
    if (method == Dither::None || strength <= 0) return;
    const auto firsts = firstPixels(image);
    const auto share = static_cast<float>(std::min(strength, 1.0));
    if (method == Dither::Auto)
        Diffusion(image.palette, space, share, pacer)
            .apply(backend, original, image.size.width(), image.labels.view(), pacer);
    else if (method == Dither::Ordered)
        Ditherer(image, original, space, share, pacer).order();
    else
        Ditherer(image, original, space, share, pacer).diffuse();
    if (firstPixels(image).size() >= firsts.size()) return;
    // An entry has lost all its pixels, so each entry gets its first pixel back.
    for (const auto& [index, label] : firsts) image.labels.view().set(index, label);
}

} // namespace lloyd
