#include "app/session/points_picture.h"

#include "app/session/markers.h"
#include "compute/image/quantize.h"
#include "compute/kmeans/frame_making.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace lloyd {
namespace {

/// Markers need the rows on the host, so their number falls where rows are wide.
bool drawnAsMarkers(const PointsInfo& info) {
    return info.rows <= 120'000 && info.rows * info.columns <= 4'000'000;
}

PictureAxis pictureAxis(const Vec3& direction, double scale, double offset, std::size_t columns) {
    PictureAxis axis{std::vector<double>(columns), offset};
    for (std::size_t j = 0; j < std::min(columns, direction.size()); ++j) axis.weights[j] = direction[j] * scale;
    return axis;
}

} // namespace

std::size_t PointsArtist::previewStep(const Data& data) {
    const std::size_t points = data.onGpu ? 5'000'000 : 250'000;
    return std::max<std::size_t>(1, (data.info.rows + points - 1) / points);
}

Drawing PointsArtist::draw(const Request& request, Pacer& pacer) {
    if (m_data->empty()) return {};
    label(request.labelling, pacer);
    Drawing drawing = drawnAsMarkers(m_data->info) ? drawMarkers(request, pacer) : Drawing{drawDensity(request, pacer)};
    drawing.image.setDevicePixelRatio(request.viewport.pixelRatio);
    return drawing;
}

void PointsArtist::label(const Labelling& labelling, Pacer& pacer) {
    if (m_labelling == labelling) return;
    m_labelling.reset(); // Labels that are cancelled half-way must not be used again.
    // A step either way needs labels that are at hand.
    if ((labelling.before && m_labels.nearestOf == labelling.before) ||
        (labelling.nearestOf && m_before.nearestOf == labelling.nearestOf))
        std::swap(m_labels, m_before);
    if (labelling.trueComponents) {
        const auto& blobs = std::get<BlobRecipe>(m_data->recipe);
        resize(m_labels, blobs.blobs);
        m_labels.assignment->setLabels(blobComponents(blobs, pacer), pacer);
    } else if (labelling.nearestOf) {
        relabel(m_labels, labelling.nearestOf, pacer);
    } else {
        m_labels = {};
    }
    if (labelling.before) relabel(m_before, labelling.before, pacer);
    if (labelling.ramp) {
        const FarPoint farthest = m_labels.assignment->farthest(labelling.nearestOf->values, {}, INFINITY, pacer);
        m_rampEnd = std::max(static_cast<float>(farthest.distance), std::numeric_limits<float>::min());
    }
    m_labelling = labelling;
}

void PointsArtist::resize(Cache& cache, int clusters) const {
    cache.nearestOf = nullptr;
    if (cache.clusters != clusters) cache = {m_data->points().makeAssignment(clusters), clusters, nullptr};
}

void PointsArtist::relabel(Cache& cache, const std::shared_ptr<const Centroids>& centroids, Pacer& pacer) const {
    if (cache.nearestOf == centroids) return;
    resize(cache, centroids->count());
    cache.assignment->relabel(centroids->values, pacer);
    cache.nearestOf = centroids;
}

QImage PointsArtist::drawDensity(const Request& request, Pacer& pacer) const {
    using PixelBuffer = Buffer<std::uint32_t>;
    const Projection& projection = request.viewport.projection;
    const QSize size = request.viewport.deviceSize();
    const double scale = projection.scale * request.viewport.pixelRatio;
    const QPointF origin = projection.map({}) * request.viewport.pixelRatio;
    const std::size_t columns = m_data->info.columns;
    const Labelling& labelling = request.labelling;
    const PictureRequest picture{size.width(),
                                 size.height(),
                                 pictureAxis(projection.orientation.right, scale, origin.x(), columns),
                                 pictureAxis(projection.orientation.up, -scale, origin.y(), columns),
                                 m_labels.assignment.get(),
                                 request.palette,
                                 request.step,
                                 labelling.before ? m_before.assignment.get() : nullptr,
                                 request.highlight,
                                 labelling.ramp ? labelling.nearestOf->values : std::vector<float>(),
                                 m_rampEnd};
    auto* pixels = new PixelBuffer(m_data->points().draw(picture, pacer));
    return {reinterpret_cast<uchar*>(pixels->data()),
            size.width(),
            size.height(),
            QImage::Format_ARGB32_Premultiplied,
            [](void* buffer) { delete static_cast<PixelBuffer*>(buffer); },
            pixels};
}

Drawing PointsArtist::drawMarkers(const Request& request, Pacer& pacer) {
    const PointsInfo& info = m_data->info;
    if (m_rows.empty()) {
        std::vector<std::size_t> all(info.rows);
        std::iota(all.begin(), all.end(), 0);
        m_engineRows = m_data->points().rows(all);
        if (m_data->image()) m_ownColors = colorsOf(m_engineRows, info);
        m_rows = info.toUser(m_engineRows);
    }
    const Labelling& labelling = request.labelling;
    const Labels labels = m_labels.assignment ? m_labels.assignment->rowLabels(pacer) : Labels();
    const Labels before = labelling.before ? m_before.assignment->rowLabels(pacer) : Labels();
    const auto colorOf = [&](std::size_t row) {
        if (request.palette.empty()) return m_ownColors[row];
        if (!labelling.ramp) return request.palette[m_labels.assignment ? labels[row] : 0];
        const double distance =
            squaredDistance(std::span(m_engineRows).subspan(row * info.columns, info.columns),
                            std::span(labelling.nearestOf->values).subspan(labels[row] * info.columns, info.columns));
        return request.palette[static_cast<std::size_t>(std::min(distance / m_rampEnd, 1.0) *
                                                        static_cast<double>(request.palette.size() - 1))];
    };
    const Viewport& viewport = request.viewport;
    std::vector<Marker> markers(info.rows);
    for (std::size_t row = 0; row < info.rows; ++row) {
        const Vec3 point = pointAt(m_rows, info.columns, row);
        markers[row] = {viewport.projection.map(point) * viewport.pixelRatio,
                        static_cast<float>(viewport.projection.nearness(point)), colorOf(row),
                        labelling.before && before[row] != labels[row]};
    }
    if (info.columns > 2) std::ranges::sort(markers, {}, &Marker::nearness);
    return paintMarkers(markers, markerRadius(info.rows) * viewport.pixelRatio, request.highlight,
                        viewport.deviceSize(), pacer);
}

} // namespace lloyd
