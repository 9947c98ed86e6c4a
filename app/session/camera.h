#pragma once

#include <QPointF>
#include <QSizeF>
#include <QTransform>

#include <array>
#include <vector>

namespace lloyd {

using Vec3 = std::array<double, 3>;

/// The first three coordinates of one row of a row-major list, with 0 for any that it lacks.
template <typename T>
Vec3 pointAt(const std::vector<T>& rows, std::size_t columns, std::size_t row) {
    Vec3 point{};
    for (std::size_t j = 0; j < std::min(columns, point.size()); ++j) point[j] = rows[row * columns + j];
    return point;
}

struct Box {
    Vec3 low{}, high{};

    Vec3 center() const;
    bool operator==(const Box&) const = default;
};

/// The directions in the data that point right on the screen, up, and at the viewer.
struct Orientation {
    Vec3 right{1, 0, 0}, up{0, 1, 0}, toward{0, 0, 1};

    bool operator==(const Orientation&) const = default;
};

/// An orthographic map from the data to a viewport's logical pixels.
struct Projection {
    Orientation orientation;
    Vec3 pivot{};
    QPointF pivotOnScreen;
    double scale = 1; ///< Pixels for each unit of the data.

    QPointF map(const Vec3& point) const;

    /// The point under `position`, in the plane through the pivot that faces the viewer.
    Vec3 unmap(QPointF position) const;

    /// Greater is nearer.
    double nearness(const Vec3& point) const;

    /// Takes a picture made with this projection to where `other`, of the same orientation, would have it.
    QTransform transformTo(const Projection& other) const;

    bool operator==(const Projection&) const = default;
};

/// How a box of data is looked at. At first all of it is in view, whatever the viewport's size.
class Camera {
public:
    enum class Kind {
        Plane, ///< The first two coordinates, with the second pointing up.
        Image, ///< The same with the second pointing down, and with no margin.
        Orbit, ///< Three coordinates, with the third pointing up.
    };

    Camera() = default;
    Camera(const Box& box, Kind kind) : m_box(box), m_kind(kind) {}

    const Box& box() const { return m_box; }
    bool orbits() const { return m_kind == Kind::Orbit; }
    Projection projection(QSizeF viewport) const;

    /// Positions and distances are in the viewport's logical pixels.
    void pan(QPointF distance, QSizeF viewport);
    void zoom(double factor, QPointF fixedPosition, QSizeF viewport);
    void orbit(QPointF distance);

private:
    Orientation orientation() const;
    double fittingScale(QSizeF viewport) const;

    Box m_box;
    Kind m_kind = Kind::Plane;
    double m_yaw = 0.55, m_pitch = 0.38; // Radians.
    double m_zoom = 1;
    QPointF m_shift; ///< Of the box's centre from the viewport's, in the data's units.
};

} // namespace lloyd
