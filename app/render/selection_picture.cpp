#include "app/render/selection_picture.h"

#include "app/render/markers.h"
#include "compute/backend/picture_rules.h"
#include "compute/core/parallel.h"

#include <algorithm>

namespace lloyd {
namespace {

constexpr std::size_t mostRinged = 500, mostMarkers = 120'000, mostInPreview = 250'000, rowsPerPoll = 1 << 18;

std::vector<std::uint32_t> clusteredRowsOf(const RowSet& selection, const RowMap& map, Pacer& pacer) {
    std::vector<std::uint32_t> rows;
    rows.reserve(selection.count());
    for (std::size_t inputRow = 0; inputRow < map.inputRows(); ++inputRow) {
        if (inputRow % rowsPerPoll == 0) pacer.poll();
        if (!selection.contains(inputRow)) continue;
        if (const auto row = map.clusteredRow(inputRow)) rows.push_back(static_cast<std::uint32_t>(*row));
    }
    return rows;
}

} // namespace

void SelectionArtist::gather(const Request& request, Pacer& pacer) {
    if (m_selection != request.selection) {
        m_space = nullptr;
        m_labelling.reset();
        m_rows = clusteredRowsOf(request.selection, m_subject->tableFile()->rowMap, pacer);
        m_selection = request.selection;
    }
    if (const auto& space = request.points.space; m_space != space) {
        m_space = nullptr; // Places that are cancelled half-way must not be used again.
        const std::shared_ptr<const Dataset> points = space->hostPoints(*m_subject, pacer);
        space->placeRows(*points, m_rows.empty() ? 0 : m_rows[m_rows.size() / 2], {&m_origin, 1});
        m_offsets = Buffer<std::array<float, 3>>(m_rows.size());
        constexpr std::size_t block = 1024;
        parallelFor(points->info().rows, block, pacer, [&](std::size_t begin, std::size_t end) {
            const auto first = std::ranges::lower_bound(m_rows, begin), last = std::ranges::lower_bound(m_rows, end);
            if (first == last) return;
            std::vector<Vec3> places(last[-1] - *first + 1);
            space->placeRows(*points, *first, places);
            for (auto row = first; row != last; ++row)
                for (std::size_t a = 0; a < m_origin.size(); ++a)
                    m_offsets[row - m_rows.begin()][a] = static_cast<float>(places[*row - *first][a] - m_origin[a]);
        });
        m_space = space;
    }
    if (const Labelling& labelling = request.points.labelling; m_labelling != labelling) {
        m_labelling.reset();
        const bool byCluster = !labelling.grouping && labelling.clusters && !labelling.ramp;
        const Labels own = byCluster ? labelling.clusters->rowLabels(m_subject->points(), pacer) : Labels();
        const Labels& labels = labelling.grouping ? labelling.grouping->labels : own;
        m_labels.resize(labels.size() > 0 ? m_rows.size() : 0);
        for (std::size_t i = 0; i < m_labels.size(); ++i) m_labels[i] = static_cast<std::uint16_t>(labels[m_rows[i]]);
        m_labelling = labelling;
    }
}

Vec3 SelectionArtist::placeOf(std::size_t index) const {
    const std::array<float, 3>& offset = m_offsets[index];
    return {m_origin[0] + offset[0], m_origin[1] + offset[1], m_origin[2] + offset[2]};
}

Argb SelectionArtist::colorOf(const Request& request, std::size_t index) const {
    return m_labels.empty() ? request.ring : request.points.palette[m_labels[index]];
}

Drawing SelectionArtist::draw(const Request& request, Pacer& pacer) {
    gather(request, pacer);
    Drawing drawing = m_rows.size() <= mostMarkers ? drawMarkers(request, pacer) : Drawing{drawDensity(request, pacer)};
    drawing.image.setDevicePixelRatio(request.points.viewport.pixelRatio);
    return drawing;
}

Drawing SelectionArtist::drawMarkers(const Request& request, Pacer& pacer) const {
    const Viewport& viewport = request.points.viewport;
    const bool ringed = m_rows.size() <= mostRinged;
    std::vector<Marker> markers(m_rows.size());
    for (std::size_t i = 0; i < markers.size(); ++i)
        markers[i] = {viewport.projection.map(placeOf(i)) * viewport.pixelRatio,
                      static_cast<float>(viewport.projection.nearness(placeOf(i))), colorOf(request, i), ringed};
    if (m_space->axes.size() > 2) std::ranges::sort(markers, {}, &Marker::nearness);
    // A few rows among millions must be larger than the others to be seen at all.
    const double radius =
        std::max(markerRadius(m_subject->info.rows), 0.6 * markerRadius(std::max<std::size_t>(markers.size(), 1)));
    return paintMarkers(markers, radius * viewport.pixelRatio, request.ring, viewport.deviceSize(), pacer);
}

QImage SelectionArtist::drawDensity(const Request& request, Pacer& pacer) const {
    const Viewport& viewport = request.points.viewport;
    QImage image(viewport.deviceSize(), QImage::Format_ARGB32_Premultiplied);
    if (image.isNull()) throw std::bad_alloc();
    const std::size_t width = image.width(), height = image.height();
    std::vector<PixelBin> bins(width * height);
    const std::size_t step = request.points.step > 1 ? divideUp(m_rows.size(), mostInPreview) : 1;
    for (std::size_t i = 0; i < m_rows.size(); i += step) {
        if (i / step % rowsPerPoll == 0) pacer.poll();
        const QPointF at = viewport.projection.map(placeOf(i)) * viewport.pixelRatio;
        const bool inside =
            at.x() >= 0 && at.y() >= 0 && at.x() < static_cast<double>(width) && at.y() < static_cast<double>(height);
        if (!inside) continue;
        PixelBin& bin = bins[static_cast<std::size_t>(at.y()) * width + static_cast<std::size_t>(at.x())];
        if (bin.count() >= PixelBin::capacity) continue;
        const PixelBin dot = PixelBin::of({0, 1 << 24 | (colorOf(request, i) & 0xffffff)});
        bin.redAndCount += dot.redAndCount;
        bin.greenAndBlue += dot.greenAndBlue;
    }
    // Each pixel is shaded as if it were half as full as the fullest, so that even a lone row is nearly opaque.
    std::ranges::transform(bins, reinterpret_cast<std::uint32_t*>(image.bits()),
                           [](const PixelBin& bin) { return bin.shade(2 * bin.count()); });
    return image;
}

} // namespace lloyd
