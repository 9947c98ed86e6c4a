#pragma once

#include "app/explore/survey.h"
#include "app/tables/grouping.h"

namespace lloyd {

/// How one method did.
struct MethodResult {
    RunSettings settings;
    std::optional<RunSummary> summary = {}; ///< Missing until the run has ended, and if it failed.
    Frame last = {};
    std::optional<double> agreement = {}; ///< The adjusted Rand index against the truth, with noise as one more group.
    QString failure = {};                 ///< Why the method could not run on this data.
    /// By label, with the grey of noise last. A cluster has the colour of the one that it resembles in the document's
    /// run.
    std::vector<Argb> colors = {};
};

/// A run of every method.
class MethodSurvey : public Survey {
    Q_OBJECT
public:
    using Survey::Survey;

    bool accepts(const Method&) const override { return true; }

    /// Starts the runs, each with its `Document::settingsWith`. They are compared with the groups of `truth` or, if
    /// that is null, with the blobs that the points were drawn from.
    void start(std::shared_ptr<const Grouping> truth);

    /// Whether `start` would now do anything other than it did.
    bool isStale(const std::shared_ptr<const Grouping>& truth) const;

    /// One for each method, in their order, from the start.
    const std::vector<MethodResult>& results() const { return m_results; }
    const Grouping* truth() const { return m_truth.get(); }

    std::optional<Activity> activity() const override;

private:
    void forgetResults() override { m_results.clear(); }
    std::vector<RunSettings> wantedSettings() const;

    std::vector<MethodResult> m_results;
    std::size_t m_finished = 0;
    std::shared_ptr<const Grouping> m_truth;
};

} // namespace lloyd
