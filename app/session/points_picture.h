#pragma once

#include "app/session/data.h"
#include "app/session/viewport.h"
#include "compute/kmeans/frame.h"

#include <optional>

namespace lloyd {

/// What gives each point its index into a palette. With neither, the points have no labels.
struct Labelling {
    std::shared_ptr<const Centroids> nearestOf = {};
    bool trueComponents = false; ///< For blobs only.

    bool operator==(const Labelling&) const = default;
};

/// Draws scatter plots of one data set for a `Renderer`: round markers for few points, and the backend's density
/// picture for many. It keeps its labels, so moving the camera does not relabel.
class PointsArtist {
public:
    struct Request {
        Viewport viewport;
        Labelling labelling;
        std::vector<Argb> palette; ///< As in `PictureRequest`.
        std::size_t step = 1;      ///< More than 1 for a preview: see `previewStep`.

        bool overtakes(const Request& older) const { return step > older.step; }
        bool operator==(const Request&) const = default;
    };

    /// A step at which `data` is drawn fast enough to follow a drag.
    static std::size_t previewStep(const Data& data);

    explicit PointsArtist(std::shared_ptr<const Data> data) : m_data(std::move(data)) {}

    /// Premultiplied, and clear where there is no point.
    QImage draw(const Request& request, Pacer& pacer);

private:
    void label(const Labelling& labelling, Pacer& pacer);
    QImage drawDensity(const Request& request, Pacer& pacer) const;
    QImage drawMarkers(const Request& request, Pacer& pacer);

    std::shared_ptr<const Data> m_data;
    std::optional<Labelling> m_labelling;     ///< That of `m_assignment`.
    std::unique_ptr<Assignment> m_assignment; ///< Null for no labels.
    int m_clusters = 0;                       ///< What `m_assignment` was made for.
    std::vector<double> m_rows;               ///< For markers, in the user's units.
    std::vector<Argb> m_ownColors;            ///< For the markers of an image.
};

} // namespace lloyd
