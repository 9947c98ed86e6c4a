#pragma once

#include "app/explore/table_explorer.h"
#include "compute/analysis/cross_table.h"
#include "compute/analysis/profile.h"

namespace lloyd {

/// What the clusters of one frame of a table are like.
struct ClusterSummary {
    std::weak_ptr<const Run> run;
    std::shared_ptr<const Subject> subject;
    std::shared_ptr<const Clusters> labelledBy;
    std::shared_ptr<const Grouping> grouping = {};
    std::optional<CrossTable> crossTable = {}; ///< With `grouping`.
    std::optional<double> agreement = {};      ///< Its adjusted Rand index.
    std::optional<Profile> profile = {};       ///< In the original units.
};

/// Keeps a summary of the frame that a playback shows, for as long as anything shows one. While frames change faster
/// than the worker sums them up, it skips to the newest.
class ClusterSummarizer : public QObject {
    Q_OBJECT
public:
    ClusterSummarizer(const Playback& playback, const TableExplorer& explorer);

    /// The cross-table is also made while its groups colour the points.
    void setProfilesWanted(bool wanted);

    /// It may be of an earlier frame on the same data. Null where the points have no labels, and until there is one.
    const std::shared_ptr<const ClusterSummary>& summary() const { return m_summary; }

Q_SIGNALS:
    void changed();

private:
    struct Request {
        std::shared_ptr<const Subject> subject = {};
        std::shared_ptr<const Clusters> labelledBy = {};
        std::shared_ptr<const Grouping> grouping = {};
        bool profile = false;
        const Run* run = nullptr;

        bool operator==(const Request&) const = default;
    };

    Request wanted() const;
    void refresh();

    const Playback* m_playback;
    const TableExplorer* m_explorer;
    bool m_profilesWanted = false;
    Request m_started;
    std::shared_ptr<const ClusterSummary> m_summary;
    Lane m_lane;
};

} // namespace lloyd
