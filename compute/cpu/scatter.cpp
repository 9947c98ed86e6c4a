#include "compute/cpu/scatter.h"

#include "compute/core/parallel.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace lloyd::cpu {
namespace {

/// All threads project this many points at a time. Each thread then accumulates the points that fell in its own stripes
/// of the picture, so no addition has to be atomic.
constexpr std::size_t batchPoints = 1 << 18;
constexpr std::uint32_t stripePixels = 4096;

/// Most of a plot is empty, so pixels are shaded and cleared in groups of this many, and only where a point fell.
constexpr std::size_t runPixels = 64;

Bins takeEmptyBins(Bins& spare, std::size_t count) {
    Bins bins = std::exchange(spare, {});
    if (bins.pixels.size() >= count) return bins;
    bins = {Buffer<PixelBin>(count), std::vector<std::uint8_t>(divideUp(count, runPixels))};
    parallelFor(count, 1 << 16, [&](std::size_t begin, std::size_t end) {
        std::memset(&bins.pixels[begin], 0, (end - begin) * sizeof(PixelBin));
    });
    return bins;
}

/// Turns the bins into a picture, and leaves them empty.
Buffer<std::uint32_t> shade(Bins& bins, std::size_t count, std::uint32_t fullest) {
    Buffer<std::uint32_t> picture(count);
    parallelFor(count, 1024 * runPixels, [&](std::size_t begin, std::size_t end) {
        std::fill(&picture[begin], picture.data() + end, 0);
        for (std::size_t first = begin; first < end; first += runPixels) {
            if (std::exchange(bins.used[first / runPixels], 0) == 0) continue;
            for (std::size_t i = first; i < std::min(first + runPixels, end); ++i)
                picture[i] = std::exchange(bins.pixels[i], {}).shade(fullest);
        }
    });
    return picture;
}

/// Accumulates the dots in the stripes of thread `owner`. Returns the greatest count that a pixel reached.
std::uint32_t addOwnDots(std::span<const Dot> dots, std::uint32_t owner, std::uint32_t owners, Bins& bins) {
    constexpr std::size_t step = 1024, ahead = 16;
    PixelBin* const pixels = bins.pixels.data();
    std::uint8_t* const used = bins.used.data();
    std::uint32_t fullest = 0;
    Dot own[step];
    for (std::size_t first = 0; first < dots.size(); first += step) {
        // The thread's own dots are selected without a branch, which would be mispredicted half the time.
        std::size_t count = 0;
        for (const Dot& dot : dots.subspan(first, std::min(step, dots.size() - first))) {
            own[count] = dot;
            count += static_cast<std::size_t>(dot.pixel != offPicture) &
                     static_cast<std::size_t>((dot.pixel / stripePixels & (owners - 1)) == owner);
        }
        for (std::size_t i = 0; i < count; ++i) {
            __builtin_prefetch(&pixels[own[std::min(i + ahead, count - 1)].pixel], 1);
            const Dot dot = own[i];
            used[dot.pixel / runPixels] = 1;
            PixelBin& bin = pixels[dot.pixel];
            if (bin.count() >= PixelBin::capacity) continue;
            const PixelBin added = PixelBin::of(dot);
            bin = {bin.redAndCount + added.redAndCount, bin.greenAndBlue + added.greenAndBlue};
            fullest = std::max(fullest, bin.count());
        }
    }
    return fullest;
}

} // namespace

Buffer<std::uint32_t> scatter(const PointsInfo& info, const PointsView& points, LabelsView labels, LabelsView before,
                              const PictureRequest& request, Bins& spare, Pacer& pacer) {
    const PictureProjection projection = projectionOf(request, info);
    const auto orNull = [](const auto& list) { return list.empty() ? nullptr : list.data(); };
    const Painter painter(
        request, projection, points,
        {projection.terms.data(), labels, before, orNull(request.palette), orNull(request.rampCenters)});
    const std::size_t pixelCount = static_cast<std::size_t>(request.width) * request.height;
    Bins bins = takeEmptyBins(spare, pixelCount);

    const std::size_t drawn = divideUp(points.rows, request.step);
    const std::uint32_t owners = std::bit_floor(static_cast<std::uint32_t>(std::min(threadCount(), 8)));
    std::vector<std::uint32_t> fullest(owners);
    Buffer<Dot> dots(std::min(drawn, batchPoints));
    for (std::size_t first = 0; first < drawn; first += batchPoints) {
        const std::span batch(dots.data(), std::min(batchPoints, drawn - first));
        parallelFor(batch.size(), 1 << 13, [=, step = request.step](std::size_t begin, std::size_t end) {
            const Painter local = painter;
            for (std::size_t i = begin; i < end; ++i) batch[i] = local.dotOf((first + i) * step);
        });
        parallelFor(owners, 1, [&](std::size_t owner, std::size_t) {
            fullest[owner] =
                std::max(fullest[owner], addOwnDots(batch, static_cast<std::uint32_t>(owner), owners, bins));
        });
        pacer.poll();
    }

    Buffer<std::uint32_t> picture = shade(bins, pixelCount, std::ranges::max(fullest));
    spare = std::move(bins);
    return picture;
}

} // namespace lloyd::cpu
