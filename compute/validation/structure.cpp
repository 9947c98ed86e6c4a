#include "compute/validation/structure.h"

#include "compute/core/parallel.h"
#include "compute/maps/principal_components.h"
#include "compute/methods/kmeans/kmeans.h"
#include "compute/validation/row_subset.h"
#include "compute/validation/valley.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace lloyd {
namespace {

/// The evidence from which data is clustered, and below which it is one cloud. They come from simulated clouds.
constexpr double clearEvidence = 4, someEvidence = 3.5;
constexpr std::size_t fewestRows = 50, mostCenters = 24;

/// Row-major points.
struct Matrix {
    std::size_t columns = 0;
    std::vector<double> values = {};

    std::size_t rows() const { return values.size() / columns; }
    std::span<const double> row(std::size_t index) const { return {&values[index * columns], columns}; }
    std::shared_ptr<const Dataset> dataset(Pacer& pacer) const {
        return std::make_shared<const Dataset>(rowsOf({std::span<const double>(values), columns}), pacer);
    }
};

struct Center {
    std::vector<double> place;
    double share = 0; ///< Of the rows.
};

double squaredDistance(const Center& first, const Center& second) {
    return std::transform_reduce(first.place.begin(), first.place.end(), second.place.begin(), 0.0, std::plus(),
                                 [](double a, double b) { return (a - b) * (a - b); });
}

/// Copies the rows, and spreads each rounded value up to halfway to its nearest other value. Otherwise the empty space
/// between whole numbers would be a valley. A column of two values keeps its gap.
Matrix unrounded(const Dataset& all, std::span<const std::size_t> rows, const Random& random, Pacer& pacer) {
    const PointsView view = all.view();
    Matrix sample{all.info().columns, std::vector<double>(rows.size() * all.info().columns)};
    parallelFor(sample.columns, 1, pacer, [&](std::size_t j, std::size_t) {
        const float* column = view.column(static_cast<int>(j));
        std::vector<double> distinct;
        for (const std::size_t row : rows) distinct.push_back(column[row]);
        std::ranges::sort(distinct);
        distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const auto at = std::ranges::lower_bound(distinct, column[rows[i]]);
            const double below = at == distinct.begin() ? INFINITY : *at - at[-1];
            const double above = at + 1 == distinct.end() ? INFINITY : at[1] - *at;
            // Under a logarithm, the steps between whole numbers shrink, and each side is filled by itself.
            const double least = distinct.size() > 2 ? std::min(below, above) : 0;
            const double down = below < 2 * least ? below : least, up = above < 2 * least ? above : least;
            const std::size_t place = i * sample.columns + j;
            sample.values[place] = *at + (random.uniform(place) * (down + up) - down) / 2;
        }
    });
    return sample;
}

/// Gives rows that all have one length, as under the cosine metric, the varied lengths of a Gaussian cloud. A chord of
/// their sphere would otherwise pass near rows only at its ends, and so look like a valley.
void thickenSphere(Matrix& sample, const Dataset& all, std::span<const std::size_t> rows, const Random& random) {
    const std::size_t columns = sample.columns;
    const std::vector<double> user = all.info().toUser(rowsAt(all.view(), rows));
    std::vector<double> lengths(rows.size()), mean(columns);
    for (std::size_t i = 0; i < user.size(); ++i) {
        lengths[i / columns] += user[i] * user[i];
        mean[i % columns] += user[i] / static_cast<double>(rows.size());
    }
    const auto [least, greatest] = std::ranges::minmax(lengths);
    if (columns < 2 || least == 0 || greatest > 1.01 * least) return;

    // Rows that cover only a small cap of the sphere are thickened in proportion.
    const double spread =
        std::sqrt(std::max(0.0, 1 - std::inner_product(mean.begin(), mean.end(), mean.begin(), 0.0) / greatest));
    sample.values = user;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        double squares = 0;
        for (std::size_t place = row * columns; place < (row + 1) * columns; ++place) // Box and Muller's method.
            squares -= 2 * std::log(1 - random.uniform(2 * place)) *
                       std::pow(std::cos(2 * std::numbers::pi * random.uniform(2 * place + 1)), 2);
        const double length = 1 + spread * (std::sqrt(squares / static_cast<double>(columns)) - 1);
        for (double& value : std::span(sample.values).subspan(row * columns, columns)) value *= length;
    }
}

Matrix onComponents(const Matrix& sample, Pacer& pacer) {
    const PrincipalComponents found = principalComponents(*sample.dataset(pacer), pacer);
    Matrix scores{found.components.size()};
    for (std::size_t row = 0; row < sample.rows(); ++row)
        for (const PrincipalComponent& each : found.components)
            scores.values.push_back(
                std::inner_product(each.direction.begin(), each.direction.end(), sample.row(row).begin(), 0.0));
    return scores;
}

/// The means of the clusters that have rows. `clusterOf` is -1 for noise.
std::vector<Center> centersOf(const Matrix& points, int clusters, const std::function<int(std::size_t)>& clusterOf) {
    std::vector<Center> centers(clusters);
    for (std::size_t row = 0; row < points.rows(); ++row) {
        if (clusterOf(row) < 0) continue;
        Center& center = centers[clusterOf(row)];
        center.place.resize(points.columns);
        std::ranges::transform(center.place, points.row(row), center.place.begin(), std::plus());
        ++center.share;
    }
    std::erase_if(centers, [](const Center& center) { return center.share == 0; });
    for (Center& center : centers) {
        for (double& value : center.place) value /= center.share;
        center.share /= static_cast<double>(points.rows());
    }
    return centers;
}

/// Tests the edges of a minimum spanning tree that grows from the largest cluster. Some edge crosses each gap, and none
/// joins the tips of two long tails, between which even a single cloud is thin.
double deepestValley(const Matrix& points, const std::vector<Center>& centers, Pacer& pacer) {
    if (centers.empty()) return 0;
    std::vector<double> distances(centers.size(), INFINITY); // From the tree, or -1 for a centre in it.
    std::vector<std::size_t> parents(centers.size()), joined;
    for (std::size_t last = std::ranges::max_element(centers, {}, &Center::share) - centers.begin();
         joined.size() + 1 < std::min(centers.size(), mostCenters); joined.push_back(last), pacer.poll()) {
        distances[last] = -1;
        for (std::size_t other = 0; other < centers.size(); ++other)
            if (const double distance = squaredDistance(centers[last], centers[other]); distance < distances[other]) {
                distances[other] = distance;
                parents[other] = last;
            }
        last = std::ranges::min_element(distances, {}, [](double each) { return each < 0 ? INFINITY : each; }) -
               distances.begin();
    }
    std::vector<double> depths(joined.size() + 1);
    parallelFor(joined.size(), 1, pacer, [&](std::size_t edge, std::size_t) {
        const Center &to = centers[joined[edge]], &from = centers[parents[joined[edge]]];
        const double near = (from.share + to.share) * static_cast<double>(points.rows());
        depths[edge] = valleyBetween(points.values, from.place, to.place, static_cast<std::size_t>(near));
    });
    // The more edges are tried, the deeper is the deepest valley that chance makes.
    return std::ranges::max(depths) - 0.25 * std::log(std::max(static_cast<double>(joined.size()), 1.0));
}

/// Fits k-means to `fitted` for a range of k, and looks in `tested` for valleys between the centres.
double probe(const Matrix& fitted, const Matrix& tested, std::uint64_t seed, Backend& backend, Pacer& pacer) {
    const auto points = backend.load(fitted.dataset(pacer), pacer);
    Settings settings(kMeans());
    settings.seed = seed;
    settings.set("max_iter", 30);
    double deepest = 0;
    for (const int k : {2, 3, 5, 8, 13, 21}) {
        if (deepest >= clearEvidence || fitted.rows() < 8 * static_cast<std::size_t>(k)) break;
        settings.setK(k);
        try {
            const Labels labels = kMeans().run(*points, {settings}, pacer).labels;
            const auto centers = centersOf(fitted, k, [&](std::size_t row) { return labels[row]; });
            deepest = std::max(deepest, deepestValley(tested, centers, pacer));
        } catch (const DeviceError&) {
            throw;
        } catch (const Error&) {
            break; // There are fewer distinct rows than k.
        }
    }
    return deepest;
}

} // namespace

Structure testStructure(const Dataset& rows, const Partition& partition, std::uint64_t seed, Backend& backend,
                        Pacer& pacer) {
    const PointsInfo& info = rows.info();
    const Random random = Random(seed).fork(ForSampling).fork(-1);
    const std::size_t count = std::min(info.rows, std::clamp<std::size_t>(2'000'000 / info.columns, 1000, 20'000));
    const std::vector<std::size_t> drawn = drawRows(info.rows, count, random.fork(0));
    Matrix sample = unrounded(rows, drawn, random.fork(1), pacer);
    thickenSphere(sample, rows, drawn, random.fork(2));
    Structure structure{.sampledRows = count};
    const auto look = [&](const auto& search) {
        if (structure.evidence < clearEvidence) structure.evidence = std::max(structure.evidence, search());
    };

    // In many columns, a method finds a gap in any rows that it was fitted to. So the clusters are looked at on three
    // principal components, and in all columns only on rows that they were not fitted to.
    const bool wide = info.columns > 3;
    const Matrix reduced = wide ? onComponents(sample, pacer) : sample;
    look([&] {
        const auto clusterOf = [&](std::size_t row) { return partition.clusterOf(drawn[row]); };
        return deepestValley(reduced, centersOf(reduced, partition.clusters, clusterOf), pacer);
    });
    look([&] { return probe(reduced, reduced, seed, backend, pacer); });
    if (wide && count >= fewestRows)
        look([&] {
            std::array<Matrix, 2> halves{{{info.columns}, {info.columns}}};
            for (std::size_t row = 0; row < count; ++row)
                std::ranges::copy(sample.row(row),
                                  std::back_inserter(halves[(row + random.bits(2 + row / 2)) % 2].values));
            return probe(halves[0], halves[1], seed, backend, pacer);
        });

    using enum Structure::Verdict;
    structure.verdict = structure.evidence >= clearEvidence  ? Clustered
                        : count < fewestRows                 ? TooFewRows
                        : structure.evidence >= someEvidence ? Unclear
                                                             : OneCloud;
    return structure;
}

} // namespace lloyd
