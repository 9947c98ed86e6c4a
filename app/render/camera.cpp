#include "app/render/camera.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lloyd {
namespace {

/// How far `point` lies from the projection's pivot along `direction`.
double along(const Vec3& direction, const ScreenProjection& projection, const Vec3& point) {
    double sum = 0;
    for (std::size_t j = 0; j < direction.size(); ++j)
        sum += direction[j] * projection.stretch[j] * (point[j] - projection.pivot[j]);
    return sum;
}

} // namespace

Vec3 Box::center() const {
    return {(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2};
}

QPointF ScreenProjection::map(const Vec3& point) const {
    return pivotOnScreen +
           scale * QPointF(along(orientation.right, *this, point), -along(orientation.up, *this, point));
}

Vec3 ScreenProjection::unmap(QPointF position) const {
    const QPointF offset = (position - pivotOnScreen) / scale;
    Vec3 point = pivot;
    for (std::size_t j = 0; j < point.size(); ++j)
        point[j] += (offset.x() * orientation.right[j] - offset.y() * orientation.up[j]) / stretch[j];
    return point;
}

double ScreenProjection::nearness(const Vec3& point) const {
    return along(orientation.toward, *this, point);
}

QTransform ScreenProjection::transformTo(const ScreenProjection& other) const {
    // Only a plane's stretch changes with the viewport, and its axes are those of the screen.
    const auto ratio = [&](std::size_t axis) { return other.scale / scale * (other.stretch[axis] / stretch[axis]); };
    const QPointF shift = other.map(pivot) - QPointF(ratio(0) * pivotOnScreen.x(), ratio(1) * pivotOnScreen.y());
    return {ratio(0), 0, 0, ratio(1), shift.x(), shift.y()};
}

ScreenProjection Camera::projection(QSizeF viewport) const {
    const double scale = fittingScale(viewport) * m_pose.zoom;
    const QPointF shift(m_pose.shift.x() * shiftAspect(viewport), m_pose.shift.y());
    return {orientation(), m_box.center(), QPointF(viewport.width(), viewport.height()) / 2 + scale * shift, scale,
            stretch(viewport)};
}

void Camera::pan(QPointF distance, QSizeF viewport) {
    QPointF& shift = m_pose.shift;
    shift += QPointF(distance.x() / shiftAspect(viewport), distance.y()) / projection(viewport).scale;
    if (m_kind != Kind::Cells) return;
    const double most = side(0) / 2 * (1 - 1 / m_pose.zoom);
    shift = {std::clamp(shift.x(), -most, most), std::clamp(shift.y(), -most, most)};
}

void Camera::zoom(double factor, QPointF fixedPosition, QSizeF viewport) {
    const Vec3 fixedPoint = projection(viewport).unmap(fixedPosition);
    m_pose.zoom = limitedZoom(m_pose.zoom * factor, viewport);
    pan(fixedPosition - projection(viewport).map(fixedPoint), viewport);
}

void Camera::setPose(const CameraPose& pose, QSizeF viewport) {
    // Beyond this shift nothing is in view, and screen coordinates would overflow a painter's integers.
    const double reach = 100 * (m_stretched ? 1 : std::max({side(0), side(1), side(2)}));
    m_pose = pose;
    m_pose.zoom = limitedZoom(pose.zoom, viewport);
    m_pose.shift = {std::clamp(pose.shift.x(), -reach, reach), std::clamp(pose.shift.y(), -reach, reach)};
    pan({}, viewport);
}

double Camera::limitedZoom(double zoom, QSizeF viewport) const {
    constexpr double widestCell = 120;
    const double fitting = fittingScale(viewport);
    return m_kind == Kind::Cells ? std::clamp(zoom, 1.0, std::max(1.0, widestCell / fitting))
                                 : std::clamp(zoom, std::min(0.2, 0.5 / fitting), 2000.0);
}

double Camera::shiftAspect(QSizeF viewport) const {
    return m_stretched && !orbits() ? stretch(viewport)[0] * side(0) : 1;
}

void Camera::orbit(QPointF distance) {
    constexpr double radiansPerPixel = 0.008;
    m_pose.yaw -= distance.x() * radiansPerPixel;
    m_pose.pitch =
        std::clamp(m_pose.pitch + distance.y() * radiansPerPixel, -std::numbers::pi / 2, std::numbers::pi / 2);
}

CameraOrientation Camera::orientation() const {
    if (m_kind == Kind::Plane) return {};
    if (m_kind != Kind::Orbit) return {.up = {0, -1, 0}};
    const double sinYaw = std::sin(m_pose.yaw), cosYaw = std::cos(m_pose.yaw);
    const double sinPitch = std::sin(m_pose.pitch), cosPitch = std::cos(m_pose.pitch);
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
    // One scale serves every direction, so the box keeps its size as it turns. The margin is for the axes' labels.
    const double diagonal = std::hypot(extent(0), extent(1));
    return fit(viewport - QSizeF(70, 70) * (m_stretched ? 1.6 : 1), diagonal, 0.93 * extent(2) + 0.38 * diagonal);
}

} // namespace lloyd
