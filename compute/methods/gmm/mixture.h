#pragma once

#include "compute/cluster/clusters.h"
#include "compute/cluster/large_state.h"
#include "compute/methods/gmm/components.h"

namespace lloyd::gmm {

/// The state of a Gaussian mixture: each row belongs to its likeliest component. The centres are the means.
class Mixture final : public Clusters, public LargeState {
public:
    /// Without `componentIds`, the ids are the indices.
    explicit Mixture(Components parameters, std::vector<int> componentIds = {});
    Mixture(const Mixture&) = delete;
    Mixture& operator=(const Mixture&) = delete;

    const Components components;

    /// How many shades lead from a component's colour to half-way to another's. It is 0 if there are too many
    /// components for a palette of every pair.
    int blendLevels() const;

    /// Labels that index such a palette: see `Ranking::blendOf`. They serve only to be placed for drawing.
    const Clusters& blend() const { return m_blend; }

    Labels rowLabels(const Points& points, Pacer& pacer) const override;
    Strengths strengths(const Points& points, Pacer& pacer) const override;
    ModelArrays modelArrays(const PointsInfo& info) const override;
    Labels labelsAt(const Points& points, std::span<const std::size_t> rows, Pacer& pacer) const override;
    void place(const Points& points, std::unique_ptr<BackendLabels>& labels, Pacer& pacer) const override;
    std::size_t stateBytes() const override;

private:
    struct Blend : Clusters {
        const Mixture* mixture = nullptr;

        Labels rowLabels(const Points& points, Pacer& pacer) const override;
        void place(const Points& points, std::unique_ptr<BackendLabels>& labels, Pacer& pacer) const override;
    };

    Blend m_blend;
};

/// `clusters` must be those of a mixture's frame that is not evicted.
inline const Mixture& mixtureOf(const Clusters& clusters) {
    return dynamic_cast<const Mixture&>(clusters);
}

} // namespace lloyd::gmm
