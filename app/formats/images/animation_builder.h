#pragma once

#include "app/images/frames.h"

namespace lloyd {

constexpr std::size_t maxFrames = 50'000;
constexpr double maxAnimationPixels = 5e9; ///< Frames times pixels.

/// How a file draws one of its frames on the canvas.
struct FrameControl {
    /// What becomes of the frame's area once it has been shown.
    enum class Disposal { Keep, Clear, Restore };

    QPoint corner = {};
    double delay = 0;    ///< In milliseconds.
    bool blends = false; ///< Whether the canvas shows through the frame. Otherwise the frame replaces it.
    Disposal disposal = Disposal::Keep;
};

/// The part of decoding an animation that all formats share. It draws the frames on a canvas that starts clear, as
/// browsers do whatever background colour the file names.
class AnimationBuilder {
public:
    using Decoder = std::function<LoadedImage(const ImageReading& reading, Pacer& pacer)>;

    /// Throws an `ImageFault` if the animation is too large.
    AnimationBuilder(QSize size, std::size_t frames, std::uint32_t plays, const ImageReading& reading, Pacer& pacer);

    /// Draws the image that `decode` returns, as far as it lies on the canvas. A null `decode` draws nothing.
    void add(const FrameControl& control, const Decoder& decode);

    LoadedImage finish();

private:
    void draw(const QImage& patch, QRect area, bool blends);

    Pacer& m_pacer;
    std::size_t m_frameCount;
    Animation m_frames;
    QImage m_canvas;
    LoadedImage m_facts; ///< The notes, resolution and decisions of the first frame, which hold for all.
};

} // namespace lloyd
