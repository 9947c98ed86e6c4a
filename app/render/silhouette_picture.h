#pragma once

#include "app/subjects/subject.h"
#include "compute/analysis/silhouette.h"

namespace lloyd {

/// What a silhouette plot shows.
struct SilhouettePlot {
    PointSilhouettes points;   ///< Each cluster's values are in descending order.
    std::vector<double> means; ///< The mean silhouette of each cluster.
    bool sampled = false;
};

/// Scores the frames of one subject for a `Renderer`.
class SilhouetteArtist {
public:
    struct Request {
        std::shared_ptr<const Clusters> labelledBy;
        std::vector<Argb> palette = {}; ///< The clusters' colours, for the view to use.
        std::uint64_t seed = 0;         ///< Chooses the sample.

        static bool overtakes(const Request&) { return false; }
        bool operator==(const Request&) const = default;
    };

    explicit SilhouetteArtist(std::shared_ptr<const Subject> subject) : m_subject(std::move(subject)) {}

    /// Null where fewer than two clusters have points.
    std::shared_ptr<const SilhouettePlot> draw(const Request& request, Pacer& pacer);

private:
    std::shared_ptr<const Subject> m_subject;
    std::optional<Silhouette> m_silhouette;
    Request m_drawn;
    std::shared_ptr<const SilhouettePlot> m_plot;
};

} // namespace lloyd
