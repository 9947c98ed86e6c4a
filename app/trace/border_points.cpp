#include "app/trace/border_points.h"

namespace lloyd {
namespace {

constexpr Precision ofCleanBlends{0.3, 10}, ofNoisyBlends{0.5, 9.5}, ofBlur{0.8, 9.5}, ofStairs{0.55, 13},
    ofPhoto{0.8, 16};

/// Returns the points of a soft border, or nothing if nearly all of its pixels have their entries' own shades.
std::optional<BorderPoints> softPoints(const Border& border, const Artwork& artwork) {
    BorderPoints result;
    std::size_t blended = 0;
    double contrast = 0;
    bool skips = false;
    QPoint corner = border.start;
    if (!border.isLoop()) result.points.emplace_back(corner);
    for (const int direction : border.steps) {
        const QPoint left = pixelLeftOf(corner, direction), right = pixelLeftOf(corner, direction + 1);
        const std::size_t first = artwork.map.index(left.x(), left.y()),
                          second = artwork.map.index(right.x(), right.y());
        const Shade from = artwork.shades[artwork.map.labels[first]], to = artwork.shades[artwork.map.labels[second]];
        const double low = shareIn(shadeOf(artwork.original[first]), from, to),
                     high = shareIn(shadeOf(artwork.original[second]), from, to);
        contrast += (high - low) / static_cast<double>(border.steps.size());
        blended += high - low < 0.97;
        // The shares are the areas that a sharp edge covers. On a gentle slope, the border is where they pass a half.
        const bool isGentle = low < 0.5 && high > 0.5 && high - low < 0.5;
        const double shift = isGentle ? (0.5 - low) / (high - low) - 0.5 : std::clamp(1 - low - high, -0.7, 0.7);
        // Two pixels that differ little lie along a sharp edge and not across it, so they say little of its place.
        skips = !skips && high - low < 0.35 && artwork.kind != Artwork::Kind::Photo && border.steps.size() > 12;
        if (!skips)
            result.points.push_back(corner + QPointF(directions[direction]) / 2 + shift * QPointF(right - left));
        corner += directions[direction];
    }
    if (!border.isLoop()) result.points.emplace_back(corner);
    if (artwork.kind == Artwork::Kind::Photo)
        result.precision = ofPhoto;
    else if (contrast < 0.45) // The edge is spread over more than two pixels.
        result.precision = ofBlur;
    else
        result.precision = artwork.isNoisy ? ofNoisyBlends : ofCleanBlends;
    return blended * 20 > border.steps.size() ? std::optional(std::move(result)) : std::nullopt;
}

/// A hard border as straight runs. Turn `i` is the one before run `i`.
class Staircase {
public:
    Staircase(const Border& border, Artwork::Kind kind, bool staysSquare)
        : m_border(border), m_precision(kind == Artwork::Kind::Photo ? ofPhoto : ofStairs) {
        for (const int direction : border.steps) {
            if (m_runs.empty() || m_runs.back().step != directions[direction])
                m_runs.push_back({directions[direction]});
            ++m_runs.back().length;
        }
        const int count = static_cast<int>(m_runs.size());
        const bool findsCorners = kind != Artwork::Kind::Photo;
        // So few runs are a dot, a rectangle, or a piece of a line that is one pixel wide.
        m_isExact = staysSquare || count == 1 || (findsCorners && count <= (border.from == border.to ? 4 : 3));
        for (int i = 0; i < count; ++i)
            m_runs[i].startsAtCorner =
                m_isExact || (findsCorners && run(i - 1).length > 1 && run(i).length > 1 && !isRoughStair(i));
        for (int i = 0; i < count && findsCorners; ++i)
            if (run(i).length == 1 && run(i - 1).length > 1 && run(i + 1).length > 1 && (isCap(i) || isLoneStep(i)))
                m_runs[i].startsAtCorner = m_runs[(i + 1) % count].startsAtCorner = true;
    }

    BorderPoints points() const {
        BorderPoints result{.points = {}, .corners = {}, .isExact = m_isExact, .precision = m_precision};
        QPointF corner = m_border.start;
        for (int i = 0; i < std::ssize(m_runs); ++i) {
            const auto [step, length, startsAtCorner] = m_runs[i];
            const bool isEnd = i == 0 && !m_border.isLoop();
            if (startsAtCorner && !isEnd) result.corners.push_back(static_cast<int>(result.points.size()));
            if (startsAtCorner || isEnd) result.points.push_back(corner);
            for (int along = 0; along < length && !m_isExact; ++along)
                result.points.push_back(corner + (along + 0.5) * QPointF(step) + lean(i, -1, along + 0.5) +
                                        lean(i, 1, length - along - 0.5));
            corner += length * step;
        }
        if (!m_border.isLoop()) result.points.push_back(corner);
        return result;
    }

private:
    struct Run {
        QPoint step = {};
        int length = 0;
        bool startsAtCorner = true;
    };

    /// Beyond the ends of an open border, runs have no length.
    Run run(int i) const {
        const int count = static_cast<int>(m_runs.size());
        if (m_border.isLoop()) return m_runs[(i + count) % count];
        return i >= 0 && i < count ? m_runs[i] : Run();
    }

    bool isCorner(int turn) const { return run(turn).startsAtCorner || run(turn - 1).length == 0; }

    /// Whether this turn is only a slightly larger stair, in a curve that goes on with one-pixel steps on both sides.
    bool isRoughStair(int turn) const {
        const Run before = run(turn - 1), after = run(turn), earlier = run(turn - 2), later = run(turn + 1);
        return std::min(before.length, after.length) == 2 && earlier.length == 1 && later.length == 1 &&
               earlier.step == after.step && later.step == before.step;
    }

    /// Whether this run is the end of a line that is one pixel wide.
    bool isCap(int i) const { return run(i - 1).step == -run(i + 1).step; }

    /// Whether this run is the only step between two corners, and so no part of a slope.
    bool isLoneStep(int i) const { return isCorner(i - 1) && isCorner(i + 2); }

    /// A slope passes through the middle of each one-pixel step. This returns the resulting shift of a point of run
    /// `i`, at `distance` from the step before it (`side` is -1) or after it (1).
    QPointF lean(int i, int side, double distance) const {
        const Run step = run(i + side);
        if (step.length != 1 || isCorner(side < 0 ? i : i + 1)) return {};
        const int beyond = run(i + 2 * side).length;
        const double reach = std::min(run(i).length / 2.0, 1.5 * beyond);
        return distance < reach ? 0.5 * side * (1 - distance / reach) * QPointF(step.step) : QPointF();
    }

    const Border& m_border;
    Precision m_precision;
    std::vector<Run> m_runs;
    bool m_isExact = false;
};

} // namespace

BorderPoints pointsAlong(const Border& border, const Artwork& artwork) {
    const bool staysSquare =
        artwork.kind == Artwork::Kind::PixelArt || border.left == Regions::outside || border.right == Regions::outside;
    if (!staysSquare && !artwork.original.empty())
        if (auto soft = softPoints(border, artwork)) return std::move(*soft);
    return Staircase(border, artwork.kind, staysSquare).points();
}

} // namespace lloyd
