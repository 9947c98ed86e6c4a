#include "app/quantize/dither_fit.h"

#include "app/quantize/palette_space.h"
#include "app/quantize/pixel_sample.h"
#include "compute/core/parallel.h"
#include "compute/dither/diffusion.h"
#include "compute/methods/kmeans/quantize.h"

#include <algorithm>
#include <utility>

namespace lloyd {
namespace {

constexpr std::size_t sampleSize = 1 << 18;
constexpr std::size_t stripPixels = 8 * patchWidth * patchHeight; ///< A thread dithers this many as one image.
constexpr int mostRounds = 12;

/// Later rounds gain little and add noise. So the fit ends before it raises the plain squared error of the dithered
/// sample by 0.77 dB, if it has lowered the blurred one by 1.6 dB by then.
constexpr float mostPlainGrowth = 1.194F;
constexpr float enoughGain = 1.445F;

/// The weight of the plain error beside the blurred one. Less gives a more vivid palette, and more noise.
constexpr float plainWeight = 0.13F;

/// An entry moves by this many times the mean error of its pixels. From 2 on, the rounds could diverge.
constexpr float stepSize = 1.6F;

/// What the pixels of one entry ask of it.
struct Pull {
    ColorVector error = {};
    float pixels = 0;
    float plainSquares = 0, blurredSquares = 0; ///< The sums of their squared errors.

    Pull& operator+=(const Pull& other) {
        return *this = {error + other.error, pixels + other.pixels, plainSquares + other.plainSquares,
                        blurredSquares + other.blurredSquares};
    }
};

/// Blurs a strip along one axis, on which neighbours are `stride` apart, and takes what lies outside as 0. The
/// triangle's σ is 2, which is that of the eye's blur applied twice, as the gradient of the blurred error needs.
std::vector<ColorVector> blurred(const std::vector<ColorVector>& strip, std::size_t stride, std::size_t lineLength) {
    constexpr std::size_t reach = 5;
    std::vector<ColorVector> result(strip.size());
    for (std::size_t line = 0; line < strip.size(); line += lineLength) {
        for (std::size_t gap = 0; gap < reach; ++gap) {
            const float weight = static_cast<float>(reach - gap) / (reach * reach * (gap == 0 ? 2 : 1));
            const std::size_t offset = gap * stride;
            for (std::size_t i = line + offset; i < line + lineLength; ++i)
                result[i] = result[i] + strip[i - offset] * weight;
            for (std::size_t i = line + offset; i < line + lineLength; ++i)
                result[i - offset] = result[i - offset] + strip[i] * weight;
        }
    }
    return result;
}

class DitherFit {
public:
    DitherFit(std::vector<Argb> sample, ColorSpace space, double strength, Pacer& pacer)
        : m_sample(std::move(sample)),
          m_nearest(m_sample.size()),
          m_space(space),
          m_strength(strength),
          m_pacer(pacer) {
        for (const Argb pixel : m_sample) {
            m_points.push_back(pointOf(pixel, space));
            m_vectors.push_back(vectorOf(pixel, space));
        }
    }

    /// Dithers the sample, and returns the pull on each entry.
    std::vector<Pull> pullsOn(std::span<const Argb> palette) {
        std::vector<ColorPoint> points;
        for (const Argb color : palette) points.push_back(pointOf(color, m_space));
        const PaletteSpace entries(points, m_pacer);
        const Diffusion diffusion(palette, m_space, m_strength, m_pacer);
        std::vector<std::vector<Pull>> ofStrips(divideUp(m_sample.size(), stripPixels));
        parallelFor(m_sample.size(), stripPixels, m_pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                const int guess = m_mapped || i == begin ? m_nearest[i] : m_nearest[i - 1];
                m_nearest[i] = static_cast<std::uint8_t>(entries.nearest(m_points[i], guess));
            }
            std::vector<std::uint8_t> labels(m_nearest.data() + begin, m_nearest.data() + end);
            diffusion.applySerially(Pixels(m_sample).subspan(begin, end - begin), patchWidth, {labels.data()});
            ofStrips[begin / stripPixels] = pullsOfStrip(begin, labels, palette);
        });
        m_mapped = true;

        // The strips are added in order, so that the threads have no effect on the rounding.
        std::vector<Pull> pulls(palette.size());
        for (const std::vector<Pull>& strip : ofStrips)
            for (std::size_t entry = 0; entry < pulls.size(); ++entry) pulls[entry] += strip[entry];
        return pulls;
    }

private:
    std::vector<Pull> pullsOfStrip(std::size_t first, std::span<const std::uint8_t> labels,
                                   std::span<const Argb> palette) const {
        std::vector<Pull> pulls(palette.size());
        std::vector<ColorVector> errors(labels.size()), entries;
        for (const Argb color : palette) entries.push_back(vectorOf(color, m_space));
        const auto hasItsKind = [&](std::size_t i) {
            return kindOf(m_sample[first + i]) == kindOf(palette[m_nearest[first + i]]);
        };
        for (std::size_t i = 0; i < labels.size(); ++i) {
            if (!hasItsKind(i)) continue;
            const ColorVector wanted = m_vectors[first + i], shown = entries[labels[i]];
            // Allowing for light in the colour but not in alpha would darken a translucent entry, and leave a fringe.
            errors[i] =
                kindOf(m_sample[first + i]) == AlphaKind::Opaque ? mixingError(wanted, shown, m_space) : wanted - shown;
            pulls[labels[i]] += {(wanted - shown) * plainWeight, 1, (wanted - shown).squaredLength()};
        }
        const std::vector<ColorVector> smooth = blurred(blurred(errors, 1, patchWidth), patchWidth, errors.size());
        for (std::size_t i = 0; i < labels.size(); ++i) {
            if (!hasItsKind(i)) continue;
            // An error times its twice blurred value sums to the square of the once blurred one.
            const float square =
                ((errors[i] + smooth[i]).squaredLength() - (errors[i] - smooth[i]).squaredLength()) / 4;
            pulls[labels[i]] += {.error = smooth[i], .blurredSquares = square};
        }
        return pulls;
    }

    std::vector<Argb> m_sample;
    std::vector<ColorPoint> m_points;   ///< For finding the nearest entries, as the engine does.
    std::vector<ColorVector> m_vectors; ///< For measuring errors, as the diffusion does.
    std::vector<std::uint8_t> m_nearest;
    bool m_mapped = false; ///< Whether `m_nearest` holds the entries of an earlier round.
    ColorSpace m_space;
    double m_strength;
    Pacer& m_pacer;
};

/// Moves an entry, and returns its new colour. `remainder` keeps what rounding leaves, so that small steps add up.
Argb moved(Argb color, const Pull& pull, ColorVector& remainder, ColorSpace space) {
    // The extra pixels hold back an entry of which the sample has seen little.
    const ColorVector step = pull.error * (stepSize / (1 + plainWeight) / (pull.pixels + 16));
    ColorVector wanted = vectorOf(color, space) + remainder + step;
    wanted.at[3] = kindOf(color) == AlphaKind::Opaque ? 255 : std::clamp(wanted.at[3], 1.0F, 254.0F);
    const Argb result = colorAt(wanted.at, 4, space);
    remainder = wanted - vectorOf(result, space);
    for (float& value : remainder.at) value = std::clamp(value, -1.0F, 1.0F);
    return result;
}

} // namespace

bool fitsForDithering(const PointsInfo& colors, const PaletteSettings& settings) {
    return settings.ditherFit > 0 && !settings.onlyLocked && !settings.ownColors &&
           settings.options.k <= maxNarrowClusters && std::cmp_greater(colors.rows, settings.options.k);
}

std::vector<float> fittedForDithering(const PlacedImage& source, const PaletteSettings& settings,
                                      std::span<const float> centroids, int locked, Pacer& pacer) {
    const PointsInfo& info = source.colors.info();
    const auto held = static_cast<std::size_t>(locked);
    std::vector<Argb> palette = colorsOf(centroids, info);
    // Three columns cannot hold a translucent locked colour, so the locked ones are taken from the settings.
    const std::vector<Argb> fixed = fixedEntries(settings.locked, info);
    if (info.columns == 3) std::copy_n(fixed.begin(), std::min(fixed.size(), held), palette.begin());

    DitherFit fit(samplePatches(source.image, sampleSize, 0, pacer), info.space, settings.ditherFit, pacer);
    std::vector<ColorVector> remainders(palette.size());
    std::vector<Argb> best = palette;
    Pull first, ofBest;
    for (int round = 0; round < mostRounds; ++round) {
        const std::vector<Pull> pulls = fit.pullsOn(palette);
        Pull total;
        for (const Pull& pull : pulls) total += pull;
        if (round == 0) first = ofBest = total;
        if (total.plainSquares > first.plainSquares * mostPlainGrowth &&
            ofBest.blurredSquares * enoughGain < first.blurredSquares)
            break;
        best = palette;
        ofBest = total;
        for (std::size_t entry = held; entry < palette.size(); ++entry)
            if (kindOf(palette[entry]) != AlphaKind::Clear)
                palette[entry] = moved(palette[entry], pulls[entry], remainders[entry], info.space);
    }
    return pointsOf(best, info);
}

} // namespace lloyd
