#include "app/trace/tracing.h"

#include "app/images/traced_file.h"
#include "app/trace/border_points.h"
#include "app/trace/curve_fit.h"
#include "app/trace/pixel_loops.h"
#include "compute/core/text.h"

#include <lloyd/error.h>

namespace lloyd {
namespace {

void checkLimit(std::size_t amount, std::size_t limit, const std::string& what) {
    if (amount <= limit) return;
    throw TooDetailed("This image is too detailed to trace: it has " + grouped(amount) + ' ' + what +
                      ", and the limit is " + grouped(limit) +
                      ". Turn dithering off, despeckle it (--despeckle 16), downscale it (--resize " +
                      "2000x2000), or choose fewer colours.");
}

/// Finds the point that is nearest to the lines along which borders run into a junction. At the pixels' own corner, a
/// curve that passes through the junction would get a dent.
class JunctionFit {
public:
    void add(Polyline approach, QPointF corner) {
        const auto line = StraightLine::fitting(approach);
        if (std::ranges::any_of(approach, [&](QPointF point) { return std::abs(line.offsetOf(point)) > 0.3; })) return;
        const QPointF normal(-line.direction.y(), line.direction.x());
        m_xx += normal.x() * normal.x();
        m_xy += normal.x() * normal.y();
        m_yy += normal.y() * normal.y();
        m_pull -= line.offsetOf(corner) * normal;
    }

    void pin() { m_isPinned = true; }

    QPointF placeOf(QPoint corner, const LabelMap& map) const {
        if (m_isPinned) return corner;
        const double determinant = m_xx * m_yy - m_xy * m_xy;
        const auto moved = [&](int from, double by, int size) {
            return from == 0 || from == size ? from : from + std::clamp(by / determinant, -0.9, 0.9);
        };
        return {moved(corner.x(), m_yy * m_pull.x() - m_xy * m_pull.y(), map.width),
                moved(corner.y(), m_xx * m_pull.y() - m_xy * m_pull.x(), map.height)};
    }

private:
    double m_xx = 0.05, m_xy = 0, m_yy = 0.05; // The normal equations, with a weak pull towards the corner.
    QPointF m_pull;
    bool m_isPinned = false;
};

std::vector<QPointF> placeJunctions(const BorderGraph& graph, const Artwork& artwork, Pacer& pacer) {
    std::vector<JunctionFit> fits(graph.junctions.size());
    for (std::size_t i = 0; i < graph.borders.size(); ++i) {
        if (i % 256 == 0) pacer.poll();
        const Border& border = graph.borders[i];
        if (border.isLoop()) continue;
        const BorderPoints along = pointsAlong(border, artwork);
        const Polyline points = along.points;
        if (along.isExact && border.steps.size() > 1) {
            if (border.left == Regions::outside || border.right == Regions::outside) continue;
            fits[border.from].pin();
            fits[border.to].pin();
        } else if (points.size() >= 7) {
            const std::size_t count = std::min<std::size_t>(points.size() - 4, 8);
            fits[border.from].add(points.subspan(2, count), points.front());
            fits[border.to].add(points.subspan(points.size() - 2 - count, count), points.back());
        }
    }
    std::vector<QPointF> places(fits.size());
    for (std::size_t i = 0; i < fits.size(); ++i) places[i] = fits[i].placeOf(graph.junctions[i], artwork.map);
    return places;
}

/// Adds `part`, which starts where `outline` ends.
void extend(Outline& outline, const Outline& part) {
    outline.insert(outline.end(), part.begin() + (outline.empty() ? 0 : 1), part.end());
}

Outline curveOf(const Border& border, const Artwork& artwork, std::span<const QPointF> junctions) {
    auto [points, corners, isExact, precision] = pointsAlong(border, artwork);
    const bool isRound = border.isLoop() && corners.empty();
    if (border.isLoop()) {
        // A loop starts at a corner, or else at a point that is an end of the shape and so a natural knot.
        const auto reach = [origin = points.front()](QPointF point) { return lengthOf(point - origin); };
        const auto first = isRound ? std::ranges::max_element(points, {}, reach) : points.begin() + corners.front();
        for (int& corner : corners) corner -= static_cast<int>(first - points.begin());
        std::ranges::rotate(points, first);
        points.push_back(points.front());
    } else {
        points.front() = junctions[border.from];
        points.back() = junctions[border.to];
    }

    Outline curve;
    if (isExact) {
        curve.reserve(points.size());
        for (const QPointF point : points) curve.push_back(Node::of(point));
        return curve;
    }
    corners.push_back(static_cast<int>(points.size()) - 1);
    int first = 0;
    for (const int last : corners) {
        if (last > first)
            extend(curve, fitOutline(Polyline(points).subspan(first, last + 1 - first), isRound, precision));
        first = last;
    }
    return curve;
}

} // namespace

Tracing::Tracing(const Artwork& artwork, Pacer& pacer) {
    std::size_t length = 0;
    forBorders(artwork.map, pacer, [&](std::size_t, std::size_t) { ++length; });
    checkLimit(length, longestTracedBorders, "pixels of border between its colours");
    Regions regions = findRegions(artwork.map, pacer);
    checkLimit(regions.labels.size(), mostTracedShapes, "shapes");
    BorderGraph graph = findBorders(artwork.map, regions, pacer);
    m_labels = std::exchange(regions, {}).labels;

    const std::vector<QPointF> junctions = placeJunctions(graph, artwork, pacer);
    m_borders = std::move(graph.borders);
    parallelFor(m_borders.size(), 16, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) m_borders[i].curve = curveOf(m_borders[i], artwork, junctions);
    });

    m_sides.resize(m_labels.size());
    for (std::uint32_t i = 0; i < m_borders.size(); ++i) {
        if (i % 16'384 == 0) pacer.poll();
        const Border& border = m_borders[i];
        if (border.left != Regions::outside) m_sides[border.left].push_back({border.from, i, false});
        if (border.right != Regions::outside) m_sides[border.right].push_back({border.to, i, true});
    }
}

std::vector<Outline> Tracing::outlinesOf(std::uint32_t shape) const {
    return link(m_sides[shape]);
}

std::vector<Outline> Tracing::outlinesAround(const std::function<bool(std::uint32_t)>& isInside) const {
    std::vector<Side> sides;
    for (std::uint32_t i = 0; i < m_borders.size(); ++i) {
        const Border& border = m_borders[i];
        const bool left = border.left != Regions::outside && isInside(border.left),
                   right = border.right != Regions::outside && isInside(border.right);
        if (left != right) sides.push_back({left ? border.from : border.to, i, right});
    }
    return link(std::move(sides));
}

std::vector<Outline> Tracing::link(std::vector<Side> sides) const {
    std::ranges::sort(sides);
    std::vector<bool> used(sides.size());
    std::vector<Outline> outlines;
    for (std::size_t first = 0; first < sides.size(); ++first) {
        if (used[first]) continue;
        Outline& outline = outlines.emplace_back();
        for (std::size_t next = first;;) {
            used[next] = true;
            const Border& border = m_borders[sides[next].border];
            const bool isReversed = sides[next].isReversed;
            extend(outline, isReversed ? Outline(border.curve.rbegin(), border.curve.rend()) : border.curve);
            const std::uint32_t end = isReversed ? border.from : border.to;
            if (end == sides[first].start) break;
            next = std::ranges::lower_bound(sides, end, {}, &Side::start) - sides.begin();
            if (used[next]) ++next; // A shape that touches itself at a junction leaves it twice.
        }
    }
    return outlines;
}

} // namespace lloyd
