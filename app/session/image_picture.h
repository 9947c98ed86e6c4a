#pragma once

#include "app/session/data.h"
#include "app/session/drawing.h"
#include "app/session/viewport.h"
#include "compute/kmeans/frame.h"

namespace lloyd {

/// The centroids that label an image's pixels at `frame`. Before the first pass, those are the seeds.
inline const std::shared_ptr<const Centroids>& pixelCentroids(const Frame& frame) {
    return frame.labelledBy ? frame.labelledBy : frame.shown;
}

/// The nearest of `centroids` to each pixel of an image. Call on the worker's thread.
Labels labelPixels(const Data& data, const Centroids& centroids, Pacer& pacer);

/// Draws one image for a `Renderer`, as it is or recoloured. It keeps its labels, so moving the camera or changing the
/// palette does not relabel.
class ImageArtist {
public:
    struct Request {
        Viewport viewport;                               ///< Its projection maps the image's pixel coordinates.
        std::shared_ptr<const Centroids> nearestOf = {}; ///< Null for the original.
        std::vector<Argb> palette = {};

        bool overtakes(const Request&) const { return false; }
        bool operator==(const Request&) const = default;
    };

    explicit ImageArtist(std::shared_ptr<const Data> data) : m_data(std::move(data)) {}

    /// Premultiplied, and clear outside the image.
    Drawing draw(const Request& request, Pacer& pacer);

private:
    std::shared_ptr<const Data> m_data;
    std::shared_ptr<const Centroids> m_labelledBy;
    Labels m_labels;
};

} // namespace lloyd
