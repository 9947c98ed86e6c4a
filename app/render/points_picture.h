#pragma once

#include "app/render/drawing.h"
#include "app/render/plot_space.h"
#include "app/tables/grouping.h"

#include <optional>

namespace lloyd {

/// What gives each point its index into a palette. With none of the first three, the points have no labels.
struct Labelling {
    std::shared_ptr<const Centroids> nearestOf = {};
    bool trueComponents = false; ///< For blobs only.
    std::shared_ptr<const Grouping> grouping = {};
    /// Earlier centroids of the same clusters. Points that had another label under them stand out.
    std::shared_ptr<const Centroids> before = {};
    /// The palette is a ramp over the squared distance to `nearestOf`, from 0 to the greatest.
    bool ramp = false;

    bool operator==(const Labelling&) const = default;
};

/// Draws scatter plots of one data set for a `Renderer`: round markers for few points, and the backend's density
/// picture for many. It keeps its labels, so moving the camera does not relabel.
class PointsArtist {
public:
    struct Request {
        Viewport viewport;
        std::shared_ptr<const PlotSpace> axes;
        Labelling labelling;
        std::vector<Argb> palette; ///< As in `PictureRequest`.
        std::size_t step = 1;      ///< More than 1 for a preview: see `previewStep`.
        Argb highlight = 0;

        bool overtakes(const Request& older) const { return step > older.step || axes != older.axes; }
        bool operator==(const Request&) const = default;
    };

    /// A step at which `data` is drawn fast enough to follow a drag.
    static std::size_t previewStep(const Subject& subject);

    explicit PointsArtist(std::shared_ptr<const Subject> subject) : m_subject(std::move(subject)) {}

    /// Premultiplied, and clear where there is no point.
    Drawing draw(const Request& request, Pacer& pacer);

private:
    /// Labels with what they were made from.
    struct Cache {
        std::unique_ptr<Assignment> assignment;
        int clusters = 0;
        std::shared_ptr<const Centroids> nearestOf;
    };

    void relabel(Cache& cache, const std::shared_ptr<const Centroids>& centroids, Pacer& pacer) const;
    void resize(Cache& cache, int clusters) const;
    void label(const Labelling& labelling, Pacer& pacer);
    QImage drawDensity(const Request& request, Pacer& pacer) const;
    Drawing drawMarkers(const Request& request, Pacer& pacer);

    void placeMarkers(const std::shared_ptr<const PlotSpace>& axes, Pacer& pacer);
    std::vector<Argb> markerColors(const Request& request, const Labels& labels, Pacer& pacer);

    std::shared_ptr<const Subject> m_subject;
    std::optional<Labelling> m_labelling; ///< That of the next three.
    Cache m_labels, m_before;
    float m_rampEnd = 1;
    std::shared_ptr<const PlotSpace> m_placedOn;
    std::vector<Vec3> m_places;    ///< Of the markers, on those axes.
    std::vector<Argb> m_ownColors; ///< Of the markers of an image.
};

} // namespace lloyd
