#pragma once

#include "compute/core/labels.h"
#include "compute/image/color_point.h"

// Adaptive error diffusion, for one pixel. It has Floyd and Steinberg's weights, but a pixel gathers its neighbours'
// errors in a fixed order, so the bits do not depend on the order in which the pixels are visited.
//
// The constants trade the error that is left after blurring against the noise and the size of the file. They are part
// of what a scene means, so changing one changes the pixels of stored scenes.

namespace lloyd {

/// A colour's point or a difference of two, aligned so that a GPU loads it at once.
struct alignas(16) ColorVector {
    float at[4];

    LLOYD_PORTABLE ColorVector operator+(ColorVector other) const {
        return {{at[0] + other.at[0], at[1] + other.at[1], at[2] + other.at[2], at[3] + other.at[3]}};
    }
    LLOYD_PORTABLE ColorVector operator-(ColorVector other) const {
        return {{at[0] - other.at[0], at[1] - other.at[1], at[2] - other.at[2], at[3] - other.at[3]}};
    }
    LLOYD_PORTABLE ColorVector operator*(float factor) const {
        return {{at[0] * factor, at[1] * factor, at[2] * factor, at[3] * factor}};
    }
    LLOYD_PORTABLE float squaredLength() const {
        return (at[0] * at[0] + at[1] * at[1]) + (at[2] * at[2] + at[3] * at[3]);
    }
};

/// Returns `pointOf(color, space)`, but with plain alpha from 0 to 255 in the last place.
LLOYD_PORTABLE inline ColorVector vectorOf(Argb color, ColorSpace space) {
    if (space == ColorSpace::Srgb && alphaOf(color) == 255)
        return {{static_cast<float>(channelOf(color, 0)), static_cast<float>(channelOf(color, 1)),
                 static_cast<float>(channelOf(color, 2)), 255}};
    const ColorPoint point = pointOf(color, space);
    return {{point.at[0], point.at[1], point.at[2], static_cast<float>(alphaOf(color))}};
}

/// Returns the error of showing `shown` for `wanted`, as it counts in a mix. The eye averages light and not levels, so
/// a mix looks brighter than its mean level. This takes off the second-order term of the curve from levels to light.
LLOYD_PORTABLE inline ColorVector mixingError(ColorVector wanted, ColorVector shown, ColorSpace space) {
    const ColorVector error = wanted - shown;
    const float lift = 20 + (255 - wanted.at[3]) / 2; // A translucent colour is taken to lie over a middle grey.
    const auto inLight = [&](int j) { return error.at[j] - 0.6F * error.at[j] * error.at[j] / (wanted.at[j] + lift); };
    if (space == ColorSpace::Srgb) return {{inLight(0), inLight(1), inLight(2), error.at[3]}};
    return {{inLight(0), error.at[1], error.at[2], error.at[3]}};
}

struct DiffusionEntry {
    ColorVector point;
    Argb color;
    float squaredSpacing; ///< To its third nearest partner, or its last. It is 0 for an entry without partners.
};

/// A nearby entry that may stand in for another one. An opaque entry has only opaque partners, and the clear one has
/// none. A translucent entry has partners of every kind, so that a shadow fades out to clear without a rim.
struct alignas(8) DiffusionPartner {
    static constexpr std::size_t perEntry = 32;

    float squaredDistance; ///< Infinite for the padding at the end of a list.
    int entry;
};

/// Settles the pixels of an image, whose arrays are all on the host or all on the device.
struct DiffusionRule {
    const Argb* pixels;
    std::size_t width, height;
    LabelsView labels; ///< A pixel has its nearest entry until it is settled.
    ColorSpace space;
    float strength;
    const DiffusionEntry* entries = nullptr;
    const DiffusionPartner* partners = nullptr; ///< `perEntry` for each entry, nearest first.
    /// `errorCount()` zeros at first. Two rows are enough in any order of work, since a pixel depends on all those that
    /// read the error two rows above it.
    ColorVector* errors = nullptr;

    /// Each of the two rows has a cell at either end that stays 0.
    LLOYD_PORTABLE std::size_t errorCount() const { return 2 * (width + 2); }

    /// Call it after the pixel to the left and the three above are settled.
    LLOYD_PORTABLE void settle(std::size_t x, std::size_t y) const {
        const std::size_t index = y * width + x;
        ColorVector* here = errors + y % 2 * (width + 2) + x + 1;
        const ColorVector* above = errors + (y + 1) % 2 * (width + 2) + x + 1;
        const Argb color = visibleColor(pixels[index]);
        const int nearest = labels[index];
        const DiffusionEntry entry = entries[nearest];
        if (color == entry.color || kindOf(color) != kindOf(entry.color) || entry.squaredSpacing == 0) {
            *here = {};
            return;
        }

        // Bands show where the image changes slowly for the palette's spacing. Texture hides them, so there the carried
        // error fades sooner and counts for less. On a hard edge it is dropped, or it would leave a halo.
        const float contrast = sqrtf(squaredContrastAt(x, y));
        const float texture = atMostOne(5 * contrast / sqrtf(entry.squaredSpacing));
        const float offEdge = 1 - atMostOne(contrast > 60 ? contrast / 60 - 1 : 0);
        const float kept = (0.94F - 0.09F * texture) * offEdge * strength, pull = 0.85F - 0.3F * texture;

        ColorVector carried = (here[-1] * 7 + above[1] * 3 + above[0] * 5 + above[-1]) * (kept / 16);
        if (kindOf(color) == AlphaKind::Opaque) carried.at[3] = 0;

        // Where no mix of nearby entries reaches a colour, its error would grow until it drew specks of a distant one.
        const ColorVector own = vectorOf(color, space);
        const float bySpacing = 0.36F * entry.squaredSpacing, byError = 6 * (own - entry.point).squaredLength();
        const float limit = bySpacing > byError ? bySpacing : byError, length = carried.squaredLength();
        if (length > limit) carried = carried * sqrtf(limit / length);

        const int chosen = nearestPartner(own + carried * pull, nearest);
        labels.set(index, chosen);
        *here = (carried + mixingError(own, entries[chosen].point, space)) * offEdge;
    }

private:
    LLOYD_PORTABLE static float atMostOne(float value) { return value < 1 ? value : 1; }

    /// Returns the mean squared difference from a pixel to its four neighbours, in sRGB levels.
    LLOYD_PORTABLE float squaredContrastAt(std::size_t x, std::size_t y) const {
        const Argb* pixel = pixels + y * width + x;
        const Argb around[] = {*(x > 0 ? pixel - 1 : pixel), *(x + 1 < width ? pixel + 1 : pixel),
                               *(y > 0 ? pixel - width : pixel), *(y + 1 < height ? pixel + width : pixel)};
        const auto squaredGap = [](unsigned a, unsigned b) { return (a - b) * (a - b); };
        unsigned inColor = 0, inAlpha = 0;
        for (const Argb other : around) {
            for (int j = 0; j < 3; ++j) inColor += squaredGap(channelOf(*pixel, j), channelOf(other, j));
            inAlpha += squaredGap(alphaOf(*pixel), alphaOf(other));
        }
        const float opacity = static_cast<float>(alphaOf(*pixel)) / 255;
        return (static_cast<float>(inColor) * opacity * opacity + static_cast<float>(inAlpha)) / 4;
    }

    /// Returns whichever of `entry` and its partners is nearest to `target`.
    LLOYD_PORTABLE int nearestPartner(ColorVector target, int entry) const {
        const DiffusionPartner* list = partners + static_cast<std::size_t>(entry) * DiffusionPartner::perEntry;
        float least = (target - entries[entry].point).squaredLength();
        // By the triangle inequality, a partner that is over twice as far from the entry as the target cannot win.
        const float reach = 4 * least;
        for (std::size_t i = 0; i < DiffusionPartner::perEntry; ++i) {
            const DiffusionPartner partner = list[i];
            if (partner.squaredDistance >= reach) break;
            const float distance = (target - entries[partner.entry].point).squaredLength();
            entry = distance < least ? partner.entry : entry;
            least = distance < least ? distance : least;
        }
        return entry;
    }
};

} // namespace lloyd
