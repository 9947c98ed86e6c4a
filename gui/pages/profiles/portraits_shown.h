#pragma once

#include "app/explore/profiler.h"
#include "app/portrait/soundness.h"
#include "app/runs/annotations.h"

namespace lloyd {

/// All that the Profiles page shows at one moment. Its *entries* are the selection, if there is one, then the clusters,
/// and then any noise.
struct PortraitsShown {
    /// One group of one portrait.
    struct Entry {
        const Portrait* portrait = nullptr;
        std::size_t group = 0;
        int cluster = -1; ///< The cluster's index; -1 for the selection and for noise.
        QString name = {};
        bool suggested = false; ///< Whether `name` is only a suggestion.
        Argb color = 0;

        double rows() const { return static_cast<double>(portrait->sizes[group]); }
        QString title() const { return cluster < 0 ? name : QString::number(cluster) + " · " + name; }
    };

    std::shared_ptr<const ClusterPortraits> clusters = {};
    std::shared_ptr<const Portrait> selection = {};
    std::shared_ptr<const Soundness> soundness = {};
    ClusterStyles styles = {};
    bool canName = false;
    std::vector<Argb> colors = {}; ///< See `Run::colors`.

    int firstCluster() const { return selection ? 1 : 0; }
    int count() const { return firstCluster() + (clusters ? static_cast<int>(clusters->portrait.groups()) : 0); }
    Entry entry(int index) const;

    /// The suggested names of the clusters that have none, by id.
    std::map<int, QString> suggestions() const;

    bool operator==(const PortraitsShown&) const = default;
};

/// A square of one colour, to stand beside a name.
QVariant swatchOf(Argb color);

} // namespace lloyd
