#pragma once

#include "compute/core/float_bits.h"
#include "compute/core/labels.h"
#include "compute/data/points_info.h"
#include "compute/image/color_point.h"
#include "compute/picture.h"

// How both backends turn points into a picture: where a point falls, its colour, and a pixel's shade.

namespace lloyd {

/// What a unit along one column adds to a point's position, in pixels.
struct ProjectionTerm {
    int column;
    float x, y;
};

/// A request's axes in the engine's units, without the columns that they do not use.
struct Projection {
    std::vector<ProjectionTerm> terms;
    float x = 0, y = 0;
};

Projection projectionOf(const PictureRequest& request, const PointsInfo& info);

constexpr std::uint32_t offPicture = 0xffffffff;

/// A `PictureRequest` with its arrays in the backend's memory.
struct Painter {
    PointsView points;
    const ProjectionTerm* terms;
    int termCount;
    float originX, originY;
    int width, height;
    LabelsView labels;   ///< Null bytes for none.
    const Argb* palette; ///< Null where points have their own colours.

    /// The index of the pixel that `row` falls in, or `offPicture`.
    LLOYD_PORTABLE std::uint32_t pixelOf(std::size_t row) const {
        float x = originX, y = originY;
        for (int i = 0; i < termCount; ++i) {
            const float value = points.at(row, terms[i].column);
            x += value * terms[i].x;
            y += value * terms[i].y;
        }
        if (!(x >= 0 && y >= 0 && x < static_cast<float>(width) && y < static_cast<float>(height))) return offPicture;
        return static_cast<std::uint32_t>(static_cast<int>(y) * width + static_cast<int>(x));
    }

    LLOYD_PORTABLE Argb colorOf(std::size_t row) const {
        if (palette) return palette[labels.bytes ? labels[row] : 0];
        float point[4] = {};
        for (int j = 0; j < 4; ++j)
            if (j < points.columns) point[j] = points.at(row, j);
        return colorAt(point, points.columns);
    }
};

inline Painter painterFor(const PictureRequest& request, const Projection& projection, const PointsView& points,
                          const ProjectionTerm* terms, LabelsView labels, const Argb* palette) {
    const auto termCount = static_cast<int>(projection.terms.size());
    return {points, terms, termCount, projection.x, projection.y, request.width, request.height, labels, palette};
}

/// The points in one pixel: their count and colour sums, two to a word so that the GPU needs two atomic additions.
struct PixelBin {
    /// A pixel takes no more points than this, which keeps its sums within 32 bits.
    static constexpr std::uint32_t capacity = 1 << 23;

    std::uint64_t redAndCount;
    std::uint64_t greenAndBlue;

    LLOYD_PORTABLE static constexpr PixelBin of(Argb color) {
        return {std::uint64_t{channelOf(color, 0)} << 32 | 1,
                std::uint64_t{channelOf(color, 1)} << 32 | channelOf(color, 2)};
    }

    LLOYD_PORTABLE std::uint32_t count() const { return static_cast<std::uint32_t>(redAndCount); }

    /// The mean colour, premultiplied by an opacity that grows with the logarithm of the count.
    LLOYD_PORTABLE std::uint32_t shade(std::uint32_t fullest) const {
        if (count() == 0) return 0;
        const float opacity = 0.3F + 0.7F * roughLog(count()) / roughLog(fullest);
        const float scale = opacity / static_cast<float>(count());
        const auto level = [&](std::uint64_t sum) {
            return static_cast<std::uint32_t>(static_cast<float>(static_cast<std::uint32_t>(sum)) * scale);
        };
        const auto alpha = static_cast<std::uint32_t>(255 * opacity + 0.5F);
        return alpha << 24 | level(redAndCount >> 32) << 16 | level(greenAndBlue >> 32) << 8 | level(greenAndBlue);
    }

private:
    /// Proportional to 1 + log2(count), near enough, and the same on host and device.
    LLOYD_PORTABLE static float roughLog(std::uint32_t count) {
        return static_cast<float>(static_cast<int>(floatBits(static_cast<float>(count)) - floatBits(0.5F)));
    }
};

} // namespace lloyd
