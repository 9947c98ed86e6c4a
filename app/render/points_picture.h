#pragma once

#include "app/render/drawing.h"
#include "app/render/plot_space.h"
#include "app/tables/grouping.h"

#include <optional>

namespace lloyd {

/// What gives each point its index into a palette. With none of the first three, the points have no labels.
struct Labelling {
    std::shared_ptr<const Clusters> clusters = {};
    bool trueComponents = false; ///< For blobs only.
    std::shared_ptr<const Grouping> grouping = {};
    /// An earlier state of the same clusters. Points that had another label then stand out.
    std::shared_ptr<const Clusters> before = {};
    /// The palette is a ramp over the squared distance to a point's centre, from 0 to the greatest.
    bool ramp = false;

    bool operator==(const Labelling&) const = default;
};

/// Draws scatter plots of one subject for a `Renderer`: round markers for few points, and the backend's density picture
/// for many. It keeps its labels, so moving the camera does not relabel.
class PointsArtist {
public:
    struct Request {
        Viewport viewport;
        std::shared_ptr<const PlotSpace> space;
        Labelling labelling;
        std::vector<Argb> palette; ///< As in `PictureRequest`.
        std::size_t step = 1;      ///< More than 1 for a preview: see `previewStep`.
        Argb highlight = 0;
        /// With `Labelling::trueComponents`: the clusters, if any, that the palette belongs to. Each blob then takes
        /// the colour of the cluster that has most of it.
        std::shared_ptr<const Clusters> matchedTo = {};

        bool overtakes(const Request& older) const { return step > older.step || space != older.space; }
        bool operator==(const Request&) const = default;
    };

    /// Returns a step at which `subject` is drawn fast enough to follow a drag.
    static std::size_t previewStep(const Subject& subject);

    explicit PointsArtist(std::shared_ptr<const Subject> subject) : m_subject(std::move(subject)) {}

    /// Returns a premultiplied picture that is clear where there is no point.
    Drawing draw(const Request& request, Pacer& pacer);

private:
    /// Labels with what they were made from.
    struct Cache {
        std::unique_ptr<BackendLabels> labels;
        std::shared_ptr<const Clusters> clusters; ///< Null for labels from elsewhere.
    };

    void relabel(Cache& cache, const std::shared_ptr<const Clusters>& clusters, Pacer& pacer) const;
    void setLabels(const Labels& labels, int count, Pacer& pacer);
    void label(const Labelling& labelling, Pacer& pacer);
    std::vector<Argb> blobColors(const Request& request, Pacer& pacer);
    const Points& pointsOf(const PlotSpace& space, Pacer& pacer);
    QImage drawDensity(const Request& request, Pacer& pacer);
    Drawing drawMarkers(const Request& request, Pacer& pacer);

    void placeMarkers(const std::shared_ptr<const PlotSpace>& space, Pacer& pacer);
    std::vector<Argb> markerColors(const Request& request, const Labels& labels, Pacer& pacer);

    std::shared_ptr<const Subject> m_subject;
    std::optional<Labelling> m_labelling; ///< What the next three members were made for.
    Cache m_labels, m_before;
    float m_rampEnd = 1;
    std::vector<int> m_sampledBlobs, m_sampledClusters; ///< The labels of the `sampleRows`.
    std::shared_ptr<const Clusters> m_matchedTo;        ///< What `m_sampledClusters` was made from.
    std::shared_ptr<const PlotSpace> m_placedOn;
    std::vector<Vec3> m_places;    ///< The places of the markers in that space.
    std::vector<Argb> m_ownColors; ///< The colours of an image's markers.
    std::shared_ptr<const Embedding> m_embedding;
    std::unique_ptr<Points> m_embedded; ///< That embedding's coordinates on the subject's backend.
};

} // namespace lloyd
