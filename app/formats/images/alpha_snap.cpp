#include "app/formats/images/alpha_snap.h"

#include "compute/core/parallel.h"
#include "compute/image/color_point.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <numeric>
#include <unordered_set>

namespace lloyd {
namespace {

constexpr std::size_t pixelGrain = 1 << 16;

/// The most levels at either end that can be noise.
constexpr int widestNoise = 8;

using AlphaCounts = std::array<double, 256>;

AlphaCounts countAlphas(Pixels pixels, Pacer& pacer) {
    AlphaCounts counts{};
    std::mutex mutex;
    parallelFor(pixels.size(), pixelGrain, pacer, [&](std::size_t begin, std::size_t end) {
        std::array<std::uint32_t, 256> local{};
        for (const Argb pixel : pixels.subspan(begin, end - begin)) ++local[alphaOf(pixel)];
        const std::scoped_lock lock(mutex);
        std::ranges::transform(counts, local, counts.begin(), std::plus());
    });
    return counts;
}

/// Counts the noisy alpha levels next to `counts[0]`, which is the clear or the opaque end. A level is noise if it is
/// `excess` times as common as the levels further in, and more than a few stray pixels have it.
int noiseLevels(const AlphaCounts& counts, double excess) {
    const double soft = std::accumulate(&counts[16], &counts[48], 0.0) / 32;
    const double pixels = std::accumulate(counts.begin(), counts.end(), 0.0);
    int levels = widestNoise;
    while (levels > 0 && counts[levels] <= std::max({excess * soft, pixels / 2000, 32.0})) --levels;
    return levels;
}

/// Whether the noise ends within `levels`. Snapping only a part of a wider spread would make a visible step.
bool endsWithin(const AlphaCounts& counts, int levels) {
    return 4 * std::accumulate(&counts[widestNoise + 1], &counts[2 * widestNoise], 0.0) <
           std::accumulate(&counts[1], &counts[levels + 1], 0.0);
}

/// Whether the image has at most 256 colours, and few of them are nearly opaque.
bool isGraphic(Pixels pixels, Pacer& pacer) {
    std::unordered_set<Argb> colors;
    int nearlyOpaque = 0;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        if (i % pixelGrain == 0) pacer.poll();
        if ((i > 0 && pixels[i] == pixels[i - 1]) || !colors.insert(pixels[i]).second) continue;
        if (alphaOf(pixels[i]) >= 255 - widestNoise && alphaOf(pixels[i]) < 255) ++nearlyOpaque;
        if (colors.size() > 256 || nearlyOpaque > 32) return false;
    }
    return true;
}

} // namespace

AlphaReading chooseAlphaReading(Pixels pixels, Pacer& pacer) {
    const AlphaCounts rising = countAlphas(pixels, pacer);
    AlphaCounts falling{};
    std::ranges::reverse_copy(rising, falling.begin());
    if (std::accumulate(falling.data(), &falling[128], 0.0) == 0) return {}; // A faint image has no subject.
    if (std::ranges::count(rising, 0.0) == 255) return {}; // One alpha throughout was chosen on purpose.
    // The tail of a blurred shadow is up to about 20 times as common as the levels further in. At the opaque end a tail
    // has the subject's many colours, so it does more harm and counts sooner.
    const int low = noiseLevels(rising, 32), high = noiseLevels(falling, 4);
    if ((low == 0 && high == 0) || isGraphic(pixels, pacer)) return {};
    return {endsWithin(rising, low) ? low : 0, 255 - (endsWithin(falling, high) ? high : 0), true};
}

bool snapAlphas(std::span<Argb> pixels, AlphaReading limits, Pacer& pacer) {
    if (limits.clear == 0 && limits.opaque == 255) return false;
    std::atomic<bool> changed = false;
    parallelFor(pixels.size(), pixelGrain, pacer, [&](std::size_t begin, std::size_t end) {
        Argb differences = 0;
        for (Argb& pixel : pixels.subspan(begin, end - begin)) {
            const auto alpha = static_cast<int>(alphaOf(pixel));
            const Argb snapped = alpha <= limits.clear ? 0 : alpha >= limits.opaque ? pixel | 0xff000000 : pixel;
            differences |= snapped ^ std::exchange(pixel, snapped);
        }
        if (differences != 0) changed = true;
    });
    return changed;
}

} // namespace lloyd
