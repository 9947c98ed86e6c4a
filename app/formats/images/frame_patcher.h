#pragma once

#include "app/images/animation.h"
#include "app/images/indexed_image.h"

#include <QRect>

namespace lloyd {

/// The part of a frame that a file must store.
struct FramePatch {
    QPoint corner;
    IndexedImage image;       ///< It has the patcher's palette.
    bool blends = false;      ///< Whether its clear pixels leave the canvas as it is. Otherwise they replace it.
    bool clearsAfter = false; ///< Whether its area must be cleared before the next frame is drawn.
};

/// Cuts an animation into the rectangles that change from frame to frame. Within one, the pixels that stay are made
/// clear where that should compress better.
class FramePatcher {
public:
    /// What a format's frames can do.
    struct Rules {
        int mostColors = 256;
        int alignment = 1;         ///< A corner's coordinates are multiples of this.
        bool alwaysBlends = false; ///< As in a GIF, where only `clearsAfter` can make a pixel clear.
    };

    /// `image` must be animated.
    FramePatcher(const IndexedImage& image, const Rules& rules);

    /// The image's palette, which gains a clear entry if it has none and the patches need one.
    const std::vector<Argb>& palette() const { return m_palette; }

    /// Returns the patch of the first frame, and then that of each next one.
    FramePatch next();

private:
    /// The number of runs of equal labels in a patch, which stands for its compressed size.
    struct Runs {
        std::size_t plain = 0, masked = 0;
    };

    int canonical(int label) const { return m_palette[label] == 0 ? m_clear : label; }
    int shownAt(std::size_t frame, int x, int y) const;
    QRect boundsWhere(const auto& rowMay, const auto& pixelDoes) const;
    QRect changedArea(std::size_t frame) const;
    QRect vanishingArea(std::size_t frame) const;
    FramePatch cut(std::size_t frame, QRect area, Runs& runs) const;
    bool maskingPays() const;

    std::shared_ptr<const Animation> m_frames;
    Rules m_rules;
    std::vector<Argb> m_palette;
    int m_clear; ///< The first clear entry, or else the palette's size.
    std::size_t m_next = 0;
    QRect m_cleared; ///< The area that the last patch clears.
};

} // namespace lloyd
