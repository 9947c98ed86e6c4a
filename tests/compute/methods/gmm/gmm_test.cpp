#include "compute/cluster/prediction.h"
#include "compute/core/random.h"
#include "compute/methods/gmm/gmm.h"
#include "compute/methods/gmm/mixture.h"
#include "compute/methods/gmm/rules/shares.h"
#include "compute/open_backend.h"
#include "tests/compute/fixtures.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <numbers>
#include <numeric>

#define LLOYD_VERIFY_NEAR(actual, expected, tolerance)                                                                 \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                                           \
             qPrintable(QString("%1 is not %2").arg(double{actual}, 0, 'g', 12).arg(double{expected}, 0, 'g', 12)))

namespace lloyd::test {
namespace {

constexpr std::array covariances{Covariance::Full, Covariance::Diagonal, Covariance::Tied, Covariance::Spherical};

enum class Shape { Plain, Collinear, Constant, Unequal };

/// The rows of tests/fixtures/methods/gmm.py.
Values sheared(int rows, int columns, Shape shape = Shape::Plain) {
    Values values;
    std::uint64_t state = 1;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0, before = 0; column < columns; ++column) {
            state = state * 6364136223846793005 + 1442695040888963407;
            const auto noise = static_cast<int>((state >> 56) + (state >> 48) % 256 + (state >> 40) % 256);
            values.push_back(150 * ((row + column) % 3) + noise + (row % 3 - 1) * std::exchange(before, noise));
        }
        double* own = &values[values.size() - columns];
        if (shape == Shape::Collinear) own[columns - 1] = own[0] + own[1];
        if (shape == Shape::Constant) own[0] = 7;
        if (shape == Shape::Unequal) own[0] = own[0] * 1024 + 1e9;
        if (shape == Shape::Unequal) own[1] /= 65536;
    }
    return values;
}

/// Three components at the first rows, with equal weights and the variances of the columns plus 1.
MixtureOptions broadStart(const Values& values, std::size_t columns, Covariance kind) {
    MixtureOptions options{.components = 3, .covariance = kind, .startWeights = Values(3, 1.0 / 3)};
    options.startMeans.assign(values.data(), values.data() + 3 * columns);
    const double share = static_cast<double>(columns) / static_cast<double>(values.size());
    Values means(columns), variances(columns, 1);
    for (std::size_t i = 0; i < values.size(); ++i) means[i % columns] += values[i] * share;
    for (std::size_t i = 0; i < values.size(); ++i)
        variances[i % columns] += std::pow(values[i] - means[i % columns], 2) * share;
    Values one = variances;
    if (kind == Covariance::Spherical) one = {std::reduce(one.begin(), one.end()) / static_cast<double>(columns)};
    if (gmm::hasMatrices(kind)) one.assign(columns * columns, 0);
    for (std::size_t j = 0; j < columns && gmm::hasMatrices(kind); ++j) one[j * (columns + 1)] = variances[j];
    for (int c = 0; c < (kind == Covariance::Tied ? 1 : 3); ++c)
        options.startCovariances.insert(options.startCovariances.end(), one.begin(), one.end());
    return options;
}

/// Each row's weighted density under each component of a full model in two columns, by the textbook's formula.
Values plainDensities(const Values& values, const MixtureModel& model) {
    Values densities;
    for (std::size_t i = 0; i < values.size(); i += 2) {
        for (std::size_t c = 0; c < model.weights.size(); ++c) {
            const double* s = &model.covariances[4 * c];
            const double x = values[i] - model.means[2 * c], y = values[i + 1] - model.means[2 * c + 1];
            const double determinant = s[0] * s[3] - s[1] * s[2];
            const double squared = (s[3] * x * x - 2 * s[1] * x * y + s[0] * y * y) / determinant;
            densities.push_back(model.weights[c] * std::exp(-squared / 2) /
                                (2 * std::numbers::pi * std::sqrt(determinant)));
        }
    }
    return densities;
}

const struct {
    Shape shape;
    int columns;
    Covariance kind;
    int iterations;
    double logLikelihood, bic, aic, firstWeight, lastMean, covariance, precisionFactor, meanProbability;
    double sizes[3];
} scikitLearnMixtures[] = {
#include "tests/fixtures/methods/gmm.inc"
};

} // namespace

class GmmTest : public BackendSuite {
    Q_OBJECT

    static MixtureResult fitMixture(const Values& values, std::size_t columns, MixtureOptions options,
                                    const Values& weights = {}) {
        options.execution.backend = currentBackend();
        return fit({values, columns, weights}, options);
    }

    std::vector<Frame> framesOf(const Points& points, const Settings& settings, const std::vector<Edit>& edits = {},
                                std::vector<Frame> made = {}) {
        std::vector<Frame> all = made;
        gaussianMixture().run(points, {settings, edits, made, [&](const Frame& frame) { all.push_back(frame); }},
                              pacer);
        return all;
    }

    static bool areSame(const Frame& a, const Frame& b) {
        return a.shown->centers == b.shown->centers && a.shown->ids == b.shown->ids && a.sizes == b.sizes &&
               a.objective == b.objective;
    }

    static bool isSound(const MixtureResult& result) {
        const auto finite = [](const Values& all) {
            return std::ranges::all_of(all, [](double v) { return std::isfinite(v); });
        };
        return finite({result.logLikelihood, result.bic}) && finite(result.model.means) &&
               finite(result.precisionFactors) && finite(result.model.covariances) &&
               std::abs(std::reduce(result.model.weights.begin(), result.model.weights.end()) - 1) < 1e-12;
    }

private Q_SLOTS:
    void ownFunctionsAreAccurate() {
        for (int step = 0; step < 3599; ++step) {
            const float x = static_cast<float>(step) / 100;
            LLOYD_VERIFY_NEAR(gmm::shareOf(-x) / std::exp(-double{x}), 1.0, 4e-7);
            LLOYD_VERIFY_NEAR(gmm::logOf(1 + x * x), std::log(double{1 + x * x}), 6e-7);
        }
        QCOMPARE(gmm::shareOf(-1e37F), 0);
    }

    void agreesWithScikitLearn_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; index < std::ssize(scikitLearnMixtures); ++index) QTest::addRow("%d", index) << index;
    }
    void agreesWithScikitLearn() {
        QFETCH(int, index);
        const auto& wanted = scikitLearnMixtures[index];
        const Values values = sheared(1500, wanted.columns, wanted.shape);
        const auto columns = static_cast<std::size_t>(wanted.columns);
        const MixtureResult result = fitMixture(values, columns, broadStart(values, columns, wanted.kind));
        // With collinear columns, rounding errors in double are a visible part of the least variance.
        const double slack = wanted.shape == Shape::Collinear ? 100 : 1;
        QCOMPARE(result.iterations, wanted.iterations);
        QVERIFY(result.converged);
        LLOYD_VERIFY_NEAR(result.logLikelihood, wanted.logLikelihood, 5e-6 * slack);
        LLOYD_VERIFY_NEAR(result.bic, wanted.bic, 0.015 * slack);
        LLOYD_VERIFY_NEAR(result.aic, wanted.aic, 0.015 * slack);
        LLOYD_VERIFY_NEAR(result.model.weights.front(), wanted.firstWeight, 1e-5 * slack);
        LLOYD_VERIFY_NEAR(result.model.means.back(), wanted.lastMean, 1e-3 * slack);
        LLOYD_VERIFY_NEAR(result.model.covariances.end()[-2], wanted.covariance,
                          1e-4 * slack * std::abs(wanted.covariance));
        LLOYD_VERIFY_NEAR(result.precisionFactors[1], wanted.precisionFactor,
                          1e-4 * slack * std::abs(wanted.precisionFactor) + 1e-8);
        const std::vector<float> shares = score({values, columns}, result.model, true).shares;
        double probabilities = 0;
        for (std::size_t row = 0; row < 1500; ++row) probabilities += shares[3 * row + result.labels[row]];
        LLOYD_VERIFY_NEAR(probabilities / 1500, wanted.meanProbability, 1e-5 * slack);
        QVERIFY(std::ranges::equal(result.sizes, wanted.sizes));
        QVERIFY(predict({values, columns}, result.model, {currentBackend()}) == result.labels);
    }

    void aStepFollowsTheTextbook() {
        constexpr std::size_t rows = 5003, k = 11;
        const Values values = clumps(rows, 2, 5, 3);
        MixtureOptions options{.components = k, .start = MixtureStart::Random, .maxIterations = 3, .tolerance = 0};
        const MixtureResult before = fitMixture(values, 2, options);
        options.maxIterations = 4;
        const MixtureResult after = fitMixture(values, 2, options);
        QVERIFY(after.iterations == 4 && !after.converged && std::ranges::is_sorted(after.lowerBounds));
        QCOMPARE(after.lowerBounds.back(), before.logLikelihood);

        const Values densities = plainDensities(values, before.model);
        const MixtureScores scores = score({values, 2}, before.model, false);
        std::array<std::array<double, 4>, k> sums{};
        for (std::size_t row = 0; row < rows; ++row) {
            const auto own = std::span(densities).subspan(row * k, k);
            const double total = std::reduce(own.begin(), own.end()), x = values[2 * row], y = values[2 * row + 1];
            LLOYD_VERIFY_NEAR(scores.logDensities[row], std::log(total), 1e-4);
            QCOMPARE(before.labels[row], std::ranges::max_element(own) - own.begin());
            for (std::size_t c = 0; c < k; ++c)
                for (std::size_t i = 0; const double term : {1.0, x, y, x * y}) sums[c][i++] += term * own[c] / total;
        }
        for (std::size_t c = 0; c < k; ++c) {
            const auto [weight, x, y, xy] = sums[c];
            LLOYD_VERIFY_NEAR(after.model.weights[c], weight / rows, 1e-6);
            LLOYD_VERIFY_NEAR(after.model.means[2 * c + 1], y / weight, 1e-4);
            LLOYD_VERIFY_NEAR(after.model.covariances[4 * c + 1], xy / weight - x * y / weight / weight, 1e-3);
        }
    }

    void weightsCountAsRepeatedRows() {
        Values values = sheared(900, 3), weights, repeated;
        for (std::size_t row = 0; row < 900; ++row) {
            weights.push_back(static_cast<double>((row + 1) % 4));
            for (std::size_t copy = 0; copy < (row + 1) % 4; ++copy)
                repeated.insert(repeated.end(), &values[3 * row], &values[3 * row] + 3);
        }
        values[9] = 1e9; // This row has no weight.
        const MixtureOptions options = broadStart(repeated, 3, Covariance::Full);
        const MixtureResult weighted = fitMixture(values, 3, options, weights),
                            plain = fitMixture(repeated, 3, options);
        QCOMPARE(weighted.sizes, plain.sizes);
        LLOYD_VERIFY_NEAR(weighted.bic, plain.bic, 0.05);
    }

    void startsNeverDoWorse() {
        const Values values = clumps(1000, 2, 9, 5);
        MixtureOptions options{.components = 7, .start = MixtureStart::Random};
        const double one = fitMixture(values, 2, options).logLikelihood;
        options.restarts = 6;
        QVERIFY(fitMixture(values, 2, options).logLikelihood > one);
    }

    void theDefaultFindsLongGroups() {
        Values values;
        for (std::uint64_t row = 0; row < 900; ++row) {
            const auto noise = [&](std::uint64_t use) {
                return Random(use).uniform(row) + Random(use + 9).uniform(row);
            };
            values.insert(values.end(), {20 * noise(0), noise(1) + 5.0 * static_cast<double>(row % 3)});
        }
        const MixtureResult result = fitMixture(values, 2, {.components = 3, .restarts = 0});
        QCOMPARE(result.sizes, Values(3, 300));
        QVERIFY(fitMixture(values, 2, {.components = 3}).logLikelihood < result.logLikelihood - 0.2);
        for (std::size_t row = 3; row < 900; ++row) QCOMPARE(result.labels[row], result.labels[row % 3]);
    }

    void theDefaultPassesOverCollapsedStarts() {
        Values values = sheared(45, 2);
        for (double& value : values) value = std::round(value / 100);
        const auto flattest = [&](MixtureStart start) {
            const MixtureOptions options{
                .components = 3, .covariance = Covariance::Diagonal, .start = start, .restarts = 30};
            return std::ranges::min(fitMixture(values, 2, options).model.covariances);
        };
        QVERIFY(flattest(MixtureStart::Random) < 2e-6);
        QVERIFY(flattest(MixtureStart::Mixed) > 1e-3);
    }

    void degenerateDataGivesASoundResult() {
        for (const Covariance kind : covariances) {
            for (const double added : {1e-6, 0.0}) {
                const MixtureOptions three{.components = 3, .covariance = kind, .regularization = added};
                const MixtureResult pair = fitMixture({1, 2, 1, 2, 1, 2, 5, 5}, 2, three);
                QVERIFY(isSound(pair) && pair.sizes.size() == 2 && pair.labels[0] != pair.labels[3]);
                LLOYD_VERIFY_CONTAINS(QString::fromStdString(pair.notes.front()), "only 2 distinct points");
                if (added > 0) LLOYD_VERIFY_NEAR(pair.model.covariances.front(), added, 1e-12);
                QVERIFY(isSound(fitMixture({4, 4}, 2, three)));
                QVERIFY(isSound(fitMixture(sheared(20, 40), 40, three))); // Fewer rows than columns.
                QVERIFY(isSound(fitMixture(sheared(300, 4, Shape::Collinear), 4, three)));
            }
        }
    }

    void aFarOutlierTakesOneComponent() {
        for (const Covariance kind : covariances) {
            Values values = sheared(600, 2);
            MixtureOptions options{.components = 1, .covariance = kind};
            const MixtureResult clean = fitMixture(values, 2, options);
            options.components = 2;
            for (const double far : {1e7, 1e15, 1e30}) {
                values.resize(1200);
                values.insert(values.end(), {far, -far});
                const MixtureResult result = fitMixture(values, 2, options);
                QVERIFY(isSound(result) && result.sizes[result.labels.back()] == 1);
                LLOYD_VERIFY_NEAR(result.model.means[2 * result.labels[0]], clean.model.means[0], 1e-3);
                LLOYD_VERIFY_NEAR(
                    score({values, 2}, result.model, false).logDensities[0],
                    score({std::span<const double>(values).first(2), 2}, clean.model, false).logDensities[0], 0.01);
            }
        }
    }

    void anEmptyComponentStaysWhereItIs() {
        for (const Covariance kind : covariances) {
            const MixtureResult result = fitMixture(
                sheared(600, 2), 2, {.components = 3, .covariance = kind, .startMeans = {300, 300, 1e6, 0, 700, 700}});
            QVERIFY(isSound(result) && result.sizes[1] == 0 && result.model.means[2] == 1e6);
            QCOMPARE(result.notes, std::vector<std::string>{"1 component is the likeliest for no row."});
        }
    }

    void aStartMayHavePrecisionsForCovariances() {
        const Values values = sheared(300, 3);
        const auto firstBound = [&](MixtureOptions options) {
            options.startMeans = {1, 2, 3};
            return fitMixture(values, 3, options).lowerBounds.front();
        };
        const Values matrix{2, -1, 0, -1, 2, -1, 0, -1, 2}, inverse{0.75, 0.5, 0.25, 0.5, 1, 0.5, 0.25, 0.5, 0.75};
        QCOMPARE(float(firstBound({.startPrecisions = inverse})), float(firstBound({.startCovariances = matrix})));
        QCOMPARE(float(firstBound({.covariance = Covariance::Diagonal, .startPrecisions = {0.5, 4, 1}})),
                 float(firstBound({.covariance = Covariance::Diagonal, .startCovariances = {2, 0.25, 1}})));
    }

    void badInputIsRefused() {
        const Values values = sheared(30, 2);
        const auto refusal = [](const Values& rows, std::size_t columns, const MixtureOptions& options) {
            return errorFrom([&] { fitMixture(rows, columns, options); });
        };
        LLOYD_VERIFY_CONTAINS(refusal(values, 2, {.components = 0}), "k is 0");
        LLOYD_VERIFY_CONTAINS(refusal(values, 2, {.regularization = -1}), "reg_covar is -1");
        LLOYD_VERIFY_CONTAINS(refusal(values, 2, {.startMeans = {1}}), "need 2");
        LLOYD_VERIFY_CONTAINS(refusal(values, 2, {.startWeights = {0.5}}), "add up to 1");
        LLOYD_VERIFY_CONTAINS(refusal(values, 2, {.startCovariances = {1, 2, 2, 1}}), "not positive definite");
        LLOYD_VERIFY_CONTAINS(refusal(values, 2, {.startCovariances = {2, 1, 0, 2}}), "not symmetric");
        LLOYD_VERIFY_CONTAINS(refusal(values, 2, {.startPrecisions = {1, 2, 2, 1}}), "not positive definite");
        LLOYD_VERIFY_CONTAINS(refusal(values, 2, {.startCovariances = {1, 0, 0, 1}, .startPrecisions = {1, 0, 0, 1}}),
                              "not both");
        LLOYD_VERIFY_CONTAINS(refusal({1e200, 3e200}, 1, {}), "too large");
        LLOYD_VERIFY_CONTAINS(refusal(Values(2049), 2049, {}), "at most 2,048 columns");
        LLOYD_VERIFY_CONTAINS(refusal(Values(1000), 1000, {.components = 200}), "the limit is 100,000,000");
    }

    void aSavedModelGivesTheSameBits() {
        const Values values = sheared(2100, 5, Shape::Collinear);
        const RowSource rows = rowsOf({values, 5});
        const auto points = load(rows);
        for (const Covariance kind : covariances) {
            const Settings settings = mixtureSettingsOf({.components = 4, .covariance = kind});
            const Outcome outcome = gaussianMixture().run(*points, {settings}, pacer);
            FittedModel model = modelOf(*outcome.last.shown, points->info());
            const Partition again = predictLabels(*backend, rows, settings, model, pacer).partition;
            QVERIFY(widened(again.labels) == widened(outcome.labels));
            QVERIFY(std::ranges::equal(again.strengths.values, outcome.last.shown->strengths(*points, pacer).values));
            const std::vector<std::size_t> some{2099, 4};
            QCOMPARE(outcome.last.shown->labelsAt(*points, some, pacer)[0], outcome.labels[2099]);

            const auto refusal = [&] {
                return errorFrom([&] { predictLabels(*backend, rows, settings, model, pacer); });
            };
            model.arrays["covariances"].front() = -1;
            LLOYD_VERIFY_CONTAINS(refusal(), "Entry 0 of the mixture's covariances is not positive definite");
            model.arrays["weights"].pop_back();
            LLOYD_VERIFY_CONTAINS(refusal(), "weights must be 4 numbers, not 3");
            model.arrays.clear();
            LLOYD_VERIFY_CONTAINS(refusal(), "missing");
        }
    }

    void framesAreHalfStepsThatResume() {
        const Values values = sheared(3000, 3);
        const auto points = load(rowsOf({values, 3}));
        const Settings settings = mixtureSettingsOf(
            {.components = 4, .start = MixtureStart::Random, .restarts = 2, .maxIterations = 5, .tolerance = 0});
        const std::vector<Frame> frames = framesOf(*points, settings);
        QCOMPARE(frames.size(), 12);
        QVERIFY(frames[0].is(Step::Role::Start) && frames[10].is(Step::Role::Update) && frames[11].iteration == 5);
        QVERIFY(areSame(frames.back(), gaussianMixture().run(*points, {settings}, pacer).last));
        const Labels earlier = frames[4].labelledBy->rowLabels(*points, pacer);
        const Labels later = frames[5].labelledBy->rowLabels(*points, pacer);
        std::uint64_t moved = 0;
        for (std::size_t row = 0; row < 3000; ++row) moved += earlier[row] != later[row] ? 1 : 0;
        QVERIFY(moved > 0 && frames[5].moved == moved);

        std::vector<Frame> again;
        gaussianMixture().resume(*points, settings, frames[3].shown, 2, pacer,
                                 [&](const Frame& frame) { again.push_back(frame); });
        QVERIFY(std::ranges::equal(again, std::span(frames).subspan(3, 5), areSame));
    }

    void editsKeepTheRestOfAComponent() {
        const Values values = sheared(3000, 2);
        const auto points = load(rowsOf({values, 2}));
        for (const Covariance kind : covariances) {
            const Settings settings =
                mixtureSettingsOf({.components = 3, .covariance = kind, .maxIterations = 3, .tolerance = 0});
            const std::vector<Frame> plain = framesOf(*points, settings);
            // The first edit moves a mean. The second removes one component and adds two.
            std::vector<Edit> edits{{2, points->info().toUser(plain[2].shown->centers), {0, 1, 2}},
                                    {5, {300, 300, 500, 900, 600, 200, 0, 0}, {0, 2, 3, 4}}};
            edits[0].centers[0] += 200;
            const std::vector<Frame> frames = framesOf(*points, settings, edits);
            QVERIFY(frames[3].is(Step::Role::Edit) && frames[6].is(Step::Role::Edit) && frames.size() == 13);
            QCOMPARE(frames.back().shown->ids, edits[1].ids);
            QVERIFY(frames[3].objective < plain[3].objective && frames[5].objective > frames[3].objective);
            QVERIFY(gmm::mixtureOf(*frames[3].shown).components.spread(0).covariance ==
                    gmm::mixtureOf(*plain[2].shown).components.spread(0).covariance);
            const Editing& editing = *gaussianMixture().editing();
            QVERIFY(areSame(editing.measured(editing.dragged(plain[2], frames[3].shown->centers), *points, pacer),
                            frames[3]));
            QVERIFY(std::ranges::equal(framesOf(*points, settings, edits, {plain.begin(), plain.begin() + 3}), frames,
                                       areSame));
        }
    }

    void littleDeviceMemoryChangesNoBit() {
        if (currentBackend() == BackendChoice::Cpu) return;
        const Values values = clumps(300'000, 6, 7, 1);
        const auto dataset = std::make_shared<const Dataset>(rowsOf({values, 6}), pacer);
        const Settings settings = mixtureSettingsOf({.components = 5, .maxIterations = 3});
        const auto small = openBackendWith(BackendChoice::Cuda, {.deviceBytes = 4 << 20}).backend;
        const auto streamed = small->load(dataset, pacer), whole = backend->load(dataset, pacer);
        QVERIFY(streamed->streamed());
        const Outcome outcome = gaussianMixture().run(*streamed, {settings}, pacer);
        QVERIFY(areSame(outcome.last, gaussianMixture().run(*whole, {settings}, pacer).last));
        QVERIFY(std::ranges::equal(outcome.last.shown->strengths(*streamed, pacer).values,
                                   outcome.last.shown->strengths(*whole, pacer).values));
    }

    void itCanBeCancelled() {
        const Values values = sheared(3000, 2);
        const MixtureOptions endless{
            .components = 3, .maxIterations = 1'000'000'000, .tolerance = 0, .execution = {currentBackend()}};
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 fit({values, 2}, endless, [](const Progress& now) { return now.iteration < 400; }));
    }
};

LLOYD_SUITE(GmmTest)

} // namespace lloyd::test

#include "gmm_test.moc"
