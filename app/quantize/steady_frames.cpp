#include "app/quantize/steady_frames.h"

#include "app/images/frames.h"
#include "compute/core/inner_pacers.h"
#include "compute/image/color_point.h"

#include <algorithm>
#include <unordered_set>

namespace lloyd {
namespace {

/// A lossy source jitters by up to two levels either way, so two frames of a still pixel may differ by this much.
constexpr int jitterLevels = 4;

/// Whether the palette has all the image's colours. Then no change is taken for jitter, and nothing is lost.
bool holdsEveryColor(std::span<const Argb> palette, const PlacedImage& source) {
    if (source.colors.info().rows > palette.size()) return false;
    const std::unordered_set entries(palette.begin(), palette.end());
    return std::ranges::all_of(source.image.pixels(), [&](Argb pixel) { return entries.contains(pixel); });
}

bool isWithin(int levels, Argb a, Argb b) {
    if (a == b) return true;
    for (int shift = 0; shift < 32; shift += 8)
        if (std::abs(static_cast<int>(a >> shift & 255) - static_cast<int>(b >> shift & 255)) > levels) return false;
    return kindOf(a) == kindOf(b);
}

/// Returns `changed` with enough around it for error diffusion to settle and for specks to be told from larger patches.
/// Its corner is on a grid, so that an ordered pattern continues that of the whole frame.
QRect withContext(QRect changed, QSize frame, const FinishSettings& settings) {
    constexpr int grid = 64;
    const int margin = std::max(16, settings.despeckle);
    const QRect area = changed.adjusted(-margin, -margin, margin, margin) & QRect(QPoint(), frame);
    return area.adjusted(-(area.x() % grid), -(area.y() % grid), 0, 0);
}

/// The labels of the latest frame, and for each pixel the colour that its label was chosen for.
class SteadyLabels {
public:
    SteadyLabels(const Animation& frames, const Labels& first, int tolerance)
        : m_frames(frames),
          m_width(frames.size().width()),
          m_tolerance(tolerance),
          m_first(first.view()),
          m_labels(first.size(), maxNarrowClusters + (m_first.wide ? 1 : 0)),
          m_anchors(first.size()),
          m_stale(first.size()) {
        std::copy_n(m_first.bytes, first.byteCount(), m_labels.view().bytes);
        frames.copyFrame(0, m_anchors.data());
    }

    /// Moves on to the next frame, and returns the bounds of the pixels that need a new label.
    QRect advanceTo(std::size_t frame) {
        const LabelsView labels = m_labels.view();
        QRect stale;
        for (int y = 0; y < m_frames.size().height(); ++y) {
            if (!m_frames.changes(frame, y)) continue;
            const Pixels now = m_frames.colors(frame, y), first = m_frames.colors(0, y);
            int left = m_width, right = -1;
            for (int x = 0; x < m_width; ++x) {
                const std::size_t index = indexOf(x, y);
                if (isWithin(m_tolerance, now[x], m_anchors[index])) continue;
                const bool isBack = isWithin(m_tolerance, now[x], first[x]);
                m_anchors[index] = isBack ? first[x] : now[x];
                labels.set(index, m_first[index]);
                if (isBack) continue;
                m_stale[index] = 1;
                left = std::min(left, x);
                right = x;
            }
            if (left <= right) stale |= QRect(QPoint(left, y), QPoint(right, y));
        }
        return stale;
    }

    /// Gives the pixels that need a new label the one in `fresh`, which covers `area`.
    void refresh(QRect area, LabelsView fresh) {
        const LabelsView labels = m_labels.view();
        std::size_t from = 0;
        for (int y = area.top(); y <= area.bottom(); ++y)
            for (int x = area.left(); x <= area.right(); ++x, ++from)
                if (std::exchange(m_stale[indexOf(x, y)], 0) != 0) labels.set(indexOf(x, y), fresh[from]);
    }

    const void* bytes() const { return m_labels.view().bytes; }

private:
    std::size_t indexOf(int x, int y) const { return static_cast<std::size_t>(y) * m_width + x; }

    const Animation& m_frames;
    int m_width, m_tolerance;
    LabelsView m_first;
    Labels m_labels;
    std::vector<Argb> m_anchors;
    std::vector<std::uint8_t> m_stale;
};

} // namespace

IndexedImage finishStill(const PlacedImage& source, const LoadedImage& still, std::span<const Argb> palette,
                         const FinishSettings& settings, Pacer& pacer) {
    Pacer within = pollingOnly(pacer);
    const auto colors = source.backend.loadImage(still.pixels(), within, source.colors.info().space);
    return finish({source.backend, still, *colors}, palette, settings, within);
}

IndexedImage finishFrames(const PlacedImage& source, std::span<const Argb> palette, const FinishSettings& settings,
                          Pacer& pacer) {
    const Animation& frames = *source.image.animation;
    const auto finished = [&](std::size_t frame, QRect area) {
        return finishStill(source, frameOf(source.image, frame, area), palette, settings, pacer);
    };
    IndexedImage result = finished(0, {});
    SteadyLabels labels(frames, result.labels, holdsEveryColor(palette, source) ? 0 : jitterLevels);
    Animation steady(frames.size(), result.labels.view().wide ? 2 : 1, frames.timing().plays);
    for (std::size_t frame = 0; frame < frames.frameCount(); ++frame) {
        pacer.poll();
        if (const QRect stale = labels.advanceTo(frame); !stale.isEmpty()) {
            const QRect area = withContext(stale, frames.size(), settings);
            labels.refresh(area, finished(frame, area).labels.view());
        }
        steady.append(labels.bytes(), frames.timing().delays[frame]);
    }
    result.animation = std::make_shared<const Animation>(std::move(steady));
    return result;
}

} // namespace lloyd
