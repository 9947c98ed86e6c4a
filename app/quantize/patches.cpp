#include "app/quantize/patches.h"

#include "compute/core/parallel.h"
#include "compute/image/color_point.h"

#include <algorithm>
#include <array>
#include <mutex>

namespace lloyd {
namespace {

/// Tiles are searched on their own. They overlap, so that a small patch lies whole in one of them.
constexpr int tileSide = 128, tileOverlap = 12;

/// A grid of colours that keeps the top `bits` bits of each channel.
template <int bits>
struct Grid {
    static constexpr unsigned cells = 1 << 3 * bits, dropped = 8 - bits;

    static unsigned cellOf(Argb color) {
        return channelOf(color, 0) >> dropped << 2 * bits | channelOf(color, 1) >> dropped << bits |
               channelOf(color, 2) >> dropped;
    }

    static Argb centerOf(unsigned cell) {
        const auto level = [&](int shift) {
            return static_cast<int>((cell >> shift << dropped & 255) | 1 << (dropped - 1));
        };
        return qRgb(level(2 * bits), level(bits), level(0));
    }
};

class WantedColors {
public:
    explicit WantedColors(const std::function<bool(Argb)>& wanted) {
        for (unsigned cell = 0; cell < Cells::cells; ++cell) m_wanted[cell] = wanted(Cells::centerOf(cell));
    }

    bool has(Argb color) const { return m_wanted[Cells::cellOf(color)] && alphaOf(color) == 255; }

private:
    using Cells = Grid<4>;
    std::array<bool, Cells::cells> m_wanted{};
};

/// A hot pixel spreads over 3 × 3 pixels at most. A patch must be larger in a large photo, which is seen scaled down,
/// and may be smaller in an icon.
std::size_t leastArea(QSize size) {
    const std::size_t pixels = static_cast<std::size_t>(size.width()) * size.height();
    return std::max(std::clamp<std::size_t>(pixels / 4096, 4, 12), pixels / 250'000);
}

bool areAlike(Argb first, Argb second) {
    constexpr int mostLevels = 40;
    return std::abs(qRed(first) - qRed(second)) <= mostLevels &&
           std::abs(qGreen(first) - qGreen(second)) <= mostLevels &&
           std::abs(qBlue(first) - qBlue(second)) <= mostLevels;
}

class TileSearch {
public:
    TileSearch(const LoadedImage& image, QRect tile, const WantedColors& wanted)
        : m_pixels(image.pixels()),
          m_whole(image.image.rect()),
          m_tile(tile & m_whole),
          m_wanted(wanted),
          m_leastArea(leastArea(image.size())),
          m_taken(static_cast<std::size_t>(m_tile.width()) * m_tile.height()) {}

    std::vector<Patch> patches() {
        std::vector<Patch> found;
        for (int y = m_tile.top(); y <= m_tile.bottom(); ++y)
            for (int x = m_tile.left(); x <= m_tile.right(); ++x) {
                if (!m_wanted.has(at({x, y})) || taken({x, y})) continue;
                fillFrom({x, y});
                if (m_members.size() >= m_leastArea) found.push_back({medianColor(), m_members.size(), ring()});
            }
        return found;
    }

private:
    Argb at(QPoint place) const { return m_pixels[static_cast<std::size_t>(place.y()) * m_whole.width() + place.x()]; }
    char& taken(QPoint place) {
        return m_taken[(place.y() - m_tile.top()) * m_tile.width() + place.x() - m_tile.left()];
    }

    void fillFrom(QPoint seed) {
        m_members.assign(1, seed);
        taken(seed) = 1;
        for (std::size_t next = 0; next < m_members.size(); ++next)
            for (int neighbor = 0; neighbor < 9; ++neighbor) {
                const QPoint place = m_members[next] + QPoint(neighbor % 3 - 1, neighbor / 3 - 1);
                if (!m_tile.contains(place) || taken(place) || !m_wanted.has(at(place)) ||
                    !areAlike(at(place), at(seed)))
                    continue;
                taken(place) = 1;
                m_members.push_back(place);
            }
    }

    Argb medianColor() {
        Argb color = 255;
        const auto middle = m_members.begin() + std::ssize(m_members) / 2;
        for (int channel = 0; channel < 3; ++channel) {
            std::ranges::nth_element(m_members, middle, {},
                                     [&](QPoint place) { return channelOf(at(place), channel); });
            color = color << 8 | channelOf(at(*middle), channel);
        }
        return color;
    }

    /// The ring keeps clear of the patch's soft edge or glow.
    std::vector<Argb> ring() const {
        constexpr int steps = 4;
        QRect box;
        for (const QPoint member : m_members) box |= QRect(member, member);
        const int margin = 2 + std::min(box.width(), box.height()) / 2;
        box.adjust(-margin, -margin, margin, margin);
        std::vector<Argb> colors;
        for (int step = 0; step < steps; ++step) {
            const QPoint across(step * box.width() / steps, 0), down(0, step * box.height() / steps);
            for (const QPoint place :
                 {box.topLeft() + across, box.topRight() + down, box.bottomRight() - across, box.bottomLeft() - down})
                if (m_whole.contains(place)) colors.push_back(at(place));
        }
        return colors;
    }

    Pixels m_pixels;
    QRect m_whole, m_tile;
    const WantedColors& m_wanted;
    std::size_t m_leastArea;
    std::vector<char> m_taken;
    std::vector<QPoint> m_members; ///< The pixels of the latest fill.
};

} // namespace

std::vector<Patch> findPatches(const LoadedImage& image, const std::function<bool(Argb)>& wanted, Pacer& pacer) {
    const WantedColors colors(wanted);
    const std::size_t across = divideUp(image.image.width(), tileSide);
    std::vector<std::vector<Patch>> tiles(across * divideUp(image.image.height(), tileSide));
    parallelFor(tiles.size(), 1, pacer, [&](std::size_t tile, std::size_t) {
        const QPoint corner(static_cast<int>(tile % across) * tileSide, static_cast<int>(tile / across) * tileSide);
        tiles[tile] =
            TileSearch(image, {corner, QSize(tileSide + tileOverlap, tileSide + tileOverlap)}, colors).patches();
    });
    std::vector<Patch> patches;
    for (std::vector<Patch>& tile : tiles) std::ranges::move(tile, std::back_inserter(patches));
    return patches;
}

std::vector<ColorCount> coarseHistogram(Pixels pixels, Pacer& pacer) {
    using Cells = Grid<5>;
    std::vector<ColorCount> counts(Cells::cells);
    std::mutex mutex;
    parallelFor(pixels.size(), 1 << 19, pacer, [&](std::size_t begin, std::size_t end) {
        std::vector<std::uint32_t> local(Cells::cells);
        for (std::size_t i = begin; i < end; ++i) local[Cells::cellOf(pixels[i])] += alphaOf(pixels[i]) / 255;
        const std::scoped_lock lock(mutex);
        for (unsigned cell = 0; cell < Cells::cells; ++cell)
            counts[cell] = {Cells::centerOf(cell), counts[cell].pixels + local[cell]};
    });
    std::erase_if(counts, [](const ColorCount& count) { return count.pixels == 0; });
    return counts;
}

} // namespace lloyd
