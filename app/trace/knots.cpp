#include "app/trace/knots.h"

#include <algorithm>
#include <optional>

namespace lloyd {
namespace {

/// Returns the point between `first` and `last` that is farthest from their chord, if that is over `tolerance`.
std::optional<int> outlierBetween(Polyline points, int first, int last, double tolerance) {
    const QPointF chord = points[last] - points[first];
    const double squaredLength = std::max(dot(chord, chord), 1e-12);
    std::optional<int> farthest;
    double most = tolerance * tolerance;
    for (int i = first + 1; i < last; ++i) {
        QPointF offset = points[i] - points[first];
        offset -= std::clamp(dot(offset, chord) / squaredLength, 0.0, 1.0) * chord;
        if (dot(offset, offset) > most) most = dot(offset, offset), farthest = i;
    }
    return farthest;
}

/// Douglas and Peucker's simplification, which appends the vertices after `first`. From a certain depth on it splits in
/// the middle, since a spiral or a comb would otherwise take quadratic time.
void simplify(Polyline points, int first, int last, double tolerance, int depth, std::vector<int>& vertices) {
    if (const std::optional<int> outlier = outlierBetween(points, first, last, tolerance)) {
        const int split = depth > 24 && last - first > 64 ? (first + last) / 2 : *outlier;
        simplify(points, first, split, tolerance, depth + 1, vertices);
        return simplify(points, split, last, tolerance, depth + 1, vertices);
    }
    // An earlier split may have fallen in the middle of a straight side.
    if (vertices.size() > 1 && !outlierBetween(points, vertices.end()[-2], last, tolerance)) vertices.pop_back();
    vertices.push_back(last);
}

/// Decides the knots from the sides of a polygon that follows the points. Vertex `i` is the start of side `i`.
class KnotFinder {
public:
    KnotFinder(Polyline points, bool closed, Precision precision)
        : m_points(points), m_closed(closed), m_tolerance(precision.tolerance), m_sharpness(precision.sharpness) {
        std::vector vertices{0};
        simplify(points, 0, static_cast<int>(points.size()) - 1, m_tolerance, 0, vertices);
        for (std::size_t i = 1; i < vertices.size(); ++i) m_sides.push_back({vertices[i - 1], vertices[i]});
        removeBevels();
    }

    std::vector<Knot> knots() const {
        const int count = static_cast<int>(m_sides.size());
        std::vector<Knot> knots;
        if (!m_closed) knots.push_back({m_points.front(), 0, 1, true});
        for (int i = m_closed ? 0 : 1; i < count; ++i) knots.push_back(knotAt(i));
        if (!m_closed) knots.push_back({m_points.back(), m_sides.back().last - 1, 0, true});
        for (int i = 0; i < count; ++i) findLine(i, knots[i], knots[(i + 1) % knots.size()]);
        if (m_closed) knots.push_back(knots.front());
        return knots;
    }

private:
    struct Side {
        int first = 0, last = 0;
        bool followsBevel = false;

        int steps() const { return last - first; }
    };

    const Side& side(int i) const { return m_sides[(i + m_sides.size()) % m_sides.size()]; }
    QPointF chordOf(const Side& side) const { return m_points[side.last] - m_points[side.first]; }
    double sizeOf(const Side& side) const { return lengthOf(chordOf(side)); }

    /// Returns where two sides would meet if nothing had rounded their corner, provided that this is near their ends.
    std::optional<QPointF> apexOf(const Side& in, const Side& out) const {
        constexpr int mostPoints = 20;
        const auto inner = [&](const Side& side) {
            const int margin = std::min(2, side.steps() / 3);
            return m_points.subspan(side.first + margin, side.steps() + 1 - 2 * margin);
        };
        const Polyline before = inner(in), after = inner(out);
        const auto a = StraightLine::fitting(before.last(std::min<std::size_t>(before.size(), mostPoints))),
                   b = StraightLine::fitting(after.first(std::min<std::size_t>(after.size(), mostPoints)));
        const double sine = cross(a.direction, b.direction);
        if (std::abs(sine) < 0.1) return std::nullopt;
        const QPointF apex = a.through + b.offsetOf(a.through) / sine * a.direction;
        // The sharper a tip is, the more of it is too thin to show in pixels.
        const double halfSine = std::sqrt((1 + dot(a.direction, b.direction)) / 2);
        const double lost = lengthOf(apex - (m_points[in.last] + m_points[out.first]) / 2);
        return lost * std::max(halfSine, 0.2) < 1 ? std::optional(apex) : std::nullopt;
    }

    /// Drops each short side that only cuts off the corner between two long ones.
    void removeBevels() {
        const int count = static_cast<int>(m_sides.size());
        std::vector<bool> isBevel(count);
        for (int i = m_closed ? 0 : 1; i < (m_closed ? count : count - 1); ++i) {
            const double size = sizeOf(side(i)), shorter = std::min(sizeOf(side(i - 1)), sizeOf(side(i + 1)));
            isBevel[i] = size < 2.6 && shorter > std::max(2 * size, 3.0) && apexOf(side(i - 1), side(i + 1));
        }
        std::vector<Side> kept;
        for (int i = 0; i < count; ++i)
            if (!isBevel[i]) kept.push_back({side(i).first, side(i).last, isBevel[(i + count - 1) % count]});
        m_sides = std::move(kept);
    }

    Knot knotAt(int vertex) const {
        const Side &in = side(vertex - 1), &out = side(vertex);
        const QPointF from = chordOf(in), to = chordOf(out);
        const double angle = std::abs(std::atan2(cross(from, to), dot(from, to)));
        const double sharpness = angle * std::min(lengthOf(from), lengthOf(to)) / (m_tolerance * m_sharpness);
        const QPointF at = m_points[out.first];
        if (sharpness > (angle > 0.25 ? 1 : 2) || (sharpness > 0.67 && (angle > 1.3 || out.followsBevel)))
            return {apexOf(in, out).value_or(at), in.last - 2, out.first + 2, true};

        // This is the tangent of the circle through three points, the middle one smoothed.
        const int reach = std::min(in.steps(), out.steps());
        const QPointF middle = reach < 4 ? at : (m_points[in.last - 1] + at + m_points[out.first + 1]) / 3;
        const QPointF back = middle - m_points[in.last - reach], ahead = m_points[out.first + reach] - middle;
        return {middle, in.last - 1, out.first + 1, false,
                unit(unit(back) * lengthOf(ahead) + unit(ahead) * lengthOf(back))};
    }

    /// Marks a side as a line if it is far longer than the sides of the curves that it runs into, and has no bow. Its
    /// smooth knots then move to where those curves leave the line.
    void findLine(int i, Knot& start, Knot& end) const {
        const Side& own = side(i);
        const auto standsOut = [&](const Knot& knot, int neighbor) {
            return knot.isCorner || sizeOf(own) > 2 * sizeOf(side(neighbor));
        };
        if (own.steps() < 8 || !standsOut(start, i - 1) || !standsOut(end, i + 1)) return;
        const int margin = own.steps() / 6, third = own.steps() * 3 / 8;
        const auto line = StraightLine::fitting(m_points.subspan(own.first + margin, own.steps() + 1 - 2 * margin));
        double bow = 0;
        for (int at = own.first + third; at <= own.last - third; ++at) bow += line.offsetOf(m_points[at]);
        if (std::abs(bow) > 0.09 * m_tolerance * (own.steps() + 1 - 2 * third)) return;

        start.startsLine = true;
        const auto settle = [&](Knot& knot, int at, int inwards) {
            for (int moved = 0; moved < margin && std::abs(line.offsetOf(m_points[at])) > m_tolerance / 5; ++moved)
                at += inwards;
            knot.at = line.nearestTo(m_points[at]);
            knot.tangent = line.direction;
            return at;
        };
        // The first knot of a loop has points at both ends of the row, so each knot keeps its far index there.
        if (!start.isCorner) {
            const int at = settle(start, own.first, 1);
            if (i > 0) start.before = at - 1;
        }
        if (!end.isCorner) {
            const int at = settle(end, own.last, -1);
            if (i + 1 < std::ssize(m_sides)) end.after = at + 1;
        }
    }

    Polyline m_points;
    bool m_closed;
    double m_tolerance, m_sharpness;
    std::vector<Side> m_sides;
};

} // namespace

std::vector<Knot> findKnots(Polyline points, bool closed, Precision precision) {
    return KnotFinder(points, closed, precision).knots();
}

} // namespace lloyd
