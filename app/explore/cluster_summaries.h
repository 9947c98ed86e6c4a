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
    std::optional<CrossTable> crossTable = {}; ///< Made if there is a `grouping`.
    std::optional<double> agreement = {};      ///< The cross-table's adjusted Rand index.
    std::optional<Profile> profile = {};       ///< In the original units.
};

/// Keeps a summary of the frame that a playback shows, while a view needs one. If frames change faster than the worker
/// can summarize them, it skips to the newest.
class ClusterSummarizer : public QObject {
    Q_OBJECT
public:
    ClusterSummarizer(const Playback& playback, const TableExplorer& explorer);

    /// Turns summaries on or off. The cross-table is made regardless while a grouping colours the points.
    void setProfilesWanted(bool wanted);

    /// The latest summary, perhaps of an earlier frame. Null until there is one, and where the rows have no labels.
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
