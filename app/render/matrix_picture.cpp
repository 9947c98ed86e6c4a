#include "app/render/matrix_picture.h"

#include "compute/core/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace lloyd {
namespace {

/// The ramp's colours, from near to far. Lightness falls throughout, so that it also reads in grey.
constexpr std::array<Argb, 5> heatStops{0xfffcf4bd, 0xff9bd08f, 0xff3b9a9c, 0xff2b5b8e, 0xff141c42};
constexpr std::size_t heatLevels = 256;

std::array<Argb, heatLevels> makeHeatRamp() {
    std::array<Argb, heatLevels> ramp{};
    for (std::size_t level = 0; level < heatLevels; ++level) {
        const double along = static_cast<double>(level * (heatStops.size() - 1)) / (heatLevels - 1);
        const std::size_t stop = std::min(static_cast<std::size_t>(along), heatStops.size() - 2);
        const auto mixed = [&](int (*channel)(QRgb)) {
            return qRound(
                std::lerp(channel(heatStops[stop]), channel(heatStops[stop + 1]), along - static_cast<double>(stop)));
        };
        ramp[level] = qRgb(mixed(qRed), mixed(qGreen), mixed(qBlue));
    }
    return ramp;
}

struct Covered {
    std::size_t begin, end;
};

/// The rows of `side` that each pixel shows: those whose middle lies in it, or else the one under its own middle.
std::vector<Covered> coverage(const MatrixPart::Side& side, double from, double to, int pixels) {
    const auto indexAt = [&](double pixel) {
        const double place = std::lerp(from, to, pixel / pixels) - static_cast<double>(side.first);
        return std::clamp(place / static_cast<double>(side.step), 0.0, static_cast<double>(side.rows.size()));
    };
    std::vector<Covered> covered;
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const std::size_t begin = std::llround(indexAt(pixel)), end = std::llround(indexAt(pixel + 1));
        const std::size_t under = std::min(static_cast<std::size_t>(indexAt(pixel + 0.5)), side.rows.size() - 1);
        covered.push_back(end > begin + 1 ? Covered{begin, end} : Covered{under, under + 1});
    }
    return covered;
}

QImage shade(const MatrixPart& part, Metric metric, const std::vector<Covered>& down,
             const std::vector<Covered>& across, Pacer& pacer) {
    QImage image(static_cast<int>(across.size()), static_cast<int>(down.size()), QImage::Format_RGB32);
    auto* pixels = reinterpret_cast<Argb*>(image.bits());
    const std::size_t width = part.across.rows.size();
    parallelFor(down.size(), 8, pacer, [&, cells = part.cells.data()](std::size_t begin, std::size_t end) {
        for (std::size_t y = begin; y < end; ++y) {
            Argb* out = pixels + y * across.size();
            const auto [top, bottom] = down[y];
            for (const auto& [left, right] : across) {
                const auto count = static_cast<double>((bottom - top) * (right - left));
                double mean = 0;
                for (std::size_t row = top; row < bottom; ++row)
                    for (std::size_t column = left; column < right; ++column)
                        mean += cells[row * width + column] / count;
                *out++ = heatColor(part.shareOf(mean), metric);
            }
        }
    });
    return image;
}

} // namespace

Argb heatColor(double share, Metric metric) {
    static const std::array<Argb, heatLevels> ramp = makeHeatRamp();
    const double farness = metric == Metric::Dot ? 1 - share : share;
    return ramp[static_cast<std::size_t>(std::fmin(std::fmax(farness * heatLevels, 0), heatLevels - 1))];
}

std::optional<std::size_t> MatrixPart::Side::indexAt(double place) const {
    const double index = (place - static_cast<double>(first)) / static_cast<double>(step);
    if (index < 0 || index >= static_cast<double>(rows.size())) return {};
    return static_cast<std::size_t>(index);
}

MatrixDrawing MatrixArtist::draw(const Request& request, Pacer& pacer) {
    if (m_subject->empty()) return {};
    if (!m_cells || m_cells->metric() != request.metric) m_cells.emplace(*m_subject, request.metric, pacer);
    if (const auto& clusters = request.labelledBy; clusters != m_orderedBy) {
        m_order = clusters ? ClusterOrder::of(*clusters, m_subject->points(), pacer) : ClusterOrder();
        m_orderedBy = clusters;
    }

    const Viewport& viewport = request.viewport;
    const Vec3 from = viewport.projection.unmap({});
    const Vec3 to = viewport.projection.unmap(QRectF(QPointF(), viewport.size).bottomRight());
    const std::size_t step = divideUp(std::max(1LL, std::llround(to[0] - from[0])), MatrixCells::mostSide);
    auto part = std::make_shared<MatrixPart>();
    part->down = sideFor(from[1], to[1], step, pacer);
    part->across = sideFor(from[0], to[0], step, pacer);
    part->cells = m_cells->at(part->down.rows, part->across.rows, pacer);
    part->range = m_cells->range();
    part->starts = m_order.starts();
    part->runLabels = m_order.runLabels();
    part->isDendrogram = m_order.isDendrogram();
    if (request.marked)
        for (const auto& member : request.marked->members) part->markedPlaces.push_back(m_order.placeOf(member.row));

    const QSize size = viewport.deviceSize();
    QImage image = shade(*part, request.metric, coverage(part->down, from[1], to[1], size.height()),
                         coverage(part->across, from[0], to[0], size.width()), pacer);
    image.setDevicePixelRatio(viewport.pixelRatio);
    return {{image}, part};
}

MatrixPart::Side MatrixArtist::sideFor(double from, double to, std::size_t step, Pacer& pacer) const {
    const auto within = [&](double place) {
        return static_cast<std::size_t>(std::clamp(place, 0.0, static_cast<double>(m_subject->info.rows - 1)));
    };
    // The first place is a multiple of the step, so that the same rows stay while the view pans.
    MatrixPart::Side side{within(from) / step * step, step};
    side.rows.resize((within(to) - side.first) / step + 1);
    parallelFor(side.rows.size(), 16, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) side.rows[i] = m_order.rowAt(side.first + i * step);
    });
    if (m_subject->image()) side.colors = m_subject->ownColors(rowsAt(m_subject->hostPoints(pacer)->view(), side.rows));
    return side;
}

} // namespace lloyd
