#pragma once

#include "app/scenes/camera_pose.h"

#include <QPointF>
#include <QSizeF>
#include <QTransform>

#include <array>

namespace lloyd {

using Vec3 = std::array<double, 3>;

struct Box {
    Vec3 low{}, high{};

    Vec3 center() const;
    bool operator==(const Box&) const = default;
};

/// The directions in the data that point right on the screen, up, and at the viewer.
struct CameraOrientation {
    Vec3 right{1, 0, 0}, up{0, 1, 0}, toward{0, 0, 1};

    bool operator==(const CameraOrientation&) const = default;
};

/// An orthographic map from the data to a viewport's logical pixels.
struct ScreenProjection {
    CameraOrientation orientation;
    Vec3 pivot{};
    QPointF pivotOnScreen;
    double scale = 1;      ///< Pixels for each unit of the data.
    Vec3 stretch{1, 1, 1}; ///< Multiplies each coordinate first, for those that have different units.

    QPointF map(const Vec3& point) const;

    /// The point under `position`, in the plane through the pivot that faces the viewer.
    Vec3 unmap(QPointF position) const;

    /// Greater is nearer.
    double nearness(const Vec3& point) const;

    /// Takes a picture made with this projection to where `other`, of the same orientation, would have it.
    QTransform transformTo(const ScreenProjection& other) const;

    bool operator==(const ScreenProjection&) const = default;
};

/// How a box of data is looked at. At first all of it is in view, whatever the viewport's size.
class Camera {
public:
    enum class Kind {
        Plane, ///< The first two coordinates, with the second pointing up.
        Image, ///< As `Plane`, but with the second pointing down and no margin.
        Cells, ///< As an image, but it always fills a square view, and zooms as far as one unit needs.
        Orbit, ///< Three coordinates, with the third pointing up.
    };

    Camera() = default;

    /// If `stretched`, each side of the box has a scale of its own, with which it fills the view.
    Camera(const Box& box, Kind kind, bool stretched = false) : m_box(box), m_kind(kind), m_stretched(stretched) {}

    const Box& box() const { return m_box; }
    bool orbits() const { return m_kind == Kind::Orbit; }
    ScreenProjection projection(QSizeF viewport) const;

    /// Positions and distances are in the viewport's logical pixels.
    void pan(QPointF distance, QSizeF viewport);
    void zoom(double factor, QPointF fixedPosition, QSizeF viewport);
    void orbit(QPointF distance);

    const CameraPose& pose() const { return m_pose; }

    /// Goes as near to `pose` as the camera's limits allow.
    void setPose(const CameraPose& pose, QSizeF viewport);

    bool operator==(const Camera&) const = default;

private:
    CameraOrientation orientation() const;
    double side(std::size_t axis) const;
    Vec3 stretch(QSizeF viewport) const;
    double fittingScale(QSizeF viewport) const;
    double limitedZoom(double zoom, QSizeF viewport) const;

    /// The width of a unit of the pose's shift over its height. A stretched plane's box has the viewport's shape.
    double shiftAspect(QSizeF viewport) const;

    Box m_box;
    Kind m_kind = Kind::Plane;
    bool m_stretched = false;
    CameraPose m_pose;
};

} // namespace lloyd
