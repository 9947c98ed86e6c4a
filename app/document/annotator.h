#pragma once

#include "app/jobs/engine.h"
#include "app/runs/run.h"

namespace lloyd {

/// Keeps what the user has marked on the run that a document shows, and hands it on to the next run.
///
/// Names and colours belong to the clusters of a finished run on a table. When another run of that table finishes, each
/// goes to the cluster that holds mostly the same rows (`matchClusters`). That is judged against the result that the
/// user named, so a name cannot drift over many small changes, and it returns if its cluster does.
class Annotator : public QObject {
    Q_OBJECT
public:
    explicit Annotator(Engine& engine);

    /// With styles by id. There are none until the run is `settled`.
    const Annotations& shown() const { return m_shown; }

    /// The annotations for a setup of `run`, with styles by cluster number.
    Annotations storedFor(const Run* run) const;

    /// The `Setup::parent` of the run.
    const std::shared_ptr<const Setup>& partOf() const { return m_parent; }

    /// Whether `run` is the adopted one, is a table's, has finished, and has been given its styles.
    bool settled(const Run* run) const { return m_settled && run == m_run.get(); }

    /// Whether styles are waiting for a run to finish.
    bool hasWaitingStyles() const { return !m_settled && m_named; }

    /// Moves to `run` and takes the annotations and the parent of its `setup`. If that has no styles, the present ones
    /// are carried over, unless the data is `opened` anew or is another part of the table. Returns false, and keeps
    /// nothing, if the file's rows have changed. It emits no signal.
    bool adopt(const std::shared_ptr<const Run>& run, const Setup& setup, bool opened);

    /// To be called when the run has finished.
    void settle();

    void select(const RowSet& selection);
    void setStyles(const ClusterStyles& byNumber);

Q_SIGNALS:
    void changed();
    void noted(const QString& message);

private:
    struct NamedResult {
        std::shared_ptr<const Subject> subject;
        std::shared_ptr<const Clusters> clusters;
        ClusterStyles styles; ///< By cluster number.
    };

    void carry(const NamedResult& named);
    void takeMatches(const NamedResult& named, const std::vector<int>& matches);
    void showStyles();

    std::shared_ptr<const Run> m_run;
    std::shared_ptr<const Setup> m_parent;
    Annotations m_shown;
    ClusterStyles m_styles; ///< By cluster number.
    bool m_settled = false;
    std::optional<NamedResult> m_named; ///< The result that styles are carried from.
    Lane m_lane;
};

} // namespace lloyd
