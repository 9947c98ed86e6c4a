#pragma once

#include "app/images/indexed_image.h"
#include "app/quantize/settings.h"
#include "app/render/drawing.h"
#include "app/render/viewport.h"
#include "app/subjects/subject.h"
#include "compute/cluster/frame.h"

namespace lloyd {

/// What gives each pixel of an image its cluster.
struct PixelLabelling {
    std::shared_ptr<const Clusters> nearestOf = {};
    /// Set if the clusters are a final palette, since only that is dithered and despeckled.
    std::optional<FinishSettings> finishing = {};

    /// Returns a frame's labelling. Before the first pass, pixels go to the nearest seed.
    static PixelLabelling of(const Frame& frame, FinishSettings finishing);

    bool operator==(const PixelLabelling&) const = default;
};

/// Returns the label of each pixel, in each frame of an animation. The palette is not filled in. Call on the worker's
/// thread.
IndexedImage labelPixels(const Subject& subject, const PixelLabelling& labelling, Pacer& pacer);

/// Draws one image for a `Renderer`, as it is or recoloured. It keeps its labels, so moving the camera or changing the
/// palette does not relabel.
class ImageArtist {
public:
    struct Request {
        Viewport viewport;             ///< Its projection maps the image's pixel coordinates.
        PixelLabelling labelling = {}; ///< Empty for the original.
        std::vector<Argb> palette = {};
        std::size_t animationFrame = 0;

        /// Dithering a large image is slow, so it is not waited for once other labels are wanted.
        bool overtakes(const Request& older) const { return older.labelling.finishing && labelling != older.labelling; }
        bool operator==(const Request&) const = default;
    };

    explicit ImageArtist(std::shared_ptr<const Subject> subject) : m_subject(std::move(subject)) {}

    /// Returns a premultiplied picture that is clear outside the image.
    Drawing draw(const Request& request, Pacer& pacer);

private:
    void label(const PixelLabelling& labelling, std::size_t frame, Pacer& pacer);

    std::shared_ptr<const Subject> m_subject;
    PixelLabelling m_labelling; ///< The labelling that `m_labels` was made with.
    IndexedImage m_labels;
    std::size_t m_labelledFrame = 0; ///< The frame that `m_labels` is of, if it has only one.
};

} // namespace lloyd
