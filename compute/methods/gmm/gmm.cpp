#include "compute/methods/gmm/gmm.h"

#include "compute/cluster/parameter_table.h"
#include "compute/core/limits.h"
#include "compute/methods/gmm/edited_run.h"
#include "compute/methods/gmm/fitting.h"
#include "compute/methods/gmm/start.h"
#include "compute/methods/gmm/steps.h"
#include "compute/methods/gmm/user_units.h"

namespace lloyd {
namespace gmm {
namespace {

const ParameterTable<MixtureOptions>& parameterTable() {
    using enum Parameter::Place;
    static const ParameterTable<MixtureOptions> declared(
        {.components = 6, .restarts = 0},
        {{&MixtureOptions::components,
          {.key = "k",
           .label = "Components k",
           .help = "The number of Gaussian components.",
           .least = 1,
           .most = maxClusters,
           .stops = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 24, 32, 48, 64},
           .required = true,
           .phrase = [](double k) { return "k = " + std::to_string(static_cast<int>(k)); }}},
         {&MixtureOptions::covariance,
          {.key = "covariance",
           .label = "Covariance",
           .help = "Full gives each component any ellipse, diagonal one along the axes, tied the same for all, and "
                   "spherical a circle.",
           .choices = {{"full", "Full"}, {"diag", "Diagonal"}, {"tied", "Tied"}, {"spherical", "Spherical"}}}},
         {&MixtureOptions::start,
          {.key = "init",
           .label = "Start",
           .help = "The first means are the result of k-means (kmeans), its picks (kmeans++), or any k points "
                   "(random). Mixed tries each in turn.",
           .choices = {{"kmeans", "k-means"}, {"kmeans++", "k-means++"}, {"random", "Random"}, {"mixed", "Mixed"}},
           .takesFile = true}},
         {&MixtureOptions::restarts,
          {.key = "restarts",
           .label = "Starts",
           .help = "How many starts to run. The one with the highest likelihood is kept.",
           .least = 1,
           .mostInWindow = 1000,
           .place = More,
           .automatic = true}},
         {&MixtureOptions::maxIterations,
          {.key = "max_iter",
           .label = "Iterations",
           .help = "The most pairs of an E-step and an M-step that a start may take.",
           .least = 1,
           .mostInWindow = 10'000,
           .place = More}},
         {&MixtureOptions::tolerance,
          {.key = "tol",
           .label = "Tolerance",
           .help = "Stop when the mean log-likelihood changes by less than this. At 0, every iteration is run.",
           .most = 1e308,
           .mostInWindow = 1,
           .step = 0.0001,
           .place = More}},
         {&MixtureOptions::regularization,
          {.key = "reg_covar",
           .label = "Added variance",
           .help = "It is added to every variance, so that no component shrinks to a point.",
           .most = 1e100,
           .step = 0.000001,
           .place = More}}});
    return declared;
}

class GaussianMixture : public Method, private Editing {
public:
    GaussianMixture() {
        id = "gmm";
        name = "Gaussian mixture";
        predictionRule = "the component under which it is likeliest";
        hasCenters = true;
        parameters = parameterTable().parameters();
        objective = {
            "log_likelihood", "Mean log-likelihood",
            "The logarithm of the mixture's density at a point, averaged over the points. It is what EM raises."};
    }

    Outcome run(const Points& points, const RunRequest& request, Pacer& pacer) const override {
        return runWithEdits(points, mixtureOptionsOf(request.settings), request, pacer);
    }

    void requireMemory(const Settings& settings, const PointsInfo& info, bool) const override {
        requireRoom(mixtureOptionsOf(settings).covariance, settings.k(), info);
    }

    void resume(const Points& points, const Settings& settings, const std::shared_ptr<const Clusters>& from,
                int iterations, Pacer& pacer, const FrameSink& frames) const override {
        MixtureOptions options = mixtureOptionsOf(settings);
        options.maxIterations = iterations;
        options.tolerance = 0;
        Em(points, options, pacer).run(std::static_pointer_cast<const Mixture>(from), [&](Frame frame) {
            frames(std::move(frame));
            return true;
        });
    }

    std::shared_ptr<const Clusters> predictor(const Settings& settings, std::vector<float>&& centers,
                                              const ModelArrays& arrays, const PointsInfo& info) const override {
        Pacer unwatched;
        return std::make_shared<const Mixture>(
            componentsFrom(mixtureOptionsOf(settings).covariance, centers, arrays, info, unwatched));
    }

    const Editing* editing() const override { return this; }

private:
    int baseFrame(std::span<const Frame>, int shown) const override { return shown; }

    Frame dragged(Frame base, std::vector<float> centers) const override {
        base.step = &steps::edit;
        base.shown = base.labelledBy = edited(mixtureOf(*base.shown), centers, base.shown->ids);
        return base;
    }

    Frame measured(Frame frame, const Points& points, Pacer& pacer) const override {
        const MixtureOptions unused;
        Em(points, unused, pacer).measure(frame);
        return frame;
    }
};

} // namespace
} // namespace gmm

const Method& gaussianMixture() {
    static const gmm::GaussianMixture method;
    return method;
}

MixtureOptions mixtureOptionsOf(const Settings& settings) {
    MixtureOptions options = gmm::parameterTable().read(settings);
    options.seed = settings.seed;
    return options;
}

Settings mixtureSettingsOf(const MixtureOptions& options) {
    Settings settings(gaussianMixture());
    gmm::parameterTable().write(options, settings);
    settings.seed = options.seed;
    return settings;
}

} // namespace lloyd
