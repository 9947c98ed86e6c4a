#include "compute/cpu/scatter.h"

#include "compute/core/parallel.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace lloyd::cpu {
namespace {

/// Points are placed by all threads, a batch at a time. Then each thread adds up those in its own stripes of the
/// picture, so that no addition is atomic.
constexpr std::size_t batchPoints = 1 << 18;
constexpr std::uint32_t stripePixels = 4096;

/// Returns the greatest count that it brought a pixel to.
std::uint32_t addOwnDots(std::span<const Dot> dots, std::uint32_t owner, std::uint32_t owners, PixelBin* bins) {
    constexpr std::size_t step = 1024;
    std::uint32_t fullest = 0;
    Dot own[step];
    for (std::size_t first = 0; first < dots.size(); first += step) {
        // Picked out without a branch, which would be guessed wrongly half the time.
        std::size_t count = 0;
        for (const Dot& dot : dots.subspan(first, std::min(step, dots.size() - first))) {
            own[count] = dot;
            count += static_cast<std::size_t>(dot.pixel != offPicture) &
                     static_cast<std::size_t>((dot.pixel / stripePixels & (owners - 1)) == owner);
        }
        for (const Dot& dot : std::span(own, count)) {
            PixelBin& bin = bins[dot.pixel];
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
                              const PictureRequest& request, Pacer& pacer) {
    const Projection projection = projectionOf(request, info);
    const auto orNull = [](const auto& list) { return list.empty() ? nullptr : list.data(); };
    const Painter painter(
        request, projection, points,
        {projection.terms.data(), labels, before, orNull(request.palette), orNull(request.rampCentroids)});
    Buffer<PixelBin> bins(static_cast<std::size_t>(request.width) * request.height);
    parallelFor(bins.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
        std::memset(&bins[begin], 0, (end - begin) * sizeof(PixelBin));
    });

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
                std::max(fullest[owner], addOwnDots(batch, static_cast<std::uint32_t>(owner), owners, bins.data()));
        });
        pacer.poll();
    }

    Buffer<std::uint32_t> picture(bins.size());
    parallelFor(bins.size(), 1 << 16, [&, most = std::ranges::max(fullest)](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) picture[i] = bins[i].shade(most);
    });
    return picture;
}

} // namespace lloyd::cpu
