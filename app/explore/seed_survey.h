#pragma once

#include "app/explore/survey.h"

namespace lloyd {

/// How one start ended.
struct SeedResult {
    Seeding seeding = Seeding::Random;
    std::uint64_t seed = 0;
    double inertia = 0;
    int iterations = 0;
};

/// A single start from each of many seeds, by each seeding method.
class SeedSurvey : public Survey {
    Q_OBJECT
public:
    static constexpr int seeds = 100;
    static constexpr std::array methods{Seeding::Random, Seeding::Textbook, Seeding::KMeansPlusPlus};

    using Survey::Survey;

    /// Starts the runs. All settings but the seed, the seeding and the starts are the document's.
    void start();

    /// The results, in the order in which the runs finished.
    const std::vector<SeedResult>& results() const { return m_results; }

    /// Has the document repeat that run.
    void open(const SeedResult& result);
    std::optional<Activity> activity() const override;

private:
    void forgetResults() override { m_results.clear(); }

    std::vector<SeedResult> m_results;
};

} // namespace lloyd
