#include "app/python/arrays.h"
#include "app/python/bindings.h"
#include "app/python/call.h"
#include "compute/given_calls.h"

#include <pybind11/stl.h>

namespace lloyd::python {
namespace {

using namespace pybind11::literals;

/// `Units` as a tuple, which can be pickled.
using PlainUnits = std::pair<std::vector<double>, int>;

PlainUnits plain(const Units& units) {
    return {units.shift, units.exponent};
}

auto fitted(const Call& call, const Rows& rows, auto options) {
    decltype(fit(rows.given(), options)) result;
    call.run([&](const Execution& execution, const ProgressCallback& progress) {
        options.execution = execution;
        result = fit(rows.given(), options, progress);
    });
    return result;
}

py::object predicted(const Call& call, const Rows& rows, const auto& model) {
    std::vector<std::int32_t> labels;
    call.run([&](const Execution& execution, const ProgressCallback& progress) {
        labels = predict(rows.given(), model, execution, progress);
    });
    return arrayOf<std::int32_t>(std::move(labels));
}

/// Adds the members that the results of all methods have to a method's `own`.
py::dict withLabels(auto& result, py::dict own) {
    own["labels"] = arrayOf<std::int32_t>(std::move(result.labels));
    own["clusters"] = result.sizes.size();
    own["notes"] = result.notes;
    own["milliseconds"] = result.timings.total();
    return own;
}

void bindKMeans(py::module_& module) {
    py::enum_<Seeding>(module, "Seeding")
        .value("plus_plus", Seeding::KMeansPlusPlus)
        .value("random", Seeding::Random)
        .value("textbook", Seeding::Textbook);
    const auto metricOf = [](bool cosine) { return cosine ? KMeansMetric::Cosine : KMeansMetric::L2; };

    module.def(
        "fit_kmeans",
        [=](const Call& call, const py::object& data, const py::object& weights, int k, Seeding seeding,
            const py::object& start, std::uint64_t seed, int restarts, int maxIterations, double tolerance, bool refine,
            bool cosine) {
            const Rows rows(data, weights);
            Result result = fitted(call, rows,
                                   Options{.k = k,
                                           .seeding = seeding,
                                           .start = numbersOf(start),
                                           .seed = seed,
                                           .restarts = restarts,
                                           .maxIterations = maxIterations,
                                           .tolerance = tolerance,
                                           .refine = refine,
                                           .metric = metricOf(cosine)});
            return withLabels(
                result, py::dict("centers"_a = arrayOf<double>(std::move(result.model.centroids), {-1, rows.columns()}),
                                 "units"_a = plain(result.model.units), "inertia"_a = result.inertia,
                                 "iterations"_a = result.iterations));
        },
        "call"_a, "data"_a, "weights"_a, "k"_a, "seeding"_a, "start"_a, "seed"_a, "restarts"_a, "max_iter"_a, "tol"_a,
        "refine"_a, "cosine"_a);

    module.def("predict_kmeans", [=](const Call& call, const py::object& data, const py::object& centers,
                                     const PlainUnits& units, bool cosine) {
        return predicted(call, Rows(data), Model{numbersOf(centers), {units.first, units.second}, metricOf(cosine)});
    });
}

void bindMixture(py::module_& module) {
    py::enum_<Covariance>(module, "Covariance")
        .value("full", Covariance::Full)
        .value("diag", Covariance::Diagonal)
        .value("tied", Covariance::Tied)
        .value("spherical", Covariance::Spherical);
    py::enum_<MixtureStart>(module, "MixtureStart")
        .value("kmeans", MixtureStart::KMeans)
        .value("plus_plus", MixtureStart::KMeansPlusPlus)
        .value("random", MixtureStart::Random)
        .value("mixed", MixtureStart::Mixed);
    py::class_<MixtureModel>(module, "Mixture")
        .def(py::init([](Covariance covariance, const py::object& weights, const py::object& means,
                         const py::object& covariances, const PlainUnits& units) {
            return MixtureModel{
                covariance, numbersOf(weights), numbersOf(means), numbersOf(covariances), {units.first, units.second}};
        }));

    module.def(
        "fit_mixture",
        [](const Call& call, const py::object& data, int k, Covariance covariance, MixtureStart start,
           const py::object& means, const py::object& weights, const py::object& covariances,
           const py::object& precisions, double previousBound, std::uint64_t seed, int restarts, int maxIterations,
           double tolerance, double regularization) {
            const Rows rows(data);
            MixtureResult result = fitted(call, rows,
                                          MixtureOptions{.components = k,
                                                         .covariance = covariance,
                                                         .start = start,
                                                         .startMeans = numbersOf(means),
                                                         .startWeights = numbersOf(weights),
                                                         .startCovariances = numbersOf(covariances),
                                                         .startPrecisions = numbersOf(precisions),
                                                         .previousLowerBound = previousBound,
                                                         .seed = seed,
                                                         .restarts = restarts,
                                                         .maxIterations = maxIterations,
                                                         .tolerance = tolerance,
                                                         .regularization = regularization});
            MixtureModel& model = result.model;
            return withLabels(result,
                              py::dict("weights"_a = arrayOf<double>(std::move(model.weights)),
                                       "means"_a = arrayOf<double>(std::move(model.means), {-1, rows.columns()}),
                                       "covariances"_a = arrayOf<double>(std::move(model.covariances)),
                                       "precision_factors"_a = arrayOf<double>(std::move(result.precisionFactors)),
                                       "units"_a = plain(model.units), "lower_bounds"_a = result.lowerBounds,
                                       "free_parameters"_a = result.freeParameters, "iterations"_a = result.iterations,
                                       "converged"_a = result.converged));
        },
        "call"_a, "data"_a, "k"_a, "covariance"_a, "start"_a, "means"_a, "weights"_a, "covariances"_a, "precisions"_a,
        "previous_bound"_a, "seed"_a, "restarts"_a, "max_iter"_a, "tol"_a, "reg_covar"_a);

    module.def("predict_mixture", [](const Call& call, const py::object& data, const MixtureModel& model) {
        return predicted(call, Rows(data), model);
    });

    module.def(
        "score_mixture",
        [](const Call& call, const py::buffer& data, const MixtureModel& model, bool withShares) {
            const Rows rows(data);
            MixtureScores scores;
            call.run([&](const Execution& execution, const ProgressCallback& progress) {
                scores = score(rows.view(), model, withShares, execution.threads, progress);
            });
            return py::make_tuple(arrayOf<double>(std::move(scores.logDensities)),
                                  arrayOf<float>(std::move(scores.shares), {-1, std::ssize(model.weights)}));
        },
        "call"_a, "data"_a, "model"_a, "with_shares"_a);
}

void bindDensityMethods(py::module_& module) {
    module.def(
        "fit_dbscan",
        [](const Call& call, const py::object& data, const py::object& weights, double eps, int minSamples) {
            const Rows rows(data, weights);
            DbscanResult result = fitted(call, rows, DbscanOptions{.eps = eps, .minSamples = minSamples});
            return withLabels(result,
                              py::dict("core_rows"_a = arrayOf<py::ssize_t>(std::move(result.coreRows)),
                                       "cores"_a = arrayOf<double>(std::move(result.model.cores), {-1, rows.columns()}),
                                       "eps"_a = result.eps));
        },
        "call"_a, "data"_a, "weights"_a, "eps"_a, "min_samples"_a);

    module.def(
        "fit_hdbscan",
        [](const Call& call, const py::object& data, int minClusterSize, int minSamples, bool leaves,
           bool allowSingleCluster, double selectionEpsilon, double cutDistance) {
            HdbscanResult result =
                fitted(call, Rows(data),
                       HdbscanOptions{.minClusterSize = minClusterSize,
                                      .minSamples = minSamples,
                                      .selection = leaves ? ClusterSelection::Leaf : ClusterSelection::ExcessOfMass,
                                      .allowSingleCluster = allowSingleCluster,
                                      .selectionEpsilon = selectionEpsilon,
                                      .cutDistance = cutDistance});
            return withLabels(result, py::dict("strengths"_a = arrayOf<float>(std::move(result.strengths)),
                                               "min_cluster_size"_a = result.minClusterSize,
                                               "min_samples"_a = result.minSamples));
        },
        "call"_a, "data"_a, "min_cluster_size"_a, "min_samples"_a, "leaves"_a = false, "allow_single_cluster"_a = false,
        "selection_epsilon"_a = 0.0, "cut_distance"_a = 0.0);
}

void bindHierarchy(py::module_& module) {
    py::enum_<Linkage>(module, "Linkage")
        .value("ward", Linkage::Ward)
        .value("single", Linkage::Single)
        .value("complete", Linkage::Complete)
        .value("average", Linkage::Average);

    module.def(
        "fit_hierarchy",
        [](const Call& call, const py::object& data, int k, Linkage linkage, std::optional<double> threshold) {
            AgglomerativeResult result =
                fitted(call, Rows(data), AgglomerativeOptions{.k = k, .linkage = linkage, .threshold = threshold});
            return withLabels(result,
                              py::dict("children"_a = arrayOf<std::int64_t>(std::move(result.children), {-1, 2}),
                                       "distances"_a = arrayOf<double>(std::move(result.distances))));
        },
        "call"_a, "data"_a, "k"_a, "linkage"_a, "threshold"_a);
}

} // namespace

void bindClustering(py::module_& module) {
    bindKMeans(module);
    bindMixture(module);
    bindDensityMethods(module);
    bindHierarchy(module);
}

} // namespace lloyd::python
