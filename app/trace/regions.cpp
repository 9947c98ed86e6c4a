#include "app/trace/regions.h"

#include "app/trace/pixel_loops.h"

namespace lloyd {

Regions findRegions(const LabelMap& map, Pacer& pacer) {
    // This is a union-find in which a parent always comes before its child.
    std::vector<std::uint32_t> parents(map.labels.size());
    const auto rootOf = [&](std::size_t pixel) {
        while (parents[pixel] != pixel) pixel = parents[pixel] = parents[parents[pixel]];
        return static_cast<std::uint32_t>(pixel);
    };
    forPixels(map, pacer, [&](int x, int y, std::size_t pixel) {
        const bool joinsLeft = x > 0 && map.color(pixel - 1) == map.color(pixel);
        parents[pixel] = joinsLeft ? parents[pixel - 1] : static_cast<std::uint32_t>(pixel);
        if (y == 0 || map.color(pixel - map.width) != map.color(pixel)) return;
        const std::uint32_t own = rootOf(pixel), above = rootOf(pixel - map.width);
        parents[std::max(own, above)] = std::min(own, above);
    });

    Regions regions{std::move(parents), {}};
    forPixels(map, pacer, [&](int, int, std::size_t pixel) {
        std::uint32_t& entry = regions.ofPixel[pixel];
        const bool isFirst = entry == pixel;
        entry = isFirst ? static_cast<std::uint32_t>(regions.labels.size()) : regions.ofPixel[entry];
        if (isFirst) regions.labels.push_back(map.labels[pixel]);
    });
    return regions;
}

} // namespace lloyd
