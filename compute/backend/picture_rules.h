#pragma once

#include "compute/backend/picture.h"
#include "compute/core/float_bits.h"
#include "compute/core/labels.h"
#include "compute/data/points_info.h"
#include "compute/image/color_point.h"

// How both backends turn points into a picture: where a point falls, its colour, and a pixel's shade.

namespace lloyd {

/// What a unit along one column adds to a point's position, in pixels.
struct ProjectionTerm {
    int column;
    float x, y;
};

/// A request's axes in the engine's units, without the columns that they do not use.
struct PictureProjection {
    std::vector<ProjectionTerm> terms;
    float x = 0, y = 0;
    ColorSpace space = ColorSpace::Srgb;
};

PictureProjection projectionOf(const PictureRequest& request, const PointsInfo& info);

constexpr std::uint32_t offPicture = 0xffffffff;

/// What a point adds to the picture.
struct Dot {
    std::uint32_t pixel; ///< Or `offPicture`.
    Argb color;          ///< In place of alpha, how many points it counts as.
};

/// The arrays of a `PictureRequest` in the backend's memory. Each is null where the request has none.
struct PictureArrays {
    const ProjectionTerm* terms;
    LabelsView labels, before;
    const Argb* palette;
    const float* rampCenters;
};

/// A `PictureRequest` as a backend's loop needs it.
class Painter {
public:
    Painter(const PictureRequest& request, const PictureProjection& projection, const PointsView& points,
            const PictureArrays& arrays)
        : m_points(points),
          m_arrays(arrays),
          m_termCount(static_cast<int>(projection.terms.size())),
          m_originX(projection.x),
          m_originY(projection.y),
          m_width(request.width),
          m_height(request.height),
          m_highlight(request.highlight),
          m_rampLast(static_cast<float>(request.palette.size()) - 1),
          m_rampEnd(request.rampEnd),
          m_space(projection.space) {}

    LLOYD_PORTABLE Dot dotOf(std::size_t row) const {
        constexpr Argb highlightWeight = 24;
        const bool changed = m_arrays.before.bytes && m_arrays.before[row] != m_arrays.labels[row];
        return {pixelOf(row),
                changed ? highlightWeight << 24 | (m_highlight & 0xffffff) : 1 << 24 | (colorOf(row) & 0xffffff)};
    }

private:
    LLOYD_PORTABLE std::uint32_t pixelOf(std::size_t row) const {
        float x = m_originX, y = m_originY;
        for (int i = 0; i < m_termCount; ++i) {
            const ProjectionTerm& term = m_arrays.terms[i];
            const float value = m_points.at(row, term.column);
            x += value * term.x;
            y += value * term.y;
        }
        if (x >= 0 && y >= 0 && x < static_cast<float>(m_width) && y < static_cast<float>(m_height))
            return static_cast<std::uint32_t>(static_cast<int>(y) * m_width + static_cast<int>(x));
        return offPicture;
    }

    LLOYD_PORTABLE Argb colorOf(std::size_t row) const {
        if (!m_arrays.palette) return ownColorOf(row);
        const int label = m_arrays.labels.bytes ? m_arrays.labels[row] : 0;
        if (!m_arrays.rampCenters) return m_arrays.palette[label];
        const float distance = m_points.squaredDistance(row, m_arrays.rampCenters + label * m_points.columns);
        return m_arrays.palette[static_cast<int>(fminf(distance / m_rampEnd, 1) * m_rampLast)];
    }

    LLOYD_PORTABLE Argb ownColorOf(std::size_t row) const {
        float point[4] = {};
        for (int j = 0; j < 4; ++j)
            if (j < m_points.columns) point[j] = m_points.at(row, j);
        return colorAt(point, m_points.columns, m_space);
    }

    PointsView m_points;
    PictureArrays m_arrays;
    int m_termCount;
    float m_originX, m_originY;
    int m_width, m_height;
    Argb m_highlight;
    float m_rampLast, m_rampEnd;
    ColorSpace m_space;
};

/// The points in one pixel: their count and colour sums, two to a word so that the GPU needs two atomic additions.
struct PixelBin {
    /// A pixel takes no more points once it has this many, which keeps its sums within 32 bits.
    static constexpr std::uint32_t capacity = 1 << 23;

    std::uint64_t redAndCount;
    std::uint64_t greenAndBlue;

    LLOYD_PORTABLE static constexpr PixelBin of(const Dot& dot) {
        const std::uint64_t weight = alphaOf(dot.color);
        return {weight * (std::uint64_t{channelOf(dot.color, 0)} << 32 | 1),
                weight * (std::uint64_t{channelOf(dot.color, 1)} << 32 | channelOf(dot.color, 2))};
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
        const auto alpha = static_cast<std::uint32_t>(255.5F * opacity);
        return alpha << 24 | level(redAndCount >> 32) << 16 | level(greenAndBlue >> 32) << 8 | level(greenAndBlue);
    }

private:
    /// Proportional to 1 + log2(count), near enough, and the same on host and device.
    LLOYD_PORTABLE static float roughLog(std::uint32_t count) {
        return static_cast<float>(static_cast<int>(floatBits(static_cast<float>(count)) - floatBits(0.5F)));
    }
};

} // namespace lloyd
