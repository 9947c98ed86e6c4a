#pragma once

#include "app/render/plot_space.h"

namespace lloyd {

struct LabelPlace {
    int number = 0, id = 0; ///< Of the cluster.
    Vec3 place{};
};

/// Finds where to write the numbers of clusters whose centres have no place, for a `Renderer`. A label goes on one of
/// its cluster's rows, where those are densest in the plot. Their mean could lie outside a ring, or between islands.
class LabelPlacer {
public:
    struct Request {
        std::shared_ptr<const PlotSpace> space;
        std::shared_ptr<const Clusters> clusters;

        bool overtakes(const Request&) const { return false; }
        bool operator==(const Request&) const = default;
    };

    explicit LabelPlacer(std::shared_ptr<const Subject> subject) : m_subject(std::move(subject)) {}

    /// Returns a place for each cluster that has rows, the largest first.
    std::vector<LabelPlace> draw(const Request& request, Pacer& pacer);

private:
    struct Sample {
        int cluster = 0;
        double size = 0;
        std::vector<std::size_t> rows = {};
    };

    void sample(const std::shared_ptr<const Clusters>& clusters, Pacer& pacer);

    std::shared_ptr<const Subject> m_subject;
    std::shared_ptr<const Clusters> m_sampled;
    std::vector<Sample> m_samples;
};

} // namespace lloyd
