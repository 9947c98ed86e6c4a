#include "tests/compute/methods/kmeans/plain_lloyd.h"

#include <QTest>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lloyd::test {
namespace {

struct Problem {
    const std::vector<double>& values;
    std::size_t columns;
    std::vector<double> weights;

    std::span<const double> row(std::size_t index) const { return std::span(values).subspan(index * columns, columns); }

    double distance(std::size_t index, const double* centroid) const {
        double sum = 0;
        for (const double value : row(index)) sum += std::pow(value - *centroid++, 2);
        return sum;
    }

    std::vector<double> sizes(const std::vector<std::int32_t>& labels, int k) const {
        std::vector<double> totals(k);
        for (std::size_t i = 0; i < labels.size(); ++i) totals[labels[i]] += weights[i];
        return totals;
    }

    std::vector<double> means(const std::vector<std::int32_t>& labels, std::vector<double> centroids) const {
        const std::vector<double> totals = sizes(labels, static_cast<int>(centroids.size() / columns));
        std::vector<double> sums(centroids.size());
        for (std::size_t i = 0; i < values.size(); ++i)
            sums[labels[i / columns] * columns + i % columns] += weights[i / columns] * values[i];
        for (std::size_t i = 0; i < sums.size(); ++i)
            if (totals[i / columns] > 0) centroids[i] = sums[i] / totals[i / columns];
        return centroids;
    }

    double meanVariance() const {
        const std::vector<double> mean = means(std::vector<std::int32_t>(weights.size()), std::vector<double>(columns));
        double sum = 0;
        for (std::size_t i = 0; i < weights.size(); ++i) sum += weights[i] * distance(i, mean.data());
        return sum / std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(columns);
    }
};

/// Labels the rows, and returns their distances.
std::vector<double> assign(const Problem& problem, Result& result) {
    std::vector<double> distances(problem.weights.size(), INFINITY);
    for (std::size_t i = 0; i < distances.size(); ++i) {
        for (std::size_t c = 0; c * problem.columns < result.model.centroids.size(); ++c) {
            const double distance = problem.distance(i, &result.model.centroids[c * problem.columns]);
            if (distance < distances[i]) result.labels[i] = static_cast<std::int32_t>(c);
            distances[i] = std::min(distances[i], distance);
        }
    }
    return distances;
}

/// `labels` after the empty clusters have taken their points.
std::vector<std::int32_t> repaired(const Problem& problem, std::vector<std::int32_t> labels, int k,
                                   std::vector<double> distances) {
    for (int cluster = 0; cluster < k; ++cluster) {
        while (problem.sizes(labels, k)[cluster] == 0) {
            for (std::size_t i = 0; i < labels.size(); ++i)
                if (problem.weights[i] == 0) distances[i] = 0;
            const auto far = static_cast<std::size_t>(std::ranges::max_element(distances) - distances.begin());
            if (distances[far] == 0) return labels;
            std::vector<std::int32_t> changed = labels;
            for (std::size_t i = 0; i < labels.size(); ++i) {
                if (!std::ranges::equal(problem.row(i), problem.row(far))) continue;
                changed[i] = cluster;
                distances[i] = 0;
            }
            if (problem.sizes(changed, k)[labels[far]] > 0) labels = changed;
        }
    }
    return labels;
}

} // namespace

Result plainLloyd(const std::vector<double>& values, std::size_t columns, const Options& options,
                  std::vector<double> weights) {
    const std::size_t rows = values.size() / columns;
    weights.resize(rows, 1);
    const Problem problem{values, columns, std::move(weights)};
    Result result;
    result.model.centroids = options.start;
    result.labels.assign(rows, -1);
    while (result.iterations < options.maxIterations) {
        ++result.iterations;
        const std::vector<std::int32_t> before = result.labels;
        const std::vector<double> distances = assign(problem, result);
        const std::vector<std::int32_t> mended = repaired(problem, result.labels, options.k, distances);
        if (result.labels == before && mended == before) break;
        const std::vector<double> old = result.model.centroids;
        result.model.centroids = problem.means(mended, old);
        double shift = 0;
        for (std::size_t i = 0; i < old.size(); ++i) shift += std::pow(result.model.centroids[i] - old[i], 2);
        if (options.tolerance > 0 && shift <= options.tolerance * problem.meanVariance()) break;
    }
    const std::vector<double> distances = assign(problem, result);
    result.inertia = std::inner_product(distances.begin(), distances.end(), problem.weights.begin(), 0.0);
    result.sizes = problem.sizes(result.labels, options.k);
    return result;
}

void compareWithOracle(const Result& result, const Result& oracle) {
    const auto near = [](double tolerance, double floor) {
        return [=](double a, double b) { return std::abs(a - b) <= tolerance * std::max(floor, std::abs(b)); };
    };
    QCOMPARE(result.iterations, oracle.iterations);
    QVERIFY(result.labels == oracle.labels);
    QVERIFY(std::ranges::equal(result.sizes, oracle.sizes, near(1e-6, 0)));
    QVERIFY(std::ranges::equal(result.model.centroids, oracle.model.centroids, near(1e-6, 10)));
    QVERIFY2(near(1e-6, 0)(result.inertia, oracle.inertia),
             qPrintable(QString("%1 against %2").arg(result.inertia, 0, 'g', 12).arg(oracle.inertia, 0, 'g', 12)));
}

} // namespace lloyd::test
