#pragma once

#include "app/jobs/lane_task.h"
#include "app/portrait/portrait.h"

#include <QImage>

namespace lloyd {

class Clusters;
class Document;
class RowPictures;

/// What the clusters of one frame of a table are like.
struct ClusterPortraits {
    std::shared_ptr<const Clusters> clusters;
    Portrait portrait;
    QStringList suggestedNames = {};
    std::vector<QImage> pictures = {}; ///< One for each cluster, where rows are pictures.
};

/// Keeps portraits of the clusters that a document shows and of its selection, while a view wants them. If frames
/// change faster than the worker can portray them, it skips to the newest.
class Profiler : public LaneTask {
    Q_OBJECT
public:
    explicit Profiler(Document& document);

    /// Wanting portraits again also resumes work that was cancelled.
    void setWanted(bool wanted);
    void setPictures(std::shared_ptr<const RowPictures> pictures);

    /// The latest portraits, perhaps of an earlier frame. Null until there are some, and where the rows have no labels.
    const std::shared_ptr<const ClusterPortraits>& clusters() const { return m_clusters; }

    /// The selection against the rest. Null until it is made, and where nothing is selected.
    const std::shared_ptr<const Portrait>& selection() const { return m_selection; }

    void cancel() override;

Q_SIGNALS:
    void changed();

private:
    struct Columns;

    void refresh();
    void portrayClusters();
    void portraySelection();

    Document* m_document;
    bool m_wanted = false, m_stopped = false;
    std::shared_ptr<const RowPictures> m_pictures;
    std::shared_ptr<Columns> m_columns;
    std::shared_ptr<const Clusters> m_startedClusters; ///< What the latest job for the clusters was started for.
    RowSet m_startedSelection;
    std::shared_ptr<const ClusterPortraits> m_clusters;
    std::shared_ptr<const Portrait> m_selection;
};

} // namespace lloyd
