#include "gui/methods/gmm/ellipses.h"

#include "compute/methods/gmm/mixture.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lloyd {
namespace {

double covarianceBetween(const gmm::Spread& spread, const PlotAxis& a, const PlotAxis& b) {
    double sum = 0;
    for (std::size_t i = a.first; i < a.first + a.weights.size(); ++i) {
        const std::size_t begin = spread.isDiagonal ? std::max(i, b.first) : b.first;
        const std::size_t end = std::min(b.first + b.weights.size(), spread.isDiagonal ? i + 1 : SIZE_MAX);
        double row = 0;
        for (std::size_t j = begin; j < end; ++j)
            row += b.weights[j - b.first] *
                   spread.covariance[spread.isDiagonal ? i : gmm::triangle(std::max(i, j)) + std::min(i, j)];
        sum += a.weights[i - a.first] * row;
    }
    return sum;
}

/// Remembers covariances along the last axes that were used, since principal components take a pass over a matrix.
class KnownCovariances {
public:
    void useAxes(const std::vector<PlotAxis>& axes) {
        constexpr std::size_t mostKnown = 2048;
        const auto isSame = [](const PlotAxis& a, const PlotAxis& b) {
            return a.first == b.first && a.weights == b.weights;
        };
        if (std::ranges::equal(axes, m_axes, isSame) && m_known.size() < mostKnown) return;
        m_known.clear();
        m_axes.clear();
        for (const PlotAxis& axis : axes) m_axes.push_back({{}, axis.first, axis.weights});
    }

    /// The result is in the engine's units.
    const PlotCovariance& of(const Clusters& clusters, int index) {
        const gmm::Components& components = gmm::mixtureOf(clusters).components;
        const auto& spread = components.spreads[components.spreadIndex(index)];
        const auto [entry, isNew] = m_known.try_emplace(spread);
        for (std::size_t a = 0; a < m_axes.size() && isNew; ++a)
            for (std::size_t b = 0; b <= a; ++b)
                entry->second[a][b] = entry->second[b][a] = covarianceBetween(*spread, m_axes[a], m_axes[b]);
        return entry->second;
    }

private:
    std::vector<PlotAxis> m_axes;
    std::map<std::weak_ptr<const gmm::Spread>, PlotCovariance, std::owner_less<>> m_known;
};

} // namespace

std::vector<PlotCovariance> plotCovariances(const Moment& moment, const PlotSpace& space) {
    thread_local KnownCovariances known;
    known.useAxes(space.axes);
    const Clusters& to = *moment.frame()->shown;
    const Clusters& from = *moment.frame(moment.glide < 1 ? moment.from - moment.index : 0)->shown;
    const double scale = std::ldexp(1.0, -2 * moment.subject()->info.units.exponent);
    std::vector<PlotCovariance> all(to.count());
    for (int c = 0; c < to.count(); ++c) {
        const auto earlier = static_cast<int>(std::ranges::find(from.ids, to.ids[c]) - from.ids.begin());
        const PlotCovariance &last = known.of(to, c), &first = earlier < from.count() ? known.of(from, earlier) : last;
        for (std::size_t a = 0; a < 3; ++a)
            for (std::size_t b = 0; b < 3; ++b) all[c][a][b] = scale * std::lerp(first[a][b], last[a][b], moment.glide);
    }
    return all;
}

PlotCovariance sectionOf(const PlotCovariance& covariance, std::size_t axis) {
    PlotCovariance section = covariance;
    const Vec3& along = covariance[axis];
    for (std::size_t a = 0; a < 3; ++a)
        for (std::size_t b = 0; b < 3; ++b) section[a][b] -= along[a] * along[b] / along[axis];
    return section;
}

QPolygonF ellipseOf(const PlotCovariance& covariance, const ScreenProjection& projection) {
    const Vec3 &right = projection.orientation.right, &up = projection.orientation.up;
    double xx = 0, xy = 0, yy = 0;
    for (std::size_t a = 0; a < 3; ++a) {
        for (std::size_t b = 0; b < 3; ++b) {
            const double entry = covariance[a][b] * (projection.scale * projection.stretch[a]) *
                                 (projection.scale * projection.stretch[b]);
            xx += entry * right[a] * right[b];
            xy -= entry * right[a] * up[b];
            yy += entry * up[a] * up[b];
        }
    }
    constexpr double deviations = 2, greatestRadius = 1e6;
    const double middle = (xx + yy) / 2, gap = std::hypot((xx - yy) / 2, xy), angle = std::atan2(2 * xy, xx - yy) / 2;
    const double major = deviations * std::sqrt(middle + gap),
                 minor = deviations * std::sqrt(std::max(0.0, middle - gap));
    if (!(major < greatestRadius)) return {};
    const QPointF along(std::cos(angle), std::sin(angle)), across(-along.y(), along.x());
    const int corners = 4 * static_cast<int>(4 + std::sqrt(major));
    QPolygonF outline;
    for (int corner = 0; corner <= corners; ++corner) {
        const double turn = 2 * std::numbers::pi * (corner % corners) / corners;
        outline << along * major * std::cos(turn) + across * minor * std::sin(turn);
    }
    return outline;
}

} // namespace lloyd
