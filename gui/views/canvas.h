#pragma once

#include "app/playback/playback.h"
#include "app/render/renderer.h"
#include "gui/paint/display.h"
#include "gui/paint/marks.h"

#include <QWidget>

namespace lloyd {

/// A view of a playback through a camera that the mouse moves: a drag pans or orbits, the wheel zooms about the
/// pointer, and a double click shows all again. The camera is kept for as long as the data's box is the same, or
/// it is being painted.
///
/// A subclass asks for its pictures as it paints, so a view that is hidden costs nothing.
class Canvas : public QWidget {
    Q_OBJECT
public:
    Canvas(const Playback& playback, const DisplayModel& display);

    /// In the coordinates of `viewportRect`.
    Viewport viewport() const;
    QRect viewportRect() const; ///< Its size is 0 where the margins take all of the room.

    void zoom(double factor);
    void resetCamera();

    /// Pans or orbits as a drag over `distance` would.
    void nudge(QPointF distance);

    const CameraPose& pose() const { return m_camera.pose(); }
    void setPose(const CameraPose& pose);

    /// Copies the current camera of `leader`.
    void follow(const Canvas& leader);

    /// Whether the camera has moved just now, so that a quick picture is worth more than a full one.
    bool moving() const { return m_settling.isActive(); }

    /// Makes the view count as `moving` for a moment, so that it draws quick previews.
    void hurry() { m_settling.start(); }

    /// Ends that moment, so that the view draws in full.
    void rest();

    const Playback& playback() const { return *m_playback; }

Q_SIGNALS:
    /// The user has moved the camera.
    void cameraChanged();
    /// The left button was pressed and let go without a drag, at a position in the viewport's coordinates.
    void clicked(QPointF position);

protected:
    /// Is called with the subject of each new run. Returns the camera that this subject starts with.
    virtual Camera adopt(const std::shared_ptr<const Subject>& source) = 0;

    /// Is called only while there is a subject, with the painter's origin at the viewport's corner.
    virtual void paint(QPainter& painter, const Theme& theme) = 0;
    virtual QMargins margins() const { return {}; }

    /// Requests the picture that the next paint will need. Returns whether one is being drawn. Its arrival repaints the
    /// view, so the old picture need not be painted again.
    virtual bool orderPicture() { return false; }

    /// Replaces the camera that fits the data, and resets the view if that has changed.
    void refit(const Camera& fitting);

    /// For `adopt`: whether `source` is the previous subject with strokes added or undone.
    bool continues(const Subject& source) const;

    const Moment& moment() const { return m_playback->moment(); }
    const Display& display() const { return m_display->value(); }
    const Camera& camera() const { return m_camera; }

    template <typename Artist>
    static Layer layerOf(const Renderer<Artist>& renderer) {
        const auto* picture = renderer.picture();
        return picture ? Layer{picture->drawing, picture->request.viewport} : Layer();
    }

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void cameraMoved();

    /// Repaints when the picture being drawn arrives, or after 30 ms, so as not to compete with the worker.
    void repaintSoon();

    const Playback* m_playback;
    const DisplayModel* m_display;
    Camera m_camera, m_fitting;
    DataRecipe m_adopted;
    QPointF m_pointer;
    std::optional<QPointF> m_pressedAt; ///< Set while the press may still turn out to be a click.
    QTimer m_settling, m_overdue;
};

} // namespace lloyd
