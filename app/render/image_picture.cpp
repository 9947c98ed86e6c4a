#include "app/render/image_picture.h"

#include "app/quantize/finish.h"
#include "app/render/resample.h"
#include "compute/cluster/clusters.h"
#include "compute/methods/kmeans/quantize.h"

#include <algorithm>

namespace lloyd {

PixelLabelling PixelLabelling::of(const Frame& frame, FinishSettings finishing) {
    if (!isFinalPalette(frame)) return {frame.labelledBy ? frame.labelledBy : frame.shown};
    finishing.recolored.clear(); // Recolouring changes no label, and a merge is shown as a recolouring.
    finishing.merged.clear();
    return {frame.shown, std::move(finishing)};
}

Labels labelPixels(const Subject& subject, const PixelLabelling& labelling, Pacer& pacer) {
    const Clusters& centroids = *labelling.nearestOf;
    if (labelling.finishing)
        return finish(subject.placedImage(), colorsOf(centroids.centers, subject.info), *labelling.finishing, pacer)
            .labels;
    return subject.partitionOfItems(centroids, pacer).labels;
}

Drawing ImageArtist::draw(const Request& request, Pacer& pacer) {
    const bool quantized = request.labelling.nearestOf != nullptr;
    if (quantized && request.labelling != m_labelling) {
        m_labels = labelPixels(*m_subject, request.labelling, pacer);
        m_labelling = request.labelling;
    }
    const LoadedImage& source = *m_subject->image();
    const LabelsView labels = m_labels.view();
    const auto read = [&](std::size_t first, std::span<Argb> out) {
        if (quantized) {
            for (std::size_t i = 0; i < out.size(); ++i) out[i] = request.palette[labels[first + i]];
        } else {
            std::ranges::copy(source.pixels().subspan(first, out.size()), out.begin());
            source.gamut.convertToSrgb(out);
        }
    };
    const Viewport& viewport = request.viewport;
    QImage image = resample(source.image.size(), read, viewport.projection.scale * viewport.pixelRatio,
                            viewport.projection.map({}) * viewport.pixelRatio, viewport.deviceSize(), pacer);
    image.setDevicePixelRatio(viewport.pixelRatio);
    return {image};
}

} // namespace lloyd
