#include "app/session/camera.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lloyd {
namespace {

/// How far `point` lies from the projection's pivot along `direction`.
double along(const Vec3& direction, const Projection& projection, const Vec3& point) {
    double sum = 0;
    for (std::size_t j = 0; j < direction.size(); ++j)
        sum += direction[j] * projection.stretch[j] * (point[j] - projection.pivot[j]);
    return sum;
}

} // namespace

Vec3 Box::center() const {
    return {(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2};
}

QPointF Projection::map(const Vec3& point) const {
    return pivotOnScreen +
           scale * QPointF(along(orientation.right, *this, point), -along(orientation.up, *this, point));
}

Vec3 Projection::unmap(QPointF position) const {
    const QPointF offset = (position - pivotOnScreen) / scale;
    Vec3 point = pivot;
    for (std::size_t j = 0; j < point.size(); ++j)
        point[j] += (offset.x() * orientation.right[j] - offset.y() * orientation.up[j]) / stretch[j];
    return point;
}

double Projection::nearness(const Vec3& point) const {
    return along(orientation.toward, *this, point);
}

QTransform Projection::transformTo(const Projection& other) const {
    // Only a plane's stretch changes with the viewport, and its axes are those of the screen.
    const auto ratio = [&](std::size_t axis) { return other.scale / scale * (other.stretch[axis] / stretch[axis]); };
    const QPointF shift = other.map(pivot) - QPointF(ratio(0) * pivotOnScreen.x(), ratio(1) * pivotOnScreen.y());
    return {ratio(0), 0, 0, ratio(1), shift.x(), shift.y()};
}

Projection Camera::projection(QSizeF viewport) const {
    const double scale = fittingScale(viewport) * m_zoom;
    return {orientation(), m_box.center(), QPointF(viewport.width(), viewport.height()) / 2 + scale * m_shift, scale,
            stretch(viewport)};
}

void Camera::pan(QPointF distance, QSizeF viewport) {
    m_shift += distance / projection(viewport).scale;
    if (m_kind != Kind::Cells) return;
    const double most = side(0) / 2 * (1 - 1 / m_zoom);
    m_shift = {std::clamp(m_shift.x(), -most, most), std::clamp(m_shift.y(), -most, most)};
}

void Camera::zoom(double factor, QPointF fixedPosition, QSizeF viewport) {
    const Vec3 fixedPoint = projection(viewport).unmap(fixedPosition);
    constexpr double widestCell = 120;
    const double fitting = fittingScale(viewport);
    m_zoom = m_kind == Kind::Cells ? std::clamp(m_zoom * factor, 1.0, std::max(1.0, widestCell / fitting))
                                   : std::clamp(m_zoom * factor, std::min(0.2, 0.5 / fitting), 2000.0);
    pan(fixedPosition - projection(viewport).map(fixedPoint), viewport);
}

void Camera::orbit(QPointF distance) {
    constexpr double radiansPerPixel = 0.008;
    m_yaw -= distance.x() * radiansPerPixel;
    m_pitch = std::clamp(m_pitch + distance.y() * radiansPerPixel, -std::numbers::pi / 2, std::numbers::pi / 2);
}

Orientation Camera::orientation() const {
    if (m_kind == Kind::Plane) return {};
    if (m_kind != Kind::Orbit) return {.up = {0, -1, 0}};
    const double sinYaw = std::sin(m_yaw), cosYaw = std::cos(m_yaw);
    const double sinPitch = std::sin(m_pitch), cosPitch = std::cos(m_pitch);
    return {{cosYaw, sinYaw, 0},
            {-sinYaw * sinPitch, cosYaw * sinPitch, cosPitch},
            {sinYaw * cosPitch, -cosYaw * cosPitch, sinPitch}};
}

double Camera::side(std::size_t axis) const {
    return m_box.high[axis] > m_box.low[axis] ? m_box.high[axis] - m_box.low[axis] : 1;
}

Vec3 Camera::stretch(QSizeF viewport) const {
    if (!m_stretched) return {1, 1, 1};
    if (orbits()) return {1 / side(0), 1 / side(1), 0.8 / side(2)};
    return {std::max(viewport.width(), 1.0) / std::max(viewport.height(), 1.0) / side(0), 1 / side(1), 1};
}

double Camera::fittingScale(QSizeF viewport) const {
    const auto extent = [this, factors = stretch(viewport)](std::size_t axis) { return side(axis) * factors[axis]; };
    const auto fit = [](QSizeF room, double width, double height) {
        return std::min(std::max(room.width(), 1.0) / width, std::max(room.height(), 1.0) / height);
    };
    if (!orbits()) return fit(viewport, extent(0), extent(1)) * (m_kind == Kind::Plane ? 0.92 : 1);
    // The same for every direction, so that the box does not breathe as it turns. The margin is for the axes' labels.
    const double diagonal = std::hypot(extent(0), extent(1));
    return fit(viewport - QSizeF(70, 70) * (m_stretched ? 1.6 : 1), diagonal, 0.93 * extent(2) + 0.38 * diagonal);
}

} // namespace lloyd
