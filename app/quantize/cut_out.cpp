#include "app/quantize/cut_out.h"

#include "app/quantize/palette_space.h"
#include "app/quantize/pixel_sample.h"
#include "compute/core/parallel.h"
#include "compute/methods/kmeans/quantize.h"

#include <algorithm>

namespace lloyd {
namespace {

constexpr std::size_t sampleSize = 1 << 17;
constexpr std::size_t pixelGrain = 1 << 12;
constexpr int columns = 4;
constexpr int polishes = 12;

/// A colour space with no gap between the kinds of alpha. In sRGB, the squared distance between two colours is the mean
/// of their squared distances when composited over black and over white.
class BlendSpace {
public:
    explicit BlendSpace(ColorSpace space) : m_space(space), m_grey(pointOf(0xff808080, space)) { m_grey.at[3] = 0; }

    ColorPoint pointFor(Argb color) const {
        const auto alpha = static_cast<float>(alphaOf(color));
        ColorPoint point = pointOf(color, m_space) - m_grey * (alpha / 255);
        point.at[3] = alpha * alphaWeight;
        return point;
    }

    Argb colorFor(ColorPoint point) const {
        point.at[3] /= alphaWeight;
        point = point + m_grey * (point.at[3] / 255);
        return colorAt(point.at, columns, m_space);
    }

    PaletteSpace entries(std::span<const Argb> palette, Pacer& pacer) const {
        std::vector<ColorPoint> points;
        for (const Argb color : palette) points.push_back(pointFor(color));
        return {std::move(points), pacer};
    }

private:
    static constexpr float alphaWeight = 0.866F; // √3 / 2: a level of alpha moves three channels by half a level.

    ColorSpace m_space;
    ColorPoint m_grey;
};

/// Adds up points in the order given.
struct Mean {
    double sums[columns] = {};
    double count = 0;

    void add(ColorPoint point) {
        for (int j = 0; j < columns; ++j) sums[j] += point.at[j];
        ++count;
    }

    ColorPoint value() const {
        ColorPoint point{};
        for (int j = 0; j < columns; ++j) point.at[j] = static_cast<float>(sums[j] / count);
        return point;
    }
};

bool hasKind(std::span<const Argb> colors, AlphaKind kind) {
    return std::ranges::find(colors, kind, kindOf) != colors.end();
}

class Tuner {
public:
    Tuner(const PlacedImage& source, std::size_t k, int locked, Pacer& pacer)
        : m_backend(source.backend),
          m_space(source.colors.info().space),
          m_locked(locked),
          m_pacer(pacer),
          m_pixels(samplePixels(source.image.pixels(), sampleSize, k, pacer)) {
        std::erase(m_pixels, 0);
        m_points.resize(m_pixels.size());
        parallelFor(m_pixels.size(), pixelGrain, pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) m_points[i] = m_space.pointFor(m_pixels[i]);
        });
    }

    /// Clusters the sample again regardless of the kinds of alpha, with one entry reserved for the edge. Entries that
    /// serve mostly opaque pixels are then made opaque.
    std::vector<Argb> reclustered(std::vector<Argb> palette, std::uint64_t seed) const {
        Mean edge;
        for (std::size_t i = 0; i < m_pixels.size(); ++i)
            if (alphaOf(m_pixels[i]) >= 32 && alphaOf(m_pixels[i]) < 224) edge.add(m_points[i]);
        const int k = static_cast<int>(palette.size()), fixed = m_locked + (edge.count > 0 ? 1 : 0);
        if (fixed >= k) return palette;
        if (edge.count > 0) palette[m_locked] = m_space.colorFor(edge.value());

        Plan plan{{.k = k, .seed = seed, .restarts = std::clamp(128 / k, 1, 8), .tolerance = 1e-4, .refine = k <= 64}};
        for (const Argb color : std::span(palette).first(fixed))
            std::ranges::copy(m_space.pointFor(color).at, std::back_inserter(plan.locked));
        std::vector<double> rows;
        for (const ColorPoint& point : m_points) std::ranges::copy(point.at, std::back_inserter(rows));
        const auto points =
            m_backend.load(std::make_shared<Dataset>(rowsOf(DataView{rows, columns}), m_pacer), m_pacer);
        const Clustering result = cluster(*points, plan, m_pacer);
        if (result.centroids->count() != k) return palette;

        const std::vector<double> found = points->info().toUser(result.centroids->centers);
        const Labels labels = result.assignment->rowLabels(m_pacer);
        std::vector<int> opaqueLead(k); // Opaque pixels count four times, as they can take no translucent entry.
        for (std::size_t i = 0; i < m_pixels.size(); ++i) opaqueLead[labels[i]] += alphaOf(m_pixels[i]) == 255 ? 4 : -1;
        for (int entry = fixed; entry < k; ++entry) {
            ColorPoint point{};
            for (int j = 0; j < columns; ++j) point.at[j] = static_cast<float>(found[entry * columns + j]);
            palette[entry] = m_space.colorFor(point) | (opaqueLead[entry] > 0 ? 0xff000000 : 0);
        }
        return palette;
    }

    /// Runs Lloyd iterations in which each entry keeps its kind of alpha. Returns the squared error before the last
    /// update, or infinity if there are opaque pixels but no opaque entry.
    double polish(std::vector<Argb>& palette) const {
        if (hasKind(m_pixels, AlphaKind::Opaque) && !hasKind(palette, AlphaKind::Opaque)) return HUGE_VAL;
        double error = 0;
        for (int step = 0; step < polishes; ++step) {
            const PaletteSpace entries = m_space.entries(palette, m_pacer);
            const std::vector<int> labels = labelsFor(palette, entries);
            std::vector<Mean> means(palette.size());
            error = 0;
            for (std::size_t i = 0; i < labels.size(); ++i) {
                means[labels[i]].add(m_points[i]);
                error += squaredLength(m_points[i] - entries.point(labels[i]));
            }
            for (std::size_t entry = m_locked; entry < palette.size(); ++entry) {
                if (means[entry].count == 0) continue;
                ColorPoint mean = means[entry].value();
                if (alphaOf(palette[entry]) == 255) mean.at[3] = entries.point(static_cast<int>(entry)).at[3];
                palette[entry] = m_space.colorFor(mean);
            }
        }
        return error;
    }

private:
    std::vector<int> labelsFor(std::span<const Argb> palette, const PaletteSpace& entries) const {
        std::vector<Argb> opaqueColors;
        std::vector<int> opaquePlaces, labels(m_pixels.size());
        for (std::size_t entry = 0; entry < palette.size(); ++entry) {
            if (alphaOf(palette[entry]) < 255) continue;
            opaqueColors.push_back(palette[entry]);
            opaquePlaces.push_back(static_cast<int>(entry));
        }
        const PaletteSpace opaque = m_space.entries(opaqueColors, m_pacer);
        parallelFor(labels.size(), pixelGrain, m_pacer, [&](std::size_t begin, std::size_t end) {
            int last = 0, lastOpaque = 0;
            for (std::size_t i = begin; i < end; ++i) {
                if (alphaOf(m_pixels[i]) == 255) {
                    lastOpaque = opaque.nearest(m_points[i], lastOpaque);
                    labels[i] = opaquePlaces[lastOpaque];
                } else {
                    labels[i] = last = entries.nearest(m_points[i], last);
                }
            }
        });
        return labels;
    }

    Backend& m_backend;
    BlendSpace m_space;
    int m_locked;
    Pacer& m_pacer;
    std::vector<Argb> m_pixels; ///< A sample of the pixels that are not clear.
    std::vector<ColorPoint> m_points;
};

} // namespace

bool isCutOut(const LoadedImage& image, const PointsInfo& colors, std::size_t k) {
    return colors.columns == columns && k <= 256 && image.reading.alpha && image.reading.alpha->cutOut;
}

std::vector<float> tunedForCutOut(const PlacedImage& source, const PaletteSettings& settings,
                                  std::span<const float> centroids, int locked, Pacer& pacer) {
    std::vector<Argb> palette = colorsOf(centroids, source.colors.info());
    if (!hasKind(palette, AlphaKind::Translucent)) return {centroids.begin(), centroids.end()};
    const Tuner tuner(source, palette.size(), locked, pacer);
    std::vector<Argb> fresh = tuner.reclustered(palette, settings.options.seed);
    const double error = tuner.polish(palette);
    return pointsOf(tuner.polish(fresh) < error ? fresh : palette, source.colors.info());
}

LoadedImage withEdgesFitted(const PlacedImage& source, std::span<const Argb> palette, Pacer& pacer) {
    const BlendSpace space(source.colors.info().space);
    const PaletteSpace entries = space.entries(palette, pacer);
    const Pixels pixels = source.image.pixels();
    LoadedImage result = source.image;
    result.image = QImage(source.image.image.size(), QImage::Format_ARGB32);
    if (result.image.isNull()) throw std::bad_alloc();
    auto* out = reinterpret_cast<Argb*>(result.image.bits());
    parallelFor(pixels.size(), pixelGrain, pacer, [&](std::size_t begin, std::size_t end) {
        int nearest = 0;
        for (std::size_t i = begin; i < end; ++i) {
            out[i] = pixels[i];
            if (kindOf(pixels[i]) != AlphaKind::Translucent) continue;
            nearest = entries.nearest(space.pointFor(pixels[i]), nearest);
            if (kindOf(palette[nearest]) == AlphaKind::Clear) out[i] = 0;
            if (kindOf(palette[nearest]) == AlphaKind::Opaque) out[i] |= 0xff000000;
        }
    });
    return result;
}

} // namespace lloyd
