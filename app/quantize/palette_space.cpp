#include "app/quantize/palette_space.h"

#include "compute/core/parallel.h"

#include <algorithm>

namespace lloyd {

PaletteSpace::PaletteSpace(std::span<const Argb> palette, ColorSpace space, Pacer& pacer)
    : m_neighbors(palette.size()) {
    constexpr std::size_t mostNeighbors = 255;
    for (const Argb color : palette) m_points.push_back(pointOf(color, space));
    parallelFor(palette.size(), 1, pacer, [&](std::size_t entry, std::size_t) {
        std::vector<Neighbor> others;
        for (std::size_t other = 0; other < palette.size(); ++other)
            if (palette[other] != palette[entry] && kindOf(palette[other]) == kindOf(palette[entry]))
                others.push_back({squaredLength(m_points[other] - m_points[entry]), static_cast<int>(other)});
        m_neighbors[entry].resize(std::min(others.size(), mostNeighbors));
        std::ranges::partial_sort_copy(others, m_neighbors[entry]);
    });
}

} // namespace lloyd
