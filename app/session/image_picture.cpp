#include "app/session/image_picture.h"

#include "app/session/resample.h"

#include <algorithm>

namespace lloyd {

Labels labelPixels(const Data& data, const Centroids& centroids, Pacer& pacer) {
    const std::unique_ptr<Assignment> assignment = data.points().makeAssignment(centroids.count());
    assignment->relabel(centroids.values, pacer);
    return assignment->pixelLabels(pacer);
}

Drawing ImageArtist::draw(const Request& request, Pacer& pacer) {
    if (request.nearestOf && request.nearestOf != m_labelledBy) {
        m_labels = labelPixels(*m_data, *request.nearestOf, pacer);
        m_labelledBy = request.nearestOf;
    }
    const LoadedImage& source = *m_data->image();
    const LabelsView labels = m_labels.view();
    const auto read = [&](std::size_t first, std::span<Argb> out) {
        if (request.nearestOf)
            for (std::size_t i = 0; i < out.size(); ++i) out[i] = request.palette[labels[first + i]];
        else
            std::ranges::copy(source.pixels().subspan(first, out.size()), out.begin());
    };
    const Viewport& viewport = request.viewport;
    QImage image = resample(source.image.size(), read, viewport.projection.scale * viewport.pixelRatio,
                            viewport.projection.map({}) * viewport.pixelRatio, viewport.deviceSize(), pacer);
    image.setDevicePixelRatio(viewport.pixelRatio);
    return {image};
}

} // namespace lloyd
