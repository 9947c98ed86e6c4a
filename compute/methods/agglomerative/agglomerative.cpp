#include "compute/methods/agglomerative/agglomerative.h"

#include "compute/cluster/parameter_table.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"
#include "compute/methods/agglomerative/frames.h"
#include "compute/methods/agglomerative/linking.h"

namespace lloyd {
namespace {

using namespace agglomerative;

const ParameterTable<AgglomerativeOptions>& table() {
    static const ParameterTable<AgglomerativeOptions> declared(
        {.k = 6},
        {{&AgglomerativeOptions::k,
          {.key = "k",
           .label = "Clusters k",
           .help = "The number of clusters at which the hierarchy is cut.",
           .least = 1,
           .most = maxClusters,
           .stops = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 24, 32, 48, 64, 96, 128, 192, 256},
           .required = true,
           .tunes = true,
           .phrase = [](double k) { return "k = " + grouped(static_cast<std::uint64_t>(k)); }}},
         {&AgglomerativeOptions::linkage,
          {.key = "linkage",
           .label = "Linkage",
           .help = "How far apart two clusters are: by the rise in the sum of squares if they merged (Ward), or by the "
                   "least, greatest or mean distance between their rows. Complete and average take up to " +
                   grouped(mostRowsForAllPairs) + " distinct rows.",
           .choices = {{"ward", "Ward"}, {"single", "Single"}, {"complete", "Complete"}, {"average", "Average"}},
           .phrase = [](double index) { return nameOf(static_cast<Linkage>(index)) + " linkage"; }}}});
    return declared;
}

class Agglomerative : public Method {
public:
    Agglomerative() {
        id = "agglomerative";
        name = "Agglomerative";
        predictionRule = "the cluster of the nearest row that was clustered";
        parameters = table().parameters();
        objective = {"height", "Merge height",
                     "How far apart the two clusters of the latest merge were, by the linkage."};
    }

    Outcome run(const Points& points, const RunRequest& request, Pacer& pacer) const override {
        request.settings.check();
        const AgglomerativeOptions options = table().read(request.settings);
        Outcome outcome;
        RunSummary& summary = outcome.summary;
        StageClock clock(pacer);
        const auto* previous = dynamic_cast<const Cut*>(request.previous.get());
        const std::shared_ptr<const Hierarchy> hierarchy =
            previous && previous->hierarchy->linkage == options.linkage
                ? previous->hierarchy
                : buildHierarchy(points, options.linkage, clock, summary.notes, pacer);

        clock.begin("Cut");
        const std::size_t k = std::min<std::size_t>(options.k, hierarchy->distinct);
        if (std::cmp_less(k, options.k))
            summary.notes.push_back("The data has only " + counted(k, "distinct point") + ", so it makes " +
                                    counted(k, "cluster") + " and not " + grouped(options.k) + ".");
        outcome.last = replayMerges(hierarchy, k, request.frames, pacer);
        if (request.wantsLabels) outcome.labels = outcome.last.shown->rowLabels(points, pacer);
        clock.finish(points, summary);
        summary.iterations = outcome.last.iteration;
        summary.converged = true;
        summary.objective = outcome.last.objective;
        if (k > 1) summary.figures.push_back({"next_height", "Next merge at", hierarchy->heightAt(k - 1)});
        return outcome;
    }

    void requireMemory(const Settings&, const PointsInfo& info, bool) const override { requireHierarchyMemory(info); }
};

} // namespace

const Method& agglomerativeClustering() {
    static const Agglomerative method;
    return method;
}

Settings agglomerativeSettings(const AgglomerativeOptions& options) {
    Settings settings(agglomerativeClustering());
    table().write(options, settings);
    return settings;
}

} // namespace lloyd
