#pragma once

#include "app/render/image_picture.h"
#include "gui/views/canvas.h"

namespace lloyd {

/// An image and its quantized form under one camera, either side of a divider that can be dragged.
class ImageView : public Canvas {
    Q_OBJECT
public:
    ImageView(const Playback& playback, const DisplayModel& display);

    /// Zooms so that a pixel of the image is one of the screen.
    void showActualPixels();

    /// The divider's position, and a distance to move it, are shares of the width.
    double divider() const { return m_divider; }
    void moveDivider(double distance);

    /// Chooses the frame of an animated image, for both sides.
    void showAnimationFrame(std::size_t frame);

    /// Whether a picture of either side is still being made.
    bool isDrawing() const { return m_original.busy() || m_quantized.busy(); }

    /// The size of the palette that the quantized side was last painted with; 0 if it was empty.
    int colorsPainted() const { return m_colorsPainted; }

Q_SIGNALS:
    /// The original's colour where the user clicked while `Display::picking`.
    void picked(lloyd::Argb color);

private:
    Camera adopt(const std::shared_ptr<const Subject>& source) override;
    void paint(QPainter& painter, const Theme& theme) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

    /// Returns the labelling of `frame`. A large image first shows a new palette without slow dithering or despeckling.
    PixelLabelling nextLabelling(const Frame& frame) const;

    void pick(QPointF position);
    bool onDivider(QPointF position) const;

    Renderer<ImageArtist> m_original, m_quantized;
    double m_divider = 0.5; ///< As a share of the width.
    bool m_dividerHeld = false;
    int m_colorsPainted = 0;
    std::size_t m_animationFrame = 0;
};

} // namespace lloyd
