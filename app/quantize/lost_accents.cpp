#include "app/quantize/lost_accents.h"

#include "app/quantize/palette_space.h"
#include "app/quantize/patches.h"

#include <algorithm>

namespace lloyd {
namespace {

// Colours are judged in CIELAB, whichever space is clustered.
constexpr float leastChroma = 25;

/// The thresholds for a colour that is alone in the image, and for one that shades into many others.
constexpr float lowestThreshold = 25, highestThreshold = 65;

/// Returns CIELAB with the lightness halved, since a patch that only gets darker has kept its colour.
Triple placeOf(Argb color) {
    const Triple lab =
        labOf({lightOf(channelOf(color, 0)), lightOf(channelOf(color, 1)), lightOf(channelOf(color, 2))});
    return {lab.x / 2, lab.y, lab.z};
}

float distance(Triple first, Triple second) {
    const Triple gap{first.x - second.x, first.y - second.y, first.z - second.z};
    return std::sqrt(gap.dot(gap));
}

float distance(Argb first, Argb second) {
    return distance(placeOf(first), placeOf(second));
}

float chromaOf(Argb color) {
    const Triple place = placeOf(color);
    return distance(place, {place.x, 0, 0});
}

/// Returns the distance that three quarters of a patch's surroundings keep from it. It is small within a gradient.
float contrastOf(const Patch& patch) {
    std::vector<float> distances;
    distances.reserve(patch.surroundings.size());
    for (const Argb color : patch.surroundings) distances.push_back(distance(color, patch.color));
    std::ranges::sort(distances);
    return distances.empty() ? 0 : distances[distances.size() / 4];
}

/// Says how far colours lie from their entries.
class PaletteErrors {
public:
    PaletteErrors(std::span<const Argb> palette, ColorSpace space, Pacer& pacer)
        : m_palette(palette),
          m_space(space),
          m_entries(palette, space, pacer),
          m_opaque(static_cast<int>(std::ranges::max_element(palette, {}, alphaOf) - palette.begin())) {}

    float of(Argb color) const {
        return distance(color, m_palette[m_entries.nearest(pointOf(color, m_space), m_opaque)]);
    }

private:
    std::span<const Argb> m_palette;
    ColorSpace m_space;
    PaletteSpace m_entries;
    int m_opaque;
};

/// Gives each colour its threshold, from how the image's pixels lie around it.
class Thresholds {
public:
    Thresholds(Pixels pixels, Pacer& pacer) {
        for (const auto& [color, count] : coarseHistogram(pixels, pacer)) m_cells.emplace_back(placeOf(color), count);
    }

    float of(Argb color) const {
        constexpr float crowded = 0.3F, alone = 0.8F;
        // The tighter test finds a flat colour that lies close to a large object's. It is easier to pass, so it counts
        // less.
        const float share = std::max(shareWithin(10, placeOf(color)), shareWithin(7, placeOf(color)) - 0.2F);
        return std::lerp(highestThreshold, lowestThreshold,
                         std::clamp((share - crowded) / (alone - crowded), 0.0F, 1.0F));
    }

private:
    /// Of the pixels within twice the radius, an eighth are within the radius in an even cloud, and all if the colour
    /// is alone.
    float shareWithin(float radius, Triple place) const {
        std::size_t inner = 0, outer = 0;
        for (const auto& [cell, pixels] : m_cells) {
            const float gap = distance(cell, place);
            if (gap < radius) inner += pixels;
            if (gap < 2 * radius) outer += pixels;
        }
        return static_cast<float>(inner) / static_cast<float>(std::max<std::size_t>(outer, 1));
    }

    std::vector<std::pair<Triple, std::size_t>> m_cells;
};

} // namespace

bool isVivid(Argb color) {
    return alphaOf(color) == 255 && chromaOf(color) >= leastChroma;
}

bool lookUnlike(Argb first, Argb second) {
    return distance(first, second) >= lowestThreshold;
}

std::vector<Accent> findAccents(const LoadedImage& image, std::span<const Argb> palette, ColorSpace space,
                                Pacer& pacer) {
    std::optional<PaletteErrors> errors;
    if (!palette.empty()) errors.emplace(palette, space, pacer);
    const auto errorOf = [&](Argb color) { return errors ? errors->of(color) : INFINITY; };
    const auto mayBeLost = [&](Argb color) {
        constexpr float slack = 6; // The colour stands for a whole cell.
        return chromaOf(color) > leastChroma - slack && errorOf(color) > lowestThreshold - slack;
    };
    std::optional<Thresholds> thresholds;
    std::vector<Accent> accents;
    for (const Patch& patch : findPatches(image, mayBeLost, pacer)) {
        pacer.poll();
        if (!isVivid(patch.color) || errorOf(patch.color) < lowestThreshold) continue;
        const float contrast = contrastOf(patch);
        if (contrast < lowestThreshold) continue;
        if (!thresholds) thresholds.emplace(image.pixels(), pacer);
        if (const float threshold = thresholds->of(patch.color); contrast >= threshold)
            accents.push_back({patch.color, patch.area, contrast, threshold});
    }
    return accents;
}

std::optional<Argb> LostAccents::takePlainest(std::span<const Argb> palette) {
    if (m_accents.empty()) return std::nullopt;
    const PaletteErrors errors(palette, m_space, m_pacer);
    const auto excess = [&](const Accent& accent) {
        return std::min(accent.contrast, errors.of(accent.color)) - accent.threshold;
    };
    const Accent plainest = std::ranges::max(m_accents, {}, excess);
    if (excess(plainest) < 0) return std::nullopt;

    // The largest patch of about that colour stands for them all.
    const auto isAlike = [&](const Accent& other) {
        return distance(other.color, plainest.color) < lowestThreshold / 2;
    };
    const Argb color =
        std::ranges::max(m_accents, {}, [&](const Accent& other) { return isAlike(other) ? other.area : 0; }).color;
    std::erase_if(m_accents, isAlike);
    // The next entry is harder to win, or the halo of a light would get one too.
    for (Accent& accent : m_accents) accent.threshold += 0.6F * (accent.threshold - lowestThreshold);
    return color;
}

} // namespace lloyd
