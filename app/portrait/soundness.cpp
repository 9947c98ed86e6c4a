#include "app/portrait/soundness.h"

#include "app/io/number_text.h"
#include "compute/core/inner_pacers.h"

namespace lloyd {

QString Soundness::verdict() const {
    if (!structure)
        return "These are clusters of a map, which can tear one cloud into pieces. Check them against the columns.";
    switch (structure->verdict) {
    case Structure::Verdict::Clustered:
        return "The data has real clusters: dense groups, with thinner stretches between them.";
    case Structure::Verdict::Unclear:
        return "The data shows only a faint sign of real clusters. These groups may be slices of one cloud.";
    case Structure::Verdict::TooFewRows: return "There are too few rows to tell whether the clusters are real.";
    case Structure::Verdict::OneCloud: break;
    }
    return "The data shows no real clusters. It looks like one continuous cloud, so these groups are slices of it, "
           "however stable they are.";
}

QString Soundness::method() const {
    if (!structure)
        return "Stability is not measured on a map, since samples of one map agree far more than two maps do.";
    const auto count = [](std::size_t number) { return formatCount(static_cast<double>(number)); };
    QString text = stability.cutShort ? "Stability was not measured, since one further run takes too long."
                                      : "Stability cannot be measured for this result.";
    if (stability.runs > 0)
        text = "Stability is how well a cluster came back, from 0 to 1, in " + formatCount(stability.runs, "run") +
               " of the same method, each on a random " + count(stability.sampledRows) + " of the " + count(rows) +
               " rows." + (stability.cutShort ? " There was no time for more runs." : "");
    if (structure->sampledRows < rows)
        text += " The test for real clusters looked at a random " + count(structure->sampledRows) + " rows.";
    return text;
}

QString Soundness::scoreText(int cluster) const {
    if (cluster >= std::ssize(stability.scores) || std::isnan(stability.scores[cluster])) return "–";
    const double score = std::round(100 * stability.scores[cluster]) / 100;
    return QString::number(score, 'f', 2) + (score >= Stability::stable      ? " stable"
                                             : score >= Stability::dissolved ? " loose"
                                                                             : " unstable");
}

Soundness soundnessOf(const Subject& subject, const Partition& partition, const Settings& settings, Pacer& pacer) {
    const Dataset& rows = *subject.dataset();
    Soundness soundness{rows.info().rows};
    Pacer testing = pollingOnly(pacer);
    if (std::get<TableFile>(subject.recipe).clusteredMap) return soundness;
    soundness.structure = testStructure(rows, partition, settings.seed, subject.backend(), testing);
    Settings edited = settings;
    edited.setK(partition.clusters); // Centres may have been added or removed by hand.
    soundness.stability = measureStability(rows, partition, edited, subject.backend(), pacer);
    return soundness;
}

} // namespace lloyd
