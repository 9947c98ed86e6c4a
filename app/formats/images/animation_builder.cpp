#include "app/formats/images/animation_builder.h"

#include "app/formats/images/image_builder.h"
#include "compute/core/inner_pacers.h"
#include "compute/core/text.h"
#include "compute/image/color_point.h"

#include <algorithm>

namespace lloyd {
namespace {

QSize checkedCanvas(QSize size, std::size_t frames) {
    constexpr double bytesPerPixel = 24; // The canvas, a frame and the decoder's copies of them.
    const double pixels = 1.0 * size.width() * size.height();
    // A single frame that is too large is refused below, like a still image.
    if (pixels <= maxPixels && (frames > maxFrames || pixels * static_cast<double>(frames) > maxAnimationPixels))
        throw ImageFault(QString::fromStdString(
            "it has " + counted(frames, "frame") + " of " + grouped(size.width()) + " × " + grouped(size.height()) +
            " pixels, and the limits for an animation are " + counted(maxFrames, "frame") + " and " +
            grouped(static_cast<std::uint64_t>(maxAnimationPixels / 1e6)) + " megapixels in all"));
    return checkedSize({.width = size.width(), .height = size.height(), .workingBytes = bytesPerPixel * pixels});
}

/// Porter and Duff's "over", for colours that are not premultiplied.
Argb over(Argb top, Argb bottom) {
    if (alphaOf(top) == 0) return bottom;
    if (alphaOf(top) == 255) return top;
    const unsigned upper = 255 * alphaOf(top), lower = (255 - alphaOf(top)) * alphaOf(bottom), both = upper + lower;
    Argb color = (both + 127) / 255;
    for (int channel = 0; channel < 3; ++channel)
        color = color << 8 | (upper * channelOf(top, channel) + lower * channelOf(bottom, channel) + both / 2) / both;
    return color;
}

} // namespace

AnimationBuilder::AnimationBuilder(QSize size, std::size_t frames, std::uint32_t plays, const ImageReading& reading,
                                   Pacer& pacer)
    : m_pacer(pacer),
      m_frameCount(frames),
      m_frames(checkedCanvas(size, frames), sizeof(Argb), plays),
      m_canvas(size, QImage::Format_ARGB32),
      m_facts{.image = {}, .reading = reading} {
    if (m_canvas.isNull()) throw std::bad_alloc();
    m_canvas.fill(0U);
    // One frame says little about the others, so samples are not stretched, nor alphas snapped.
    m_facts.reading.range = reading.range.value_or(SampleRange());
    m_facts.reading.alpha = reading.alpha.value_or(AlphaReading());
}

void AnimationBuilder::add(const FrameControl& control, const Decoder& decode) {
    Pacer pacer = pollingOnly(m_pacer);
    LoadedImage patch;
    if (decode)
        patch = decodeFully(m_facts.reading, [&](const ImageReading& reading) { return decode(reading, pacer); });
    if (decode && m_facts.image.isNull()) m_facts = patch;
    m_facts.losses |= patch.losses;

    const QRect area = QRect(control.corner, patch.image.size()) & m_canvas.rect();
    const bool disposes = control.disposal != FrameControl::Disposal::Keep && !area.isEmpty();
    QImage afterwards = disposes ? m_canvas.copy(area) : QImage();
    if (disposes && afterwards.isNull()) throw std::bad_alloc();
    if (control.disposal == FrameControl::Disposal::Clear) afterwards.fill(0U);
    draw(patch.image, area, control.blends);
    try {
        m_frames.append(m_canvas.constBits(), control.delay);
    } catch (const Error&) {
        throw ImageFault(QString::fromStdString("there is enough memory for only " + grouped(m_frames.frameCount()) +
                                                " of its " + counted(m_frameCount, "frame") +
                                                ". Shorten or shrink it in another program first"));
    }
    if (disposes) draw(afterwards, area, false);
    m_pacer.report(Phase::Preparation, static_cast<double>(m_frames.frameCount()) / static_cast<double>(m_frameCount));
}

void AnimationBuilder::draw(const QImage& patch, QRect area, bool blends) {
    for (int y = 0; y < area.height(); ++y) {
        const Pixels from(reinterpret_cast<const Argb*>(patch.constScanLine(y)), area.width());
        const std::span to(reinterpret_cast<Argb*>(m_canvas.scanLine(area.y() + y)) + area.x(), from.size());
        if (blends)
            std::ranges::transform(from, to, to.begin(), over);
        else
            std::ranges::copy(from, to.begin());
    }
}

LoadedImage AnimationBuilder::finish() {
    if (m_facts.image.isNull()) throw ImageFault("it has no pixels");
    return withFrames(std::move(m_facts), std::move(m_frames), m_pacer);
}

} // namespace lloyd
