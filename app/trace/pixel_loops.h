#pragma once

#include "app/trace/label_map.h"
#include "compute/core/parallel.h"

namespace lloyd {

/// Calls `visit(x, y, index)` for each pixel in order, and polls now and then.
void forPixels(const LabelMap& map, Pacer& pacer, const auto& visit) {
    std::size_t index = 0;
    for (int y = 0; y < map.height; ++y)
        for (int x = 0; x < map.width; ++x, ++index) {
            if (index % 65'536 == 0) pacer.poll();
            visit(x, y, index);
        }
}

/// Like `forPixels`, but on all threads and in no fixed order.
void forPixelsInParallel(const LabelMap& map, Pacer& pacer, const auto& visit) {
    parallelFor(map.labels.size(), 4096, pacer, [&](std::size_t begin, std::size_t end) {
        auto x = static_cast<int>(begin % map.width), y = static_cast<int>(begin / map.width);
        for (std::size_t index = begin; index < end; ++index) {
            visit(x, y, index);
            if (++x == map.width) x = 0, ++y;
        }
    });
}

/// Calls `visit(first, second)` with the indices of each two pixels that share a side and differ in colour.
void forBorders(const LabelMap& map, Pacer& pacer, const auto& visit) {
    forPixels(map, pacer, [&](int x, int y, std::size_t index) {
        if (x > 0 && map.color(index - 1) != map.color(index)) visit(index - 1, index);
        if (y > 0 && map.color(index - map.width) != map.color(index)) visit(index - map.width, index);
    });
}

} // namespace lloyd
