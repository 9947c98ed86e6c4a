#include "app/quantize/perceptual_tuning.h"

#include "app/quantize/palette_nudging.h"
#include "app/quantize/pixel_sample.h"
#include "compute/core/parallel.h"

#include <lcms2.h>

#include <numeric>

// k-means minimises squared distance, while the eye forgives errors in vivid colours and CIEDE2000 is not squared.
// Weighting each pixel by its CIEDE2000 over its squared distance makes the one sum equal the other, so weighted
// k-means then lowers CIEDE2000. The weights go stale as the centroids move, and are measured again.

namespace lloyd {
namespace {

constexpr std::size_t sampleSize = 1 << 15;
constexpr int mostColors = 128;
constexpr int mostPolishes = 8;
constexpr std::size_t channels = 3;

/// Added to each squared distance, so that a pixel on its centroid does not pin it there.
constexpr double softening = 0.3;

/// How well some centroids serve the sample.
struct Fit {
    std::vector<double> centroids;
    Labels labels;
    std::vector<double> errors, squares; ///< Each pixel's CIEDE2000, and its softened squared distance.
    double total = 0;
};

class Tuner {
public:
    Tuner(const PlacedImage& source, int k, int locked, Pacer& pacer)
        : m_backend(source.backend), m_k(k), m_locked(locked), m_pacer(pacer) {
        const PointsInfo& info = source.colors.info();
        m_pixels = info.toUser(pointsOf(samplePixels(source.image.pixels(), sampleSize, k, pacer), info));
        m_plain = load({});
    }

    std::span<const double> pixels() const { return m_pixels; }

    Fit measure(std::vector<double> centroids) const {
        const std::size_t count = m_pixels.size() / channels;
        const auto assignment = makeAssignment(*m_plain, m_k);
        assignment->relabel(m_plain->info().fromUser(centroids), m_pacer);
        Fit fit{std::move(centroids), assignment->rowLabels(m_pacer), std::vector<double>(count),
                std::vector<double>(count)};
        parallelFor(count, 512, m_pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                const cmsCIELab pixel = labAt(m_pixels, i), entry = labAt(fit.centroids, fit.labels[i]);
                const double distance = cmsDeltaE(&pixel, &entry);
                fit.errors[i] = cmsCIE2000DeltaE(&pixel, &entry, 1, 1, 1);
                fit.squares[i] = distance * distance + softening;
            }
        });
        fit.total = std::accumulate(fit.errors.begin(), fit.errors.end(), 0.0);
        return fit;
    }

    /// Relocates centroids by breathing k-means. A cluster's pixels share one weight, which stays valid for longer than
    /// a pixel's own would.
    Fit redistribute(const Fit& fit, std::uint64_t seed) const {
        std::vector<double> errors(m_k, softening), squares(m_k, softening), weights(fit.errors.size());
        for (std::size_t i = 0; i < weights.size(); ++i) {
            errors[fit.labels[i]] += fit.errors[i];
            squares[fit.labels[i]] += fit.squares[i];
        }
        for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = errors[fit.labels[i]] / squares[fit.labels[i]];
        return recluster(fit, weights, {.k = m_k, .seed = seed, .tolerance = 1e-4, .refine = true});
    }

    /// Runs one Lloyd iteration with a weight for each pixel.
    Fit polish(const Fit& fit) const {
        std::vector<double> weights(fit.errors.size());
        for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = (fit.errors[i] + softening) / fit.squares[i];
        return recluster(fit, weights, {.k = m_k, .maxIterations = 1});
    }

private:
    static cmsCIELab labAt(const std::vector<double>& rows, std::size_t row) {
        return {rows[row * channels], rows[row * channels + 1], rows[row * channels + 2]};
    }

    std::unique_ptr<Points> load(std::span<const double> weights) const {
        DataView view{m_pixels, channels};
        view.weights = weights;
        return m_backend.load(std::make_shared<Dataset>(rowsOf(view), m_pacer), m_pacer);
    }

    Fit recluster(const Fit& fit, std::span<const double> weights, const Options& options) const {
        Plan plan{options};
        const auto firstMovable = fit.centroids.begin() + m_locked * std::ptrdiff_t{channels};
        plan.locked.assign(fit.centroids.begin(), firstMovable);
        plan.start.assign(firstMovable, fit.centroids.end());
        const auto points = load(weights);
        const Clustering result = cluster(*points, plan, m_pacer);
        return measure(result.centroids->count() == m_k ? points->info().toUser(result.centroids->centers)
                                                        : fit.centroids);
    }

    Backend& m_backend;
    int m_k, m_locked;
    Pacer& m_pacer;
    std::vector<double> m_pixels; ///< Row-major L, a and b.
    std::unique_ptr<Points> m_plain;
};

} // namespace

bool suitsPerceptualTuning(const PointsInfo& colors, int k) {
    return colors.space == ColorSpace::Lab && colors.columns == channels && k <= mostColors;
}

std::vector<float> tunedForCiede2000(const PlacedImage& source, const PaletteSettings& settings,
                                     std::span<const float> centroids, int locked, Pacer& pacer) {
    const PointsInfo& info = source.colors.info();
    const Tuner tuner(source, static_cast<int>(centroids.size() / channels), locked, pacer);
    Fit best = tuner.measure(info.toUser(centroids));
    if (Fit moved = tuner.redistribute(best, settings.options.seed); moved.total < best.total) best = std::move(moved);
    for (int round = 0; round < mostPolishes; ++round) {
        Fit polished = tuner.polish(best);
        if (!(polished.total < best.total)) break;
        best = std::move(polished);
    }
    if (settings.nudges) best.centroids = nudgedPalette(tuner.pixels(), best.centroids, locked, pacer);
    return info.fromUser(best.centroids);
}

} // namespace lloyd
