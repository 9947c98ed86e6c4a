#include "app/formats/images/frame_patcher.h"

#include "compute/image/color_point.h"

#include <algorithm>

namespace lloyd {

FramePatcher::FramePatcher(const IndexedImage& image, const Rules& rules)
    : m_frames(image.animation), m_rules(rules), m_palette(image.palette) {
    if (rules.alwaysBlends) std::ranges::transform(m_palette, m_palette.begin(), hardenedColor);
    m_clear = static_cast<int>(std::ranges::find(m_palette, 0U) - m_palette.begin());
    if (m_clear < std::ssize(m_palette) || m_clear >= rules.mostColors) return;
    m_palette.push_back(0);
    if (!maskingPays()) m_palette.pop_back();
}

FramePatch FramePatcher::next() {
    const std::size_t frame = m_next++;
    const QRect vanishing = m_rules.alwaysBlends ? vanishingArea(frame) : QRect();
    QRect area = changedArea(frame) | vanishing;
    if (area.isEmpty()) area = {0, 0, 1, 1}; // No format has empty frames.
    area.adjust(-(area.x() % m_rules.alignment), -(area.y() % m_rules.alignment), 0, 0);
    Runs runs;
    FramePatch patch = cut(frame, area, runs);
    patch.clearsAfter = !vanishing.isEmpty();
    m_cleared = patch.clearsAfter ? area : QRect();
    return patch;
}

/// Returns the label that is on the canvas before `frame` is drawn.
int FramePatcher::shownAt(std::size_t frame, int x, int y) const {
    const bool cleared =
        y >= m_cleared.top() && y <= m_cleared.bottom() && x >= m_cleared.left() && x <= m_cleared.right();
    return frame == 0 || cleared ? m_clear : canonical(m_frames->labels(frame - 1, y)[x]);
}

QRect FramePatcher::boundsWhere(const auto& rowMay, const auto& pixelDoes) const {
    const QSize size = m_frames->size();
    QRect bounds;
    for (int y = 0; y < size.height(); ++y) {
        if (!rowMay(y)) continue;
        int left = 0, right = size.width() - 1;
        while (left <= right && !pixelDoes(left, y)) ++left;
        while (left < right && !pixelDoes(right, y)) --right;
        if (left <= right) bounds |= QRect(QPoint(left, y), QPoint(right, y));
    }
    return bounds;
}

QRect FramePatcher::changedArea(std::size_t frame) const {
    if (frame == 0) return {QPoint(), m_frames->size()};
    return boundsWhere(
        [&](int y) { return m_frames->changes(frame, y) || (y >= m_cleared.top() && y <= m_cleared.bottom()); },
        [&](int x, int y) { return canonical(m_frames->labels(frame, y)[x]) != shownAt(frame, x, y); });
}

/// Returns the bounds of the pixels that become clear in the next frame. After the last that is the first, as some
/// players do not clear the canvas when they start again.
QRect FramePatcher::vanishingArea(std::size_t frame) const {
    if (m_clear == std::ssize(m_palette)) return {};
    const std::size_t following = (frame + 1) % m_frames->frameCount();
    return boundsWhere([&](int y) { return m_frames->changes(following, y); },
                       [&](int x, int y) {
                           return m_palette[m_frames->labels(following, y)[x]] == 0 &&
                                  m_palette[m_frames->labels(frame, y)[x]] != 0;
                       });
}

/// Returns the plain or the masked patch, whichever has fewer runs, and adds the runs of both to `runs`.
FramePatch FramePatcher::cut(std::size_t frame, QRect area, Runs& runs) const {
    const std::size_t count = static_cast<std::size_t>(area.width()) * area.height();
    const int colors = static_cast<int>(m_palette.size());
    Labels plain(count, colors), masked(count, colors);
    const LabelsView plainView = plain.view(), maskedView = masked.view();
    bool canMask = frame > 0 && m_clear < colors;
    Runs own;
    std::size_t index = 0;
    for (int y = area.top(), lastPlain = -1, lastMasked = -1; y <= area.bottom(); ++y) {
        const LabelsView row = m_frames->labels(frame, y);
        for (int x = area.left(); x <= area.right(); ++x, ++index) {
            const int label = canonical(row[x]);
            plainView.set(index, label);
            own.plain += std::exchange(lastPlain, label) != label ? 1 : 0;
            if (!canMask) continue;
            // Only an opaque pixel hides the one below. One that stays is still written if it continues a run.
            const bool stays = label == shownAt(frame, x, y), opaque = alphaOf(m_palette[label]) == 255;
            canMask = stays || opaque;
            const int written = stays && (!opaque || label != lastMasked) ? m_clear : label;
            maskedView.set(index, written);
            own.masked += std::exchange(lastMasked, written) != written ? 1 : 0;
        }
    }
    const bool masks = canMask && own.masked < own.plain;
    runs.plain += own.plain;
    runs.masked += masks ? own.masked : own.plain;
    return {area.topLeft(), {area.size(), std::move(masks ? masked : plain), m_palette}, masks};
}

/// One more entry may take another bit for each pixel, so it must save a tenth of the runs in a sample of the frames.
bool FramePatcher::maskingPays() const {
    Runs runs;
    for (std::size_t frame = 1; frame < m_frames->frameCount();
         frame += divideUp(m_frames->frameCount(), std::size_t{16}))
        if (const QRect area = changedArea(frame); !area.isEmpty()) cut(frame, area, runs);
    return 10 * runs.masked < 9 * runs.plain;
}

} // namespace lloyd
