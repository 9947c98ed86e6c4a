#pragma once

#include "app/explore/survey.h"
#include "compute/methods/kmeans/sweep.h"

namespace lloyd {

/// A run for each k of a range, with its inertia and silhouette.
class KSurvey : public Survey {
    Q_OBJECT
public:
    using Survey::Survey;

    /// Takes the best of `starts` k-means++ starts for each k, since a bad start would pass for a bad k. With 0,
    /// a table gets its default effort at each k, and other data three starts.
    void start(int fromK, int toK, int starts);

    const Sweep& result() const { return m_result; }
    int fromK() const { return m_fromK; }

    /// How many values of k were asked for.
    int count() const { return m_count; }

    /// Whether the survey completed. It ends early at a k for which the data has too few distinct points.
    bool finished() const { return m_finished; }

    /// Has the document repeat the run for `k`.
    void open(int k);
    std::optional<Activity> activity() const override;

private:
    void forgetResults() override;

    Sweep m_result;
    int m_fromK = 1, m_count = 0;
    bool m_finished = false;
};

} // namespace lloyd
