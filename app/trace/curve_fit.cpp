#include "app/trace/curve_fit.h"

#include <algorithm>
#include <array>
#include <utility>

namespace lloyd {
namespace {

/// The Bézier curve between two knots that is nearest to the points between them. It alternates between least squares
/// for the handles and a Newton step for each point's place on the curve.
class Cubic {
public:
    Cubic(Polyline all, const Knot& from, const Knot& to, double tolerance)
        : m_points(all.subspan(std::min<std::size_t>(from.after, all.size()), std::max(to.before + 1 - from.after, 0))),
          m_ends{from.at, to.at},
          m_tangents{from.tangent, -to.tangent} {
        QPointF last = from.at;
        for (const QPointF point : m_points)
            m_places.push_back(m_length += lengthOf(point - std::exchange(last, point)));
        m_length += lengthOf(to.at - last) + 1e-9;
        for (double& place : m_places) place /= m_length;
        for (int end = 0; end < 2; ++end) {
            const QPointF chord = m_ends[1 - end] - m_ends[end];
            m_arms[end] = (m_tangents[end].isNull() ? chord : m_tangents[end] * lengthOf(chord)) * 0.36;
        }
        for (int round = 0; round < 8; ++round) {
            if (m_points.size() > 2) fitArms();
            error = movePlaces();
            if (error < tolerance / 4 || error > 8 * tolerance) break;
        }
    }

    void appendTo(Outline& outline) const {
        const QPointF chord = unit(m_ends[1] - m_ends[0]);
        if (std::max(std::abs(cross(chord, m_arms[0])), std::abs(cross(chord, m_arms[1]))) > 0.15 || chord.isNull())
            for (int end = 0; end < 2; ++end) outline.push_back(Node::of(m_ends[end] + m_arms[end], true));
        outline.push_back(Node::of(m_ends[1]));
    }

    double error = 0; ///< The greatest distance of a point from the curve.

private:
    void fitArms() {
        std::array<double, 2> own{};
        std::array<QPointF, 2> pull{};
        double shared = 0;
        for (std::size_t i = 0; i < m_points.size(); ++i) {
            const double t = m_places[i], s = 1 - t;
            const std::array weights{3 * s * s * t, 3 * s * t * t};
            const QPointF rest = m_points[i] - m_ends[0] - (weights[1] + t * t * t) * (m_ends[1] - m_ends[0]);
            for (int end = 0; end < 2; ++end) {
                own[end] += weights[end] * weights[end];
                pull[end] += weights[end] * rest;
            }
            shared += weights[0] * weights[1];
        }
        // Each arm in turn is solved for, and then held to its tangent and to a length that makes no loop.
        for (int turn = 0; turn < 16; ++turn) {
            const int end = turn % 2;
            const QPointF free = (pull[end] - shared * m_arms[1 - end]) / (own[end] + 1e-9);
            const QPointF direction = m_tangents[end].isNull() ? unit(free) : m_tangents[end];
            m_arms[end] = direction * std::clamp(dot(free, direction), 0.1 * m_length, 0.7 * m_length);
        }
    }

    double movePlaces() {
        const QPointF chord = m_ends[1] - m_ends[0];
        const QPointF c1 = 3 * m_arms[0], c2 = 3 * (chord + m_arms[1]) - 2 * c1, c3 = chord - c1 - c2;
        const auto missAt = [&](double t, QPointF point) { return m_ends[0] + t * (c1 + t * (c2 + t * c3)) - point; };
        double worst = 0;
        for (std::size_t i = 0; i < m_points.size(); ++i) {
            double& t = m_places[i];
            const QPointF speed = c1 + t * (2 * c2 + 3 * t * c3);
            t = std::clamp(t - dot(missAt(t, m_points[i]), speed) / (dot(speed, speed) + 1e-9), 0.0, 1.0);
            const QPointF miss = missAt(t, m_points[i]);
            worst = std::max(worst, dot(miss, miss));
        }
        return std::sqrt(worst);
    }

    Polyline m_points;
    std::array<QPointF, 2> m_ends;
    std::array<QPointF, 2> m_tangents; ///< Pointing into the curve. A null one leaves the direction free.
    std::array<QPointF, 2> m_arms;     ///< From each end to its handle.
    std::vector<double> m_places;      ///< The curve's parameter at each point.
    double m_length = 0;
};

} // namespace

Outline fitOutline(Polyline points, bool closed, Precision precision) {
    constexpr std::size_t mostSkippedKnots = 12; // This keeps the time linear.
    // A speck gets a smaller tolerance, or it would collapse.
    const double tolerance = std::min(precision.tolerance, 0.1 + 0.03 * static_cast<double>(points.size()));
    const std::vector<Knot> knots = findKnots(points, closed, {tolerance, precision.sharpness});
    Outline outline{Node::of(knots.front().at)};
    for (std::size_t from = 0, to = 1; to < knots.size(); from = to++) {
        if (knots[from].startsLine) {
            outline.push_back(Node::of(knots[to].at));
            continue;
        }
        Cubic best(points, knots[from], knots[to], tolerance);
        for (; to + 1 < knots.size() && to - from <= mostSkippedKnots; ++to) {
            if (knots[to].isCorner || knots[to].startsLine) break;
            Cubic longer(points, knots[from], knots[to + 1], tolerance);
            if (longer.error > 0.7 * tolerance) break;
            best = std::move(longer);
        }
        best.appendTo(outline);
    }
    return outline;
}

} // namespace lloyd
