#include "app/session/points_picture.h"

#include "app/session/markers.h"
#include "compute/image/quantize.h"

#include <algorithm>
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
    const std::size_t points = data.onGpu ? 50'000'000 : 1'000'000;
    return (data.info.rows + points - 1) / points;
}

QImage PointsArtist::draw(const Request& request, Pacer& pacer) {
    label(request.labelling, pacer);
    QImage image = drawnAsMarkers(m_data->info) ? drawMarkers(request, pacer) : drawDensity(request, pacer);
    image.setDevicePixelRatio(request.viewport.pixelRatio);
    return image;
}

void PointsArtist::label(const Labelling& labelling, Pacer& pacer) {
    if (m_labelling == labelling) return;
    m_labelling.reset(); // Labels that are cancelled half-way must not be used again.
    const BlobRecipe* blobs = labelling.trueComponents ? &std::get<BlobRecipe>(m_data->recipe) : nullptr;
    const int clusters = blobs ? blobs->blobs : (labelling.nearestOf ? labelling.nearestOf->count() : 0);
    if (clusters != m_clusters) {
        m_assignment = clusters > 0 ? m_data->points().makeAssignment(clusters) : nullptr;
        m_clusters = clusters;
    }
    if (blobs)
        m_assignment->setLabels(blobComponents(*blobs, pacer), pacer);
    else if (labelling.nearestOf)
        m_assignment->relabel(labelling.nearestOf->values, pacer);
    m_labelling = labelling;
}

QImage PointsArtist::drawDensity(const Request& request, Pacer& pacer) const {
    using PixelBuffer = Buffer<std::uint32_t>;
    const Projection& projection = request.viewport.projection;
    const QSize size = request.viewport.deviceSize();
    const double scale = projection.scale * request.viewport.pixelRatio;
    const QPointF origin = projection.map({}) * request.viewport.pixelRatio;
    const std::size_t columns = m_data->info.columns;
    const PictureRequest picture{size.width(),
                                 size.height(),
                                 pictureAxis(projection.orientation.right, scale, origin.x(), columns),
                                 pictureAxis(projection.orientation.up, -scale, origin.y(), columns),
                                 m_assignment.get(),
                                 request.palette,
                                 request.step};
    auto* pixels = new PixelBuffer(m_data->points().draw(picture, pacer));
    return {reinterpret_cast<uchar*>(pixels->data()),
            size.width(),
            size.height(),
            QImage::Format_ARGB32_Premultiplied,
            [](void* buffer) { delete static_cast<PixelBuffer*>(buffer); },
            pixels};
}

QImage PointsArtist::drawMarkers(const Request& request, Pacer& pacer) {
    const PointsInfo& info = m_data->info;
    if (m_rows.empty()) {
        std::vector<std::size_t> all(info.rows);
        std::iota(all.begin(), all.end(), 0);
        const std::vector<float> rows = m_data->points().rows(all);
        if (m_data->image()) m_ownColors = colorsOf(rows, info);
        m_rows = info.toUser(rows);
    }
    const Labels labels = m_assignment ? m_assignment->rowLabels(pacer) : Labels();
    const Viewport& viewport = request.viewport;
    std::vector<Marker> markers(info.rows);
    for (std::size_t row = 0; row < info.rows; ++row) {
        const Vec3 point = pointAt(m_rows, info.columns, row);
        markers[row] = {viewport.projection.map(point) * viewport.pixelRatio,
                        static_cast<float>(viewport.projection.nearness(point)),
                        request.palette.empty() ? m_ownColors[row] : request.palette[m_assignment ? labels[row] : 0]};
    }
    if (info.columns > 2) std::ranges::sort(markers, {}, &Marker::nearness);
    return paintMarkers(markers, markerRadius(info.rows) * viewport.pixelRatio, viewport.deviceSize(), pacer);
}

} // namespace lloyd
