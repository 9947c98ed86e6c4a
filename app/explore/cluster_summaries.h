#pragma once

#include "app/explore/table_explorer.h"
#include "compute/analysis/cross_table.h"

namespace lloyd {

/// How the clusters of one frame of a table meet the groups of another column.
struct ClusterSummary {
    std::weak_ptr<const Run> run;
    std::shared_ptr<const Subject> subject;
    std::shared_ptr<const Clusters> labelledBy;
    std::shared_ptr<const Grouping> grouping = {};
    std::optional<CrossTable> crossTable = {};
    std::optional<double> agreement = {}; ///< The cross-table's adjusted Rand index.
};

/// Keeps a summary of the frame that a playback shows, while a view needs one. If frames change faster than the worker
/// can summarize them, it skips to the newest.
class ClusterSummarizer : public QObject {
    Q_OBJECT
public:
    ClusterSummarizer(const Playback& playback, const TableExplorer& explorer);

    /// Turns summaries on or off. The cross-table is made regardless while a grouping colours the points.
    void setWanted(bool wanted);

    /// The latest summary, perhaps of an earlier frame. Null until there is one, and where the rows have no labels or
    /// grouping.
    const std::shared_ptr<const ClusterSummary>& summary() const { return m_summary; }

Q_SIGNALS:
    void changed();

private:
    struct Request {
        std::shared_ptr<const Subject> subject = {};
        std::shared_ptr<const Clusters> labelledBy = {};
        std::shared_ptr<const Grouping> grouping = {};
        const Run* run = nullptr;

        bool operator==(const Request&) const = default;
    };

    Request wanted() const;
    void refresh();

    const Playback* m_playback;
    const TableExplorer* m_explorer;
    bool m_wanted = false;
    Request m_started;
    std::shared_ptr<const ClusterSummary> m_summary;
    Lane m_lane;
};

} // namespace lloyd
