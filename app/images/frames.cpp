#include "app/images/frames.h"

#include "compute/image/color_point.h"

#include <algorithm>
#include <array>

namespace lloyd {
namespace {

std::size_t areaOf(QSize size) {
    return static_cast<std::size_t>(size.width()) * size.height();
}

QImage imageOfRows(const std::vector<Pixels>& rows) {
    QImage image(static_cast<int>(rows.front().size()), static_cast<int>(rows.size()), QImage::Format_ARGB32);
    if (image.isNull()) throw std::bad_alloc();
    auto* next = reinterpret_cast<Argb*>(image.bits());
    for (const Pixels row : rows) next = std::ranges::copy(row, next).out;
    return image;
}

/// Finds the rows that a sample must not miss.
class NewColorFinder {
public:
    /// Whether the row has a kind of alpha that no earlier one had, or a new colour while few are known.
    bool findsIn(Pixels row) {
        constexpr int mostColors = 1024;
        bool found = false;
        for (Argb previous = ~row.front(); const Argb pixel : row) {
            if (std::exchange(previous, pixel) == pixel) continue;
            found |= !std::exchange(m_kinds[static_cast<int>(kindOf(pixel))], true);
            if (m_count >= mostColors) continue;
            // Colours with the same alpha never share a slot.
            if (auto seen = m_seen[(pixel ^ alphaOf(pixel) * 0x9e3779) % m_seen.size()]; !seen) {
                seen = found = true;
                ++m_count;
            }
        }
        return found;
    }

private:
    std::vector<bool> m_seen = std::vector<bool>(1 << 24);
    int m_count = 0;
    std::array<bool, 3> m_kinds{};
};

/// Rows are taken in bands, so that the sample still shows gradients and small patches. Each frame gives other bands
/// than the one before, so every frame and every part of the picture has its share.
QImage sampleOf(const Animation& frames, Pacer& pacer) {
    constexpr std::size_t samplePixels = 8'000'000;
    constexpr int bandHeight = 32;
    const std::size_t step =
        std::min(frames.frameCount(), divideUp(frames.frameCount() * areaOf(frames.size()), samplePixels));
    NewColorFinder finder;
    std::vector<Pixels> rows;
    for (std::size_t frame = 0; frame < frames.frameCount(); ++frame) {
        pacer.poll();
        for (int y = 0; y < frames.size().height(); ++y) {
            const Pixels row = frames.colors(frame, y);
            if ((step > 1 && frames.changes(frame, y) && finder.findsIn(row)) || (frame + y / bandHeight) % step == 0)
                rows.push_back(row);
        }
    }
    return imageOfRows(rows);
}

} // namespace

QSize LoadedImage::size() const {
    return animation ? animation->size() : image.size();
}

LoadedImage frameOf(const LoadedImage& image, std::size_t frame, QRect area) {
    if (!image.animation) return image;
    if (area.isNull()) area = {QPoint(), image.size()};
    std::vector<Pixels> rows;
    for (int y = area.top(); y <= area.bottom(); ++y)
        rows.push_back(image.animation->colors(frame, y).subspan(area.x(), area.width()));
    LoadedImage still = image;
    still.image = imageOfRows(rows);
    still.animation = nullptr;
    return still;
}

LoadedImage withFrames(LoadedImage facts, Animation frames, Pacer& pacer) {
    facts.image = sampleOf(frames, pacer);
    facts.animation = std::make_shared<const Animation>(std::move(frames));
    return facts;
}

LoadedImage withEachFrame(const LoadedImage& animated, Pacer& pacer,
                          const std::function<LoadedImage(const LoadedImage& still)>& step) {
    const Timing& timing = animated.animation->timing();
    LoadedImage facts = step(frameOf(animated, 0));
    Animation frames(facts.size(), sizeof(Argb), timing.plays);
    for (std::size_t frame = 0; frame < timing.delays.size(); ++frame) {
        pacer.poll();
        const LoadedImage still = frame == 0 ? facts : step(frameOf(animated, frame));
        frames.append(still.image.constBits(), timing.delays[frame]);
        facts.losses |= still.losses;
    }
    return withFrames(std::move(facts), std::move(frames), pacer);
}

bool isSampled(const LoadedImage& image) {
    return image.animation && image.pixels().size() < image.animation->frameCount() * areaOf(image.size());
}

} // namespace lloyd
