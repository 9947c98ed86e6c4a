#pragma once

#include "app/explore/survey.h"
#include "compute/methods/gmm/bic_sweep.h"
#include "compute/methods/kmeans/sweep.h"

namespace lloyd {

/// A run for each k of a range, with its inertia and silhouette, or for a mixture its likelihood and BIC.
class KSurvey : public Survey {
    Q_OBJECT
public:
    using Survey::Survey;

    bool accepts(const Method& method) const override;

    /// Takes the best of `starts` of the method's default starts for each k, since a bad start would pass for a bad k.
    /// With 0, a mixture or a table gets its default effort at each k, and other data three starts.
    void start(int fromK, int toK, int starts);

    /// Whether the document now has another method, or another form of covariance.
    bool isStale() const;

    /// The results are in `mixtures` if the survey `isOfMixtures`, and otherwise in `result`.
    bool isOfMixtures() const;
    const Sweep& result() const { return m_result; }
    const BicSweep& mixtures() const { return m_mixtures; }

    /// How many values of k have a result.
    int done() const { return static_cast<int>(m_result.entries.size() + m_mixtures.entries.size()); }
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

    // These two run on the worker.
    void sweepKMeans(const Subject& subject, const RunSettings& common, int fromK, int toK, Job& job);
    void sweepMixtures(const Subject& subject, RunSettings common, int fromK, int toK, Job& job);

    Sweep m_result;
    BicSweep m_mixtures;
    int m_fromK = 1, m_count = 0;
    bool m_finished = false;
};

} // namespace lloyd
