#include "compute/methods/kmeans/kmeans.h"

#include "compute/cluster/parameter_table.h"
#include "compute/core/limits.h"
#include "compute/methods/kmeans/edited_run.h"
#include "compute/methods/kmeans/effort.h"
#include "compute/methods/kmeans/lloyd.h"
#include "compute/methods/kmeans/run_memory.h"
#include "compute/methods/kmeans/steps.h"

#include <array>

namespace lloyd {
namespace {

std::string whole(double value) {
    return std::to_string(static_cast<int>(value));
}

const ParameterTable<Plan>& table() {
    using enum Parameter::Place;
    static const ParameterTable<Plan> declared(
        Plan{{.k = 6}},
        {{&Plan::k,
          {.key = "k",
           .label = "Clusters k",
           .help = "The number of clusters or colours.",
           .least = 1,
           .most = maxClusters,
           .stops = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 24, 32, 48, 64, 96, 128, 192, 256},
           .required = true,
           .phrase = [](double k) { return "k = " + whole(k); }}},
         {&Plan::metric,
          {.key = "metric",
           .label = "Nearest by",
           .help = "Cosine compares the rows' directions and ignores their lengths, as embeddings need. It scales each "
                   "row to length 1, and makes no z-scores or logarithms unless you ask.",
           .choices = {{"l2", "Distance"}, {"cosine", "Cosine"}}}},
         {&Plan::seeding,
          {.key = "init",
           .label = "Start",
           .help =
               "k-means++ spreads the first centroids out, and keeps the best of a few draws for each. Its textbook "
               "form makes one draw for each. Random takes any k points.",
           .choices = {{"kmeans++", "k-means++"}, {"random", "Random"}, {"textbook", "Textbook k-means++"}},
           .takesFile = true,
           .phrase =
               [](double index) {
                   constexpr std::array phrases{"k-means++", "random start", "textbook k-means++"};
                   return std::string(phrases[static_cast<std::size_t>(index)]);
               }}},
         {&Plan::restarts,
          {.key = "restarts",
           .label = "Starts",
           .help = "How many starts to run. The one with the lowest inertia is kept.",
           .least = 1,
           .mostInWindow = 1000,
           .place = More,
           .effort = true,
           .phrase = [](double starts) { return starts == 1 ? "one start" : "best of " + whole(starts) + " starts"; }}},
         {&Plan::maxIterations,
          {.key = "max_iter",
           .label = "Iterations",
           .help = "The most iterations that a start may take.",
           .least = 1,
           .mostInWindow = 10'000,
           .place = More,
           .phrase = [](double most) { return "iteration limit " + whole(most); }}},
         {&Plan::tolerance,
          {.key = "tol",
           .label = "Tolerance",
           .help = "Stop at a squared shift of this share of the variance, or at 0 when no label changes.",
           .most = 1e308,
           .mostInWindow = 1,
           .step = 0.0001,
           .place = More}},
         {&Plan::refine,
          {.key = "refine",
           .label = "Improve every run",
           .help = "Go on by adding and removing centroids, to escape a local minimum.",
           .place = More,
           .effort = true,
           .phrase = [](double on) { return std::string(on != 0 ? "refined" : "not refined"); }}},
         {&Plan::breaths,
          {.key = "breaths",
           .label = "Breaths",
           .help = "Above 0, refinement is a table's default: it takes at most so many breaths, and follows no edit.",
           .place = Hidden,
           .effort = true}}});
    return declared;
}

class KMeans : public Method, private Editing {
public:
    KMeans() {
        id = "kmeans";
        name = "k-means";
        predictionRule = "the cluster of the nearest centroid";
        hasCenters = canImprove = true;
        parameters = table().parameters();
        objective = {"inertia", "Inertia",
                     "The sum of the squared distances from the points to their centroids. It is what k-means lowers. "
                     "Under the cosine metric it is twice the sum of 1 − cosine.",
                     true};
    }

    Outcome run(const Points& points, const RunRequest& request, Pacer& pacer) const override {
        const Solver solve = [&](const Plan& plan, const FrameSink& frames) {
            const Clustering clustering = cluster(points, plan, pacer, frames);
            Outcome outcome = outcomeOf(clustering);
            if (plan.metric == KMeansMetric::Cosine)
                outcome.summary.figures = {
                    {"mean_cosine", "Mean cosine", meanCosine(clustering.inertia, clustering.sizes)}};
            Stopwatch download(pacer);
            if (request.wantsLabels) outcome.labels = clustering.assignment->rowLabels(pacer);
            outcome.summary.timings.download = download.lap();
            return outcome;
        };
        return runWithEdits(points.info(), request, solve, pacer);
    }

    void chooseEffort(Settings& settings, const PointsInfo& info, const std::set<std::string>& given) const override {
        if (given.contains("restarts")) return;
        const Effort effort = effortFor(info, settings.k());
        settings.set("restarts", effort.restarts);
        if (given.contains("refine")) return;
        settings.set("refine", 1);
        settings.set("breaths", effort.breaths);
    }

    void requireMemory(const Settings& settings, const PointsInfo& info, bool onGpu) const override {
        requireRunMemory(info, settings.k(), onGpu);
    }

    void resume(const Points& points, const Settings& settings, const std::shared_ptr<const Clusters>& from,
                int iterations, Pacer& pacer, const FrameSink& frames) const override {
        Plan plan;
        plan.metric = planOf(settings).metric;
        plan.maxIterations = iterations;
        plan.stopEarly = false;
        runLloyd(points, std::static_pointer_cast<const Centroids>(from), plan, pacer, frames);
    }

    std::shared_ptr<const Clusters> predictor(const Settings& settings, std::vector<float>&& centers,
                                              const ModelArrays&, const PointsInfo& info) const override {
        Pacer unwatched;
        return numbered(std::move(centers), info, planOf(settings).metric, unwatched);
    }

    const Editing* editing() const override { return this; }

private:
    /// While k-means++ picks, a frame has too few centroids, so an edit applies to the whole start. Within a breath it
    /// has extra ones, so an edit applies to the frame before they were added.
    int baseFrame(std::span<const Frame> frames, int shown) const override {
        while (shown + 1 < std::ssize(frames) && frames[shown + 1].step == &steps::seed) ++shown;
        for (int index = shown; index > 0 && frames[index].step != &steps::remove; --index)
            if (frames[index].step == &steps::add) return index - 1;
        return shown;
    }

    Frame dragged(Frame base, std::vector<float> centers) const override {
        base.step = &steps::edit;
        const KMeansMetric metric = lengthsOf(*base.shown).empty() ? KMeansMetric::L2 : KMeansMetric::Cosine;
        Pacer unwatched;
        base.shown = base.labelledBy = fittedTo(metric, {std::move(centers), base.shown->ids}, unwatched);
        return base;
    }

    Frame measured(Frame frame, const Points& points, Pacer& pacer) const override {
        const ClusterSums sums = makeAssignment(points, frame.shown->count())->assign(frame.shown->centers, pacer);
        measure(frame, sums, points.info(), pacer);
        return frame;
    }
};

} // namespace

const Method& kMeans() {
    static const KMeans method;
    return method;
}

Plan planOf(const Settings& settings) {
    Plan plan = table().read(settings);
    plan.seed = settings.seed;
    return plan;
}

Settings settingsOf(const Plan& plan) {
    Settings settings(kMeans());
    table().write(plan, settings);
    settings.seed = plan.seed;
    return settings;
}

bool wantsUnitRows(const Settings& settings) {
    return &settings.method() == &kMeans() && planOf(settings).metric == KMeansMetric::Cosine;
}

void useStarts(Settings& settings, int starts) {
    settings.set("restarts", starts);
    if (settings["breaths"] > 0) settings.set("refine", 0);
    settings.set("breaths", 0);
}

} // namespace lloyd
