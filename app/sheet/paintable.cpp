#include "app/sheet/paintable.h"

#include "app/trace/pixel_loops.h"
#include "app/trace/tracing.h"

#include <QImage>
#include <QPainter>
#include <QPainterPath>

namespace lloyd {
namespace {

constexpr float inCells(double millimetres) {
    return static_cast<float>(millimetres / cellMillimetres);
}

/// Half the width of the thinnest part that can be painted.
constexpr float brushRadius = inCells(0.6);

/// The radius of the circle that a region must hold. The smaller one is for a graphic, and for what stands out in a
/// photo, such as an eye.
constexpr float leastDetailRadius = inCells(1.1), leastPhotoRadius = inCells(1.6);
constexpr float detailContrast = 45;

/// Draws the traced shapes over `cells`, so that an enlarged image has curves in place of stairs.
void drawTraced(const Artwork& artwork, LabelMap& cells, Pacer& pacer) {
    const Tracing tracing(artwork, pacer);
    QImage canvas(cells.width, cells.height, QImage::Format_RGB32);
    if (canvas.isNull()) throw std::bad_alloc();
    canvas.fill(Qt::white);
    QPainter painter(&canvas);
    painter.scale(1.0 * cells.width / artwork.map.width, 1.0 * cells.height / artwork.map.height);
    for (std::uint32_t shape = 0; shape < tracing.shapeCount(); ++shape) {
        if (shape % 256 == 0) pacer.poll();
        QPainterPath path;
        for (const Outline& outline : tracing.outlinesOf(shape)) {
            path.moveTo(outline.front().point());
            forSegments(
                outline, [&](const Node& to) { path.lineTo(to.point()); },
                [&](const Node& a, const Node& b, const Node& to) { path.cubicTo(a.point(), b.point(), to.point()); });
        }
        painter.fillPath(path, QColor(0, 0, tracing.labelOf(shape)));
    }
    forPixels(cells, pacer, [&](int x, int y, std::size_t cell) {
        if (const QRgb drawn = canvas.pixel(x, y); qRed(drawn) == 0)
            cells.labels[cell] = static_cast<std::uint8_t>(qBlue(drawn));
    });
}

LabelMap resampled(const Artwork& artwork, QSize size, Pacer& pacer) {
    const LabelMap& map = artwork.map;
    LabelMap cells{size.width(), size.height(), {}, map.palette};
    cells.labels.resize(cells.index(0, cells.height));
    forPixels(cells, pacer, [&](int x, int y, std::size_t cell) {
        cells.labels[cell] = map.labels[map.index(static_cast<int>((x + 0.5) * map.width / cells.width),
                                                  static_cast<int>((y + 0.5) * map.height / cells.height))];
    });
    if (map.width < cells.width && artwork.kind != Artwork::Kind::PixelArt) drawTraced(artwork, cells, pacer);
    for (std::uint8_t& label : cells.labels) // Entries of one colour are one paint.
        label = static_cast<std::uint8_t>(std::ranges::find(map.palette, map.palette[label]) - map.palette.begin());
    return cells;
}

/// Gives each cell the commonest label around it, which evens out texture and ragged borders.
void smooth(LabelMap& map, int radius, Pacer& pacer) {
    const LabelMap before = map;
    forPixelsInParallel(map, pacer, [&](int x, int y, std::size_t cell) {
        std::array<std::uint8_t, 256> votes{};
        std::uint8_t best = before.labels[cell];
        votes[best] = 1;
        before.forWindow(x, y, radius, [&](std::size_t other) {
            if (++votes[before.labels[other]] > votes[best]) best = before.labels[other];
        });
        map.labels[cell] = best;
    });
}

/// Lets regions that hold no circle of this radius take the colour of the neighbour that is most like them. A region
/// that gains another stays as it is for now, since the two may be large enough. Returns whether anything changed.
bool mergeOnce(LabelMap& map, float radius, Pacer& pacer) {
    struct Patch {
        float depth = 0, distance = INFINITY;
        std::uint32_t likest = 0;
        bool isSettled = false;
    };
    Regions regions = findRegions(map, pacer);
    std::vector<Patch> patches(regions.labels.size());
    const std::vector<float> depths = depthsOf(map, pacer);
    for (std::size_t cell = 0; cell < depths.size(); ++cell)
        patches[regions.ofPixel[cell]].depth = std::max(patches[regions.ofPixel[cell]].depth, depths[cell]);
    forBorders(map, pacer, [&](std::size_t first, std::size_t second) {
        // Hue counts for more here than in a shade, as it does for the eye in patches of this size.
        const float distance = ((shadeOf(map.color(first)) - shadeOf(map.color(second))) * Shade(1, 3, 3, 1)).length();
        for (const auto& [own, other] : {std::pair(first, second), std::pair(second, first)})
            if (Patch& patch = patches[regions.ofPixel[own]]; distance < patch.distance) {
                patch.distance = distance;
                patch.likest = regions.ofPixel[other];
            }
    });

    std::vector<std::uint32_t> small;
    for (std::uint32_t region = 0; region < patches.size(); ++region) {
        const Patch& patch = patches[region];
        const float least = patch.distance > detailContrast ? std::min(radius, leastDetailRadius) : radius;
        if (patch.depth < least && std::isfinite(patch.distance)) small.push_back(region);
    }
    std::ranges::stable_sort(small, {}, [&](std::uint32_t region) { return patches[region].depth; });
    for (const std::uint32_t region : small) {
        if (patches[region].isSettled) continue;
        regions.labels[region] = regions.labels[patches[region].likest];
        patches[patches[region].likest].isSettled = true;
    }
    for (std::size_t cell = 0; cell < depths.size(); ++cell) map.labels[cell] = regions.labels[regions.ofPixel[cell]];
    return !small.empty();
}

/// Shares out the cells that a brush cannot reach among the regions around them.
void removeThinParts(LabelMap& map, Pacer& pacer) {
    const std::vector<float> depths = depthsOf(map, pacer);
    std::vector<bool> isKept(depths.size());
    std::vector<std::size_t> kept;
    const auto keep = [&](std::size_t cell) {
        isKept[cell] = true;
        kept.push_back(cell);
    };
    // This is a breadth-first search from all the kept cells.
    const auto grow = [&](int steps, bool intoOthers) {
        for (std::size_t next = 0; steps > 0 && next < kept.size(); --steps) {
            pacer.poll();
            for (const std::size_t end = kept.size(); next < end; ++next) {
                const std::size_t from = kept[next];
                const auto x = static_cast<int>(from % map.width), y = static_cast<int>(from / map.width);
                map.forWindow(x, y, 1, [&](std::size_t cell) {
                    if (isKept[cell] || (!intoOthers && map.labels[cell] != map.labels[from])) return;
                    map.labels[cell] = map.labels[from];
                    keep(cell);
                });
            }
        }
    };
    for (std::size_t cell = 0; cell < depths.size(); ++cell)
        if (depths[cell] >= brushRadius) keep(cell);
    grow(static_cast<int>(2 * brushRadius), false); // The tip of a brush reaches into corners.
    grow(INT_MAX, true);
}

} // namespace

std::vector<float> depthsOf(const LabelMap& map, Pacer& pacer) {
    std::vector<float> depths(map.labels.size(), 0.5F);
    // This is a chamfer distance: one sweep down the image and one back up.
    for (const int step : {1, -1}) {
        pacer.poll();
        for (int y = step > 0 ? 1 : map.height - 2; y > 0 && y < map.height - 1; y += step)
            for (int x = step > 0 ? 1 : map.width - 2; x > 0 && x < map.width - 1; x += step) {
                const std::size_t cell = map.index(x, y);
                const auto through = [&](int dx, int dy, float length) {
                    const std::size_t other = map.index(x - dx * step, y - dy * step);
                    return map.labels[other] == map.labels[cell] ? depths[other] + length : length / 2;
                };
                depths[cell] = std::min({step > 0 ? INFINITY : depths[cell], through(1, 0, 1), through(0, 1, 1),
                                         through(1, 1, 1.4F), through(-1, 1, 1.4F)});
            }
    }
    return depths;
}

Artwork paintable(const Artwork& artwork, QSize cells, Pacer& pacer) {
    LabelMap map = resampled(artwork, cells, pacer);
    // Pixel art with borders too close to paint between, such as a dithered image, is treated as a photo.
    std::size_t length = 0;
    forBorders(map, pacer, [&](std::size_t, std::size_t) { ++length; });
    const bool isCrowded = length * 6 > map.labels.size();
    const bool isPhoto = artwork.kind == Artwork::Kind::Photo || (artwork.kind == Artwork::Kind::PixelArt && isCrowded);
    const float radius = isPhoto ? leastPhotoRadius : leastDetailRadius;
    const auto mergeBelow = [&](float least) {
        while (mergeOnce(map, least, pacer)) {
        }
    };
    if (isPhoto) smooth(map, 2, pacer);
    for (const float share : {0.4F, 0.7F, 1.0F}) mergeBelow(share * radius);
    if (isPhoto) smooth(map, 3, pacer);
    removeThinParts(map, pacer);
    if (isPhoto) smooth(map, 2, pacer);
    mergeBelow(radius);
    return {std::move(map), isPhoto ? Artwork::Kind::Photo : artwork.kind};
}

} // namespace lloyd
