#include "app/cli/clustering_options.h"

#include "app/formats/start_reader.h"
#include "app/io/input_file.h"
#include "compute/core/limits.h"
#include "compute/methods/kmeans/effort.h"

namespace lloyd::cli {

std::vector<Option> ClusteringOptions::after(std::vector<Option> own, const std::string& defaultRestarts, K need) {
    constexpr int most = 1'000'000'000;
    own.insert(own.begin(),
               {"-k", "K", "The number of clusters", setWhole(m_plan.k, 1, maxClusters), need == K::Required});
    own.insert(
        own.end(),
        {{"--init", "kmeans++|random|FILE", "How to start (default kmeans++), or a table of k centroids",
          [this](const std::string& text) { setInit(text); }},
         {"--restarts", "N", "How many starts to run, keeping the best (default " + defaultRestarts + ")",
          setWhole(m_restarts, 1, most)},
         {"--max-iter", "N", "The most iterations of a start (default 300)", setWhole(m_plan.maxIterations, 1, most)},
         {"--tol", "X", "Stop at a squared shift of X times the variance (default 0: when no label changes)",
          [this](const std::string& text) { m_plan.tolerance = parseNonNegative(text); }},
         {"--refine", "", "Go on by adding and removing centroids, to escape a local minimum",
          [this](const std::string&) { m_plan.refine = true; }}});
    return own;
}

std::vector<Option> ClusteringOptions::forTableAfter(std::vector<Option> own) {
    std::vector<Option> all = after(std::move(own), "1 to 10, by the table's size");
    all.push_back({"--no-refine", "", "Leave out the refinement that a run gets without --restarts or --init FILE",
                   [this](const std::string&) { m_noRefine = true; }});
    return all;
}

void ClusteringOptions::check() const {
    if (m_noRefine && m_plan.refine) throw UsageError("--no-refine cannot go with --refine.");
    if (m_startFile.empty()) return;
    if (m_restarts > 1) throw UsageError("--restarts cannot go with --init FILE, since every start would be the same.");
    if (const QString path = QString::fromStdString(m_startFile); !QFile::exists(path))
        throw readError(path, "there is no such file. --init takes kmeans++, random or a table of centroids");
}

Plan ClusteringOptions::withoutStart(const Context& context, int defaultRestarts) const {
    Plan plan = m_plan;
    plan.seed = context.options().seed;
    if (m_startFile.empty()) plan.restarts = hasRestarts() ? m_restarts : defaultRestarts;
    return plan;
}

Plan ClusteringOptions::plan(Context& context, const std::vector<std::string>& columnNames, int defaultRestarts) const {
    Plan plan = withoutStart(context, defaultRestarts);
    if (m_startFile.empty()) return plan;
    Start start = readStart(QString::fromStdString(m_startFile), plan.k, columnNames, context.pacer());
    for (const std::string& note : start.notes) context.note({"In \"" + m_startFile + "\": " + note});
    plan.start = std::move(start.centroids);
    return plan;
}

void ClusteringOptions::setTableEffort(Plan& plan, const PointsInfo& table) const {
    if (hasRestarts() || !m_startFile.empty()) return;
    const Effort effort = effortFor(table, plan.k);
    plan.restarts = effort.restarts;
    if (m_noRefine || m_plan.refine) return;
    plan.refine = true;
    plan.breaths = effort.breaths;
}

void ClusteringOptions::setInit(const std::string& text) {
    if (text == "random")
        m_plan.seeding = Seeding::Random;
    else if (text != "kmeans++" && text != "k-means++")
        setText(m_startFile)(text);
}

} // namespace lloyd::cli
