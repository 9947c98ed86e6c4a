#include "app/render/image_picture.h"

#include "app/images/frames.h"
#include "app/quantize/finish.h"
#include "app/quantize/steady_frames.h"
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

IndexedImage labelPixels(const Subject& subject, const PixelLabelling& labelling, Pacer& pacer) {
    const Clusters& centroids = *labelling.nearestOf;
    if (labelling.finishing || subject.image()->animation)
        return finish(subject.placedImage(), colorsOf(centroids.centers, subject.info),
                      labelling.finishing.value_or(FinishSettings()), pacer);
    return {subject.image()->size(), subject.partitionOfItems(centroids, pacer).labels, {}};
}

void ImageArtist::label(const PixelLabelling& labelling, std::size_t frame, Pacer& pacer) {
    if (labelling == m_labelling && (m_labels.animation || frame == m_labelledFrame)) return;
    const LoadedImage& source = *m_subject->image();
    // The palettes of a run pass quickly, so only the final one is applied to all the frames.
    m_labels = source.animation && !labelling.finishing
                   ? finishStill(m_subject->placedImage(), frameOf(source, frame),
                                 colorsOf(labelling.nearestOf->centers, m_subject->info), {}, pacer)
                   : labelPixels(*m_subject, labelling, pacer);
    m_labelling = labelling;
    m_labelledFrame = frame;
}

Drawing ImageArtist::draw(const Request& request, Pacer& pacer) {
    const LoadedImage& source = *m_subject->image();
    const std::size_t frame =
        source.animation ? std::min(request.animationFrame, source.animation->frameCount() - 1) : 0;
    const bool quantized = request.labelling.nearestOf != nullptr;
    if (quantized) label(request.labelling, frame, pacer);
    const std::size_t width = source.size().width();
    const auto read = [&](std::size_t first, std::span<Argb> out) {
        const auto y = static_cast<int>(first / width);
        if (quantized) {
            const LabelsView labels = m_labels.animation ? m_labels.animation->labels(frame, y).from(first % width)
                                                         : m_labels.labels.view().from(first);
            for (std::size_t i = 0; i < out.size(); ++i) out[i] = request.palette[labels[i]];
        } else {
            const Pixels pixels = source.animation ? source.animation->colors(frame, y).subspan(first % width)
                                                   : source.pixels().subspan(first);
            std::ranges::copy(pixels.first(out.size()), out.begin());
            source.gamut.convertToSrgb(out);
        }
    };
    const Viewport& viewport = request.viewport;
    QImage image = resample(source.size(), read, viewport.projection.scale * viewport.pixelRatio,
                            viewport.projection.map({}) * viewport.pixelRatio, viewport.deviceSize(), pacer);
    image.setDevicePixelRatio(viewport.pixelRatio);
    return {image};
}

} // namespace lloyd
