#pragma once

#include "app/jobs/lane_task.h"
#include "app/portrait/soundness.h"

namespace lloyd {

class Document;

/// Measures the soundness of a document's result while a view wants it, after all other work.
class SoundnessCheck : public LaneTask {
    Q_OBJECT
public:
    explicit SoundnessCheck(Document& document);

    /// Wanting it again also resumes a check that was cancelled.
    void setWanted(bool wanted);

    /// The soundness of these clusters, or null if it has not been measured.
    std::shared_ptr<const Soundness> of(const std::shared_ptr<const Clusters>& clusters) const;

private:
    void refresh();

    Document* m_document;
    bool m_wanted = false;
    std::weak_ptr<const Clusters> m_started;
    std::shared_ptr<const Soundness> m_soundness; ///< That of `m_started`, or null.
};

} // namespace lloyd
