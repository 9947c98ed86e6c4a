#pragma once

#include <QPointF>

#include <cmath>
#include <span>

namespace lloyd {

using Polyline = std::span<const QPointF>;

inline double dot(QPointF a, QPointF b) {
    return QPointF::dotProduct(a, b);
}

inline double cross(QPointF a, QPointF b) {
    return a.x() * b.y() - a.y() * b.x();
}

inline double lengthOf(QPointF vector) {
    return std::sqrt(dot(vector, vector));
}

/// Returns the vector at length 1, or the null vector for itself.
inline QPointF unit(QPointF vector) {
    const double length = lengthOf(vector);
    return length > 1e-9 ? vector / length : QPointF();
}

struct StraightLine {
    QPointF through, direction;

    /// The line of least squares, directed from the first point towards the last.
    static StraightLine fitting(Polyline points) {
        QPointF mean;
        for (const QPointF point : points) mean += point / static_cast<double>(points.size());
        const QPointF chord = unit(points.back() - points.front()), normal(-chord.y(), chord.x());
        double spread = 1e-9, tilt = 0;
        for (const QPointF point : points) {
            spread += dot(point - mean, chord) * dot(point - mean, chord);
            tilt += dot(point - mean, chord) * dot(point - mean, normal);
        }
        return {mean, unit(chord + tilt / spread * normal)};
    }

    double offsetOf(QPointF point) const { return cross(direction, point - through); }
    QPointF nearestTo(QPointF point) const { return through + dot(point - through, direction) * direction; }
};

} // namespace lloyd
