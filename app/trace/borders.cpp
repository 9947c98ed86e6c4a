#include "app/trace/borders.h"

#include "app/trace/pixel_loops.h"

#include <bit>

namespace lloyd {
namespace {

class BorderFinder {
public:
    BorderFinder(const LabelMap& map, const Regions& regions, Pacer& pacer)
        : m_map(map), m_regions(regions), m_pacer(pacer), m_exits(indexOf({map.width, map.height}) + 1) {}

    BorderGraph run() {
        for (int y = 0; y <= m_map.height; ++y)
            for (int x = 0; x <= m_map.width; ++x) survey({x, y});
        for (const QPoint junction : m_graph.junctions)
            for (int direction = 0; direction < 4; ++direction) follow(junction, direction);
        // What is left are loops. Each is met first at a top left corner, where it turns.
        forPixels(m_map, m_pacer, [&](int x, int y, std::size_t) { follow({x, y}, 0); });
        return std::move(m_graph);
    }

private:
    static constexpr unsigned junctionBit = 1 << 4;

    std::uint32_t regionAt(QPoint pixel) const {
        const bool inside = pixel.x() >= 0 && pixel.y() >= 0 && pixel.x() < m_map.width && pixel.y() < m_map.height;
        return inside ? m_regions.ofPixel[m_map.index(pixel.x(), pixel.y())] : Regions::outside;
    }

    std::size_t indexOf(QPoint corner) const {
        return static_cast<std::size_t>(corner.y()) * (m_map.width + 1) + corner.x();
    }

    void tick() {
        if (++m_work % 65'536 == 0) m_pacer.poll();
    }

    void survey(QPoint corner) {
        tick();
        std::array<std::uint32_t, 4> around{};
        for (int direction = 0; direction < 4; ++direction)
            around[direction] = regionAt(pixelLeftOf(corner, direction));
        unsigned exits = 0;
        for (int direction = 0; direction < 4; ++direction)
            if (around[direction] != around[(direction + 1) % 4]) exits |= 1U << direction;
        if (std::popcount(exits) > 2) {
            exits |= junctionBit;
            m_graph.junctions.push_back(corner);
        }
        m_exits[indexOf(corner)] = static_cast<std::uint8_t>(exits);
    }

    std::uint32_t junctionAt(QPoint corner) const {
        if (!(m_exits[indexOf(corner)] & junctionBit)) return Border::noJunction;
        const auto found =
            std::ranges::lower_bound(m_graph.junctions, indexOf(corner), {}, [&](QPoint at) { return indexOf(at); });
        return static_cast<std::uint32_t>(found - m_graph.junctions.begin());
    }

    /// Records the border that leaves `corner` in this direction, unless there is none or it is known already.
    void follow(QPoint corner, int direction) {
        if (!(m_exits[indexOf(corner)] & 1U << direction)) return;
        Border border{.left = regionAt(pixelLeftOf(corner, direction)),
                      .right = regionAt(pixelLeftOf(corner, direction + 1)),
                      .from = junctionAt(corner),
                      .start = corner};
        while (true) {
            tick();
            border.steps += static_cast<char8_t>(direction);
            m_exits[indexOf(corner)] ^= 1U << direction;
            corner += directions[direction];
            const unsigned exits = m_exits[indexOf(corner)] ^= 1U << (direction + 2) % 4;
            if (exits == 0 || exits & junctionBit) break;
            direction = std::countr_zero(exits);
        }
        border.to = junctionAt(corner);
        m_graph.borders.push_back(std::move(border));
    }

    const LabelMap& m_map;
    const Regions& m_regions;
    Pacer& m_pacer;
    std::size_t m_work = 0;
    /// For each corner of a pixel, a bit for each direction in which a border has yet to be followed.
    std::vector<std::uint8_t> m_exits;
    BorderGraph m_graph;
};

} // namespace

BorderGraph findBorders(const LabelMap& map, const Regions& regions, Pacer& pacer) {
    return BorderFinder(map, regions, pacer).run();
}

} // namespace lloyd
