#include "app/render/points_picture.h"

#include "app/render/color_plan.h"
#include "app/render/markers.h"
#include "compute/core/parallel.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lloyd {
namespace {

constexpr std::size_t mostMarkers = 120'000;

void convertToSrgb(std::span<Argb> premultiplied, const Gamut& gamut, Pacer& pacer) {
    parallelFor(premultiplied.size(), 1 << 15, pacer, [&](std::size_t begin, std::size_t end) {
        const std::span part = premultiplied.subspan(begin, end - begin);
        for (Argb& pixel : part) pixel = qUnpremultiply(pixel);
        gamut.convertToSrgb(part);
        for (Argb& pixel : part) pixel = qPremultiply(pixel);
    });
}

} // namespace

std::size_t PointsArtist::previewStep(const Subject& subject) {
    const std::size_t points = subject.onGpu ? 5'000'000 : 250'000;
    return std::max<std::size_t>(1, (subject.info.rows + points - 1) / points);
}

Drawing PointsArtist::draw(const Request& request, Pacer& pacer) {
    if (m_subject->empty()) return {};
    label(request.labelling, pacer);
    Request colored = request;
    if (request.labelling.trueComponents) colored.palette = blobColors(request, pacer);
    Drawing drawing =
        m_subject->info.rows <= mostMarkers ? drawMarkers(colored, pacer) : Drawing{drawDensity(colored, pacer)};
    drawing.image.setDevicePixelRatio(request.viewport.pixelRatio);
    return drawing;
}

void PointsArtist::label(const Labelling& labelling, Pacer& pacer) {
    if (m_labelling == labelling) return;
    m_labelling.reset(); // Labels that are cancelled half-way must not be used again.
    // After a step forward or back, one of the two label sets that are needed is already in the other cache.
    if ((labelling.before && m_labels.clusters == labelling.before) ||
        (labelling.clusters && m_before.clusters == labelling.clusters))
        std::swap(m_labels, m_before);
    if (labelling.trueComponents) {
        const auto& blobs = std::get<BlobRecipe>(m_subject->recipe);
        const Labels components = blobComponents(blobs, pacer);
        setLabels(components, blobs.blobs, pacer);
        m_sampledBlobs.clear();
        for (const std::size_t row : rowSample(components.size())) m_sampledBlobs.push_back(components[row]);
    } else if (labelling.grouping) {
        setLabels(labelling.grouping->labels, Grouping::mostGroups, pacer);
    } else if (labelling.clusters) {
        relabel(m_labels, labelling.clusters, pacer);
    } else {
        m_labels = {};
    }
    if (labelling.before) relabel(m_before, labelling.before, pacer);
    if (labelling.ramp) {
        const double greatest = labelling.clusters->greatestDistance(*m_labels.labels, pacer);
        m_rampEnd = std::max(static_cast<float>(greatest), std::numeric_limits<float>::min());
    }
    m_labelling = labelling;
}

void PointsArtist::setLabels(const Labels& labels, int count, Pacer& pacer) {
    m_labels = {};
    m_labels.labels = m_subject->points().makeLabels(count);
    m_labels.labels->setLabels(labels, pacer);
}

void PointsArtist::relabel(Cache& cache, const std::shared_ptr<const Clusters>& clusters, Pacer& pacer) const {
    if (cache.clusters == clusters) return;
    cache.clusters = nullptr;
    clusters->place(m_subject->points(), cache.labels, pacer);
    cache.clusters = clusters;
}

std::vector<Argb> PointsArtist::blobColors(const Request& request, Pacer& pacer) {
    const int blobs = std::get<BlobRecipe>(m_subject->recipe).blobs;
    if (!request.matchedTo) return matchedColors({}, blobs, {}, {});
    if (m_matchedTo != request.matchedTo) {
        m_sampledClusters =
            widened(request.matchedTo->labelsAt(m_subject->points(), rowSample(m_subject->info.rows), pacer));
        m_matchedTo = request.matchedTo;
    }
    return matchedColors(m_sampledBlobs, blobs, m_sampledClusters,
                         std::span(request.palette).first(m_matchedTo->count()));
}

const Points& PointsArtist::pointsOf(const PlotSpace& space, Pacer& pacer) {
    if (m_embedding != space.embedding) {
        m_embedding = nullptr;
        m_embedded = nullptr;
        if (space.embedding) m_embedded = m_subject->backend().load(space.embedding->coordinates, pacer);
        m_embedding = space.embedding;
    }
    return m_embedded ? *m_embedded : m_subject->points();
}

QImage PointsArtist::drawDensity(const Request& request, Pacer& pacer) {
    using PixelBuffer = Buffer<std::uint32_t>;
    const QSize size = request.viewport.deviceSize();
    const Points& points = pointsOf(*request.space, pacer);
    const auto [x, y] = request.space->onScreen(request.viewport, points.info().columns);
    const Labelling& labelling = request.labelling;
    const PictureRequest picture{size.width(),
                                 size.height(),
                                 x,
                                 y,
                                 m_labels.labels.get(),
                                 request.palette,
                                 request.step,
                                 labelling.before ? m_before.labels.get() : nullptr,
                                 request.highlight,
                                 labelling.ramp ? labelling.clusters->centers : std::vector<float>(),
                                 m_rampEnd};
    PixelBuffer drawn = points.draw(picture, pacer);
    // With no palette, an image's points are drawn in their own values.
    if (const LoadedImage* image = m_subject->image(); image && image->gamut.isWide() && request.palette.empty())
        convertToSrgb({drawn.data(), drawn.size()}, image->gamut, pacer);
    auto* pixels = new PixelBuffer(std::move(drawn));
    return {reinterpret_cast<uchar*>(pixels->data()),
            size.width(),
            size.height(),
            QImage::Format_ARGB32_Premultiplied,
            [](void* buffer) { delete static_cast<PixelBuffer*>(buffer); },
            pixels};
}

void PointsArtist::placeMarkers(const std::shared_ptr<const PlotSpace>& space, Pacer& pacer) {
    if (space == m_placedOn) return;
    m_placedOn = nullptr;
    const Dataset& points = *space->hostPoints(*m_subject, pacer);
    m_places.resize(points.info().rows);
    parallelFor(m_places.size(), 256, pacer, [&](std::size_t begin, std::size_t end) {
        space->placeRows(points, begin, std::span(m_places).subspan(begin, end - begin));
    });
    m_placedOn = space;
}

std::vector<Argb> PointsArtist::markerColors(const Request& request, const Labels& labels, Pacer& pacer) {
    const PointsView points = m_subject->hostPoints(pacer)->view();
    if (request.palette.empty()) {
        if (m_ownColors.empty()) m_ownColors = m_subject->ownColors(allRowsOf(points));
        return m_ownColors;
    }
    const auto entryOf = [&](std::size_t row) -> std::size_t {
        const std::size_t label = labels.size() > 0 ? labels[row] : 0;
        if (!request.labelling.ramp) return label;
        const float distance =
            points.squaredDistance(row, &request.labelling.clusters->centers[label * points.columns]);
        return static_cast<std::size_t>(std::min(distance / m_rampEnd, 1.0F) *
                                        static_cast<float>(request.palette.size() - 1));
    };
    std::vector<Argb> colors(points.rows);
    parallelFor(points.rows, request.labelling.ramp ? 256 : mostMarkers, pacer,
                [&](std::size_t begin, std::size_t end) {
                    for (std::size_t row = begin; row < end; ++row) colors[row] = request.palette[entryOf(row)];
                });
    return colors;
}

Drawing PointsArtist::drawMarkers(const Request& request, Pacer& pacer) {
    placeMarkers(request.space, pacer);
    const Labelling& labelling = request.labelling;
    const Labels labels = m_labels.labels ? m_labels.labels->rowLabels(pacer) : Labels();
    const Labels before = labelling.before ? m_before.labels->rowLabels(pacer) : Labels();
    const std::vector<Argb> colors = markerColors(request, labels, pacer);
    const Viewport& viewport = request.viewport;
    std::vector<Marker> markers(m_places.size());
    for (std::size_t row = 0; row < markers.size(); ++row)
        markers[row] = {viewport.projection.map(m_places[row]) * viewport.pixelRatio,
                        static_cast<float>(viewport.projection.nearness(m_places[row])), colors[row],
                        labelling.before && before[row] != labels[row]};
    // Few markers are exported as shapes, in the order in which they are drawn. That must not give their rows away.
    const bool shuffled = request.space->axes.size() <= 2 && markers.size() <= mostMarkersAsShapes;
    for (std::size_t row = 0; shuffled && row < markers.size(); ++row)
        markers[row].nearness = static_cast<float>(qHashMulti(0, m_places[row][0], m_places[row][1]) % (1 << 24));
    if (shuffled || request.space->axes.size() > 2) std::ranges::sort(markers, {}, &Marker::nearness);
    return paintMarkers(markers, markerRadius(markers.size()) * viewport.pixelRatio, request.highlight,
                        viewport.deviceSize(), pacer);
}

} // namespace lloyd
