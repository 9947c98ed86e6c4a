#pragma once

#include "app/document/document.h"

namespace lloyd {

/// Many runs on a document's subject. Results arrive one by one, and last as long as that subject is shown.
/// A survey has the lowest priority, so a result can be opened while the rest are being computed.
class Survey : public Task {
    Q_OBJECT
public:
    explicit Survey(Document& document);

    /// The surveyed subject. Null until a survey is started on the subject that is shown.
    const Subject* subject() const { return m_subject.get(); }

    /// What all of its runs have in common.
    const RunSettings& settings() const { return m_settings; }
    bool busy() const { return m_lane.busy(); }

    /// Whether the survey can be made while the document has this method. By default only k-means will do.
    virtual bool accepts(const Method& method) const;

    /// Stops the survey, and keeps the results so far.
    void cancel() override;

Q_SIGNALS:
    /// A result has arrived, or the survey has begun, ended or been cleared.
    void changed();

protected:
    using Runs = std::function<void(const Subject&, Job&)>;

    /// Forgets all results, and has `runs` called on the worker. Does nothing until the document shows a run.
    void begin(const RunSettings& settings, Runs runs);
    virtual void forgetResults() = 0;

    Document& document() const { return *m_document; }

private:
    void announce();

    Document* m_document;
    std::shared_ptr<const Subject> m_subject;
    RunSettings m_settings;
    Lane m_lane;
};

/// The settings with exactly this many starts of k-means, in place of any default effort.
RunSettings withStarts(RunSettings settings, int starts);

} // namespace lloyd
