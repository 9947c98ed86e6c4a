#include "compute/core/parallel.h"
#include "compute/core/random.h"
#include "compute/data/row_filters.h"
#include "compute/dither/diffusion.h"
#include "compute/maps/neighbor_map.h"
#include "compute/methods/kmeans/quantize.h"
#include "compute/methods/registry.h"
#include "tests/compute/fixtures.h"
#include "tests/support/suites.h"

#include <QCryptographicHash>
#include <QScopeGuard>
#include <hwy/targets.h>

namespace lloyd::test {

namespace {

class Digest {
public:
    template <typename Range>
    void add(const Range& values) {
        m_hash.addData(
            {reinterpret_cast<const char*>(std::data(values)), static_cast<qsizetype>(std::span(values).size_bytes())});
    }

    void add(const Frame& frame) {
        add(frame.shown->centers);
        if (const auto* picks = dynamic_cast<const Centroids*>(frame.shown.get())) add(picks->chances);
        add(frame.sizes);
        add(std::array{frame.objective, static_cast<double>(frame.moved)});
    }

    void add(const Clustering& clustering) {
        add(clustering.centroids->centers);
        add(std::array{clustering.inertia, static_cast<double>(clustering.iterations)});
    }

    QByteArray text() const { return m_hash.result().toHex().left(16); }

private:
    QCryptographicHash m_hash{QCryptographicHash::Sha256};
};

enum class Input { Plain, Weighted, Outlier, Photo, PhotoWithAlpha };

struct Case {
    const char* name;
    Input input;
    int rows, columns; ///< For an image, its height and width.
    Options options;
    const char* hash;
    ColorSpace space = ColorSpace::Srgb;
};

// A hash covers every frame, the labels, the centroids, the inertia and the number of iterations. If a change to the
// engine alters one, saved scenes no longer replay to the same bits.
const Case cases[] = {
    {"one column", Input::Plain, 3000, 1, {.k = 5}, "c0b6d01ee1b923d1"},
    {"two columns, restarts", Input::Plain, 5000, 2, {.k = 15, .seed = 1, .restarts = 3}, "a3d7f3fed8636eaa"},
    {"three columns, many blocks", Input::Plain, 600'001, 3, {.k = 6, .maxIterations = 8}, "506da8eb64f8ea75"},
    {"four columns, k=256", Input::Plain, 9000, 4, {.k = 256, .seeding = Seeding::Random}, "6eea178bc756a4d1"},
    {"three columns, k=300", Input::Plain, 9000, 3, {.k = 300, .maxIterations = 10}, "6be5a67cfbdebd57"},
    {"40 columns", Input::Plain, 7001, 40, {.k = 20, .tolerance = 1e-5}, "b960b861fa96df3e"},
    {"sums past shared memory", Input::Plain, 2000, 128, {.k = 70, .seeding = Seeding::Random}, "1aefb5b0d2e42b23"},
    {"weights", Input::Weighted, 20'000, 3, {.k = 9}, "85326cac26f86cd0"},
    {"weights, wide", Input::Weighted, 4000, 11, {.k = 9, .seeding = Seeding::Random}, "0b1da2706caddcfa"},
    {"two-word sums", Input::Outlier, 20'000, 2, {.k = 8}, "1d470b6bafcefca7"},
    {"two-word sums, wide", Input::Outlier, 4000, 6, {.k = 8, .seeding = Seeding::Random}, "f53ca5c79e70db13"},
    {"refined", Input::Weighted, 6000, 2, {.k = 24, .seeding = Seeding::Random, .refine = true}, "e0de915a751495ec"},
    {"refined, wide",
     Input::Outlier,
     2000,
     9,
     {.k = 10, .seeding = Seeding::Random, .refine = true},
     "86a518cf5b38ced3"},
    {"textbook start", Input::Weighted, 20'000, 3, {.k = 12, .seeding = Seeding::Textbook}, "74a5b1324ccd47cc"},
    {"textbook start, wide", Input::Plain, 3000, 40, {.k = 20, .seeding = Seeding::Textbook}, "37f333bee5704f7d"},
    {"cosine", Input::Weighted, 6000, 3, {.k = 9, .refine = true, .metric = KMeansMetric::Cosine}, "2d8706cdea7c473e"},
    {"cosine, wide", Input::Plain, 3000, 100, {.k = 30, .metric = KMeansMetric::Cosine}, "995935a94fcde5c7"},
    {"photo", Input::Photo, 200, 301, {.k = 16, .maxIterations = 30}, "091eaf8a84e733f6"},
    {"photo in CIELAB", Input::Photo, 90, 201, {.k = 16}, "ece23a1944e1d8ae", ColorSpace::Lab},
    {"photo in OKLab", Input::Photo, 90, 201, {.k = 16}, "75233c5db259d775", ColorSpace::Oklab},
    {"alpha in CIELAB", Input::PhotoWithAlpha, 90, 103, {.k = 20}, "4e697c569c92d2cd", ColorSpace::Lab},
    {"alpha in OKLab", Input::PhotoWithAlpha, 90, 103, {.k = 20}, "33caf397f3f08785", ColorSpace::Oklab},
    {"photo with alpha", Input::PhotoWithAlpha, 150, 203, {.k = 40, .maxIterations = 30}, "a7095a0150b5e80c"},
};

struct MethodCase {
    struct Setting {
        const char* key;
        double value;
    };

    const char *method, *name;
    Input input;
    int rows, columns;
    std::initializer_list<Setting> settings;
    const char* hash;
};

// The hash of any other method covers every frame, the labels, the strengths, the figures and the model's arrays.
const MethodCase methodCases[] = {
    {"gmm", "one column", Input::Plain, 1500, 1, {{"k", 3}}, "ca71d4abf8b4872a"},
    {"gmm",
     "many tiles",
     Input::Plain,
     140'001,
     2,
     {{"k", 5}, {"init", 2}, {"restarts", 1}, {"max_iter", 3}},
     "b1a7dd0ab3623036"},
    {"gmm",
     "k=300",
     Input::Plain,
     2100,
     3,
     {{"k", 300}, {"restarts", 1}, {"init", 1}, {"max_iter", 2}},
     "3f0b83b50f850098"},
    {"gmm",
     "weights, restarts",
     Input::Weighted,
     3000,
     6,
     {{"k", 9}, {"init", 2}, {"restarts", 2}},
     "fa707eab68a7fb45"},
    {"gmm", "diagonal", Input::Plain, 3000, 37, {{"k", 17}, {"restarts", 1}, {"covariance", 1}}, "2947d1dc8ad79bd7"},
    {"gmm",
     "tied",
     Input::Weighted,
     3000,
     11,
     {{"k", 6}, {"restarts", 1}, {"covariance", 2}, {"init", 2}},
     "c4522c80644c5c26"},
    {"gmm",
     "spherical, in double",
     Input::Outlier,
     3000,
     5,
     {{"k", 4}, {"restarts", 1}, {"covariance", 3}, {"reg_covar", 0}},
     "0b42b28660b25b1a"},
    {"gmm",
     "wide, in double",
     Input::Plain,
     1100,
     70,
     {{"k", 14}, {"restarts", 1}, {"init", 2}, {"max_iter", 3}},
     "f1519bce9b80c7a1"},
    {"hdbscan", "no options", Input::Plain, 6000, 2, {}, "8edd4ccb968ef417"},
    {"hdbscan",
     "wide, leaves",
     Input::Outlier,
     1500,
     21,
     {{"min_cluster_size", 5}, {"cluster_selection_method", 1}},
     "7a98245374a515b5"},
    {"hdbscan", "weights, many neighbours", Input::Weighted, 2000, 3, {{"min_cluster_size", 40}}, "376e19840e13e8a0"},
    {"hdbscan",
     "a cut",
     Input::Plain,
     9000,
     1,
     {{"min_cluster_size", 150}, {"cut_distance", 0.15}},
     "84579084676e45d4"},
    {"dbscan", "two columns", Input::Plain, 40'001, 2, {{"eps", 0.06}}, "04de0340885c07c5"},
    {"dbscan", "suggested eps", Input::Outlier, 5000, 3, {{"min_samples", 8}}, "ae3f9b751e73f4ea"},
    {"dbscan", "weights", Input::Weighted, 6000, 2, {{"eps", 0.25}, {"min_samples", 6}}, "46d94c1ae52fc643"},
    {"dbscan", "wide", Input::Plain, 3000, 37, {{"eps", 7.2}}, "756eacefd80489aa"},
    {"agglomerative", "Ward, three levels", Input::Plain, 33'000, 2, {{"k", 7}}, "c1c318d12c38af84"},
    {"agglomerative", "Ward, wide", Input::Weighted, 1500, 21, {{"k", 300}}, "9f2cc90ab9277773"},
    {"agglomerative", "Ward, outlier", Input::Outlier, 3000, 1, {{"k", 5}}, "8a94e5c37e9dfcf1"},
    {"agglomerative", "single", Input::Plain, 3000, 3, {{"k", 9}, {"linkage", 1}}, "7d69c7343519d82f"},
    {"agglomerative", "complete", Input::Plain, 1100, 1, {{"k", 9}, {"linkage", 2}}, "ae3212210e3f3683"},
    {"agglomerative", "average", Input::Weighted, 1100, 6, {{"k", 9}, {"linkage", 3}}, "59086f58d2bfd6c6"},
};

struct MapCase {
    const char* name;
    Input input;
    int rows, columns;
    MapSettings settings;
    const char* hash;
};

// These cover the coordinates. A search by cells needs many rows, so tests/compute/maps/map_test.cpp has its hash.
const MapCase mapCases[] = {
    {"three rows", Input::Plain, 3, 1, {}, "5b43bb3092a6be3a"},
    {"an outlier", Input::Outlier, 203, 3, {.minDistance = 0, .seed = 1}, "cc6cc178bce3da4a"},
    {"wide, cosine", Input::Plain, 333, 37, {.neighbors = 5, .cosine = true}, "57a9fe9f5a247b80"},
    {"many neighbours", Input::Plain, 150, 16, {.neighbors = 70, .minDistance = 1}, "9b89dee9d7f8bd27"},
};

struct DitherCase {
    const char* name;
    bool alpha;
    int width, height, k;
    ColorSpace space;
    const char* hash;
};

// These cover the labels of error diffusion. Each image is large enough to be dithered on a GPU.
const DitherCase ditherCases[] = {
    {"photo", false, 301, 200, 16, ColorSpace::Srgb, "7c7747058edc3dc6"},
    {"wide labels, CIELAB", false, 150, 257, 300, ColorSpace::Lab, "6bc534da6cc97ece"},
    {"alpha in OKLab", true, 513, 67, 40, ColorSpace::Oklab, "b5979257f41fc9db"},
};

std::shared_ptr<const Dataset> datasetFor(Input input, int rows, int columns, Pacer& pacer) {
    Values values = clumps(rows, columns, 12, 1), weights;
    for (double& value : values) value = value / 3 + 100;
    if (input == Input::Outlier) values[77] = 1e12;
    for (int row = 0; row < rows && input == Input::Weighted; ++row) weights.push_back(Random(2).uniform(row));
    return std::make_shared<const Dataset>(rowsOf({values, static_cast<std::size_t>(columns), weights}), pacer);
}

} // namespace

/// Same seed, same bits: one table for both backends, any number of threads and any vector width.
class HashesTest : public BackendSuite {
    Q_OBJECT

    QByteArray hashOf(const Case& chosen) {
        Digest digest;
        const FrameSink frames = [&](const Frame& frame) { digest.add(frame); };
        if (chosen.input == Input::Photo || chosen.input == Input::PhotoWithAlpha) {
            const auto pixels = noisyImage(chosen.columns, chosen.rows, chosen.input == Input::PhotoWithAlpha);
            const auto colors = backend->loadImage(pixels, pacer, chosen.space);
            const Quantization result = quantize(*colors, chosen.options, pacer, frames);
            digest.add(result.clustering);
            digest.add(result.palette);
            digest.add(widened(result.assignment->pixelLabels(pacer)));
            return digest.text();
        }
        Values values = clumps(chosen.rows, chosen.columns, 12, 1), weights;
        for (double& value : values) value = value / 3 + 100; // So that narrowing has to round.
        if (chosen.input == Input::Outlier) values[77] = 1e12;
        if (chosen.input == Input::Weighted)
            for (int row = 0; row < chosen.rows; ++row) weights.push_back(Random(2).uniform(row));
        const RowSource rows = rowsOf({values, static_cast<std::size_t>(chosen.columns), weights});
        const auto points = load(chosen.options.metric == KMeansMetric::Cosine ? unitRows(rows) : rows);
        const Clustering result = cluster(*points, Plan{chosen.options}, pacer, frames);
        digest.add(result);
        digest.add(widened(result.assignment->rowLabels(pacer)));
        return digest.text();
    }

    QByteArray hashOf(const MethodCase& chosen) {
        Digest digest;
        const auto points = backend->load(datasetFor(chosen.input, chosen.rows, chosen.columns, pacer), pacer);
        Settings settings(**std::ranges::find(methods(), chosen.method, &Method::id));
        for (const auto& [key, value] : chosen.settings) settings.set(key, value);
        const FrameSink frames = [&](const Frame& frame) { digest.add(frame); };
        const Outcome outcome = settings.method().run(*points, {.settings = settings, .frames = frames}, pacer);
        digest.add(widened(outcome.labels));
        digest.add(outcome.last.shown->strengths(*points, pacer).values);
        for (const Figure& figure : outcome.summary.figures) digest.add(std::array{figure.value});
        for (const auto& [name, values] : outcome.last.shown->modelArrays(points->info())) digest.add(values);
        return digest.text();
    }

    QByteArray hashOf(const MapCase& chosen) {
        Digest digest;
        const auto points = backend->load(datasetFor(chosen.input, chosen.rows, chosen.columns, pacer), pacer);
        digest.add(makeMap(*points, chosen.settings, pacer).coordinates);
        return digest.text();
    }

    QByteArray hashOf(const DitherCase& chosen) {
        const auto pixels = noisyImage(chosen.width, chosen.height, chosen.alpha);
        const auto colors = backend->loadImage(pixels, pacer, chosen.space);
        const Options options{.k = chosen.k, .seeding = Seeding::Random, .maxIterations = 2};
        const Quantization plain = quantize(*colors, options, pacer);
        const Labels labels = plain.assignment->pixelLabels(pacer);
        Diffusion(plain.palette, chosen.space, 1, pacer).apply(*backend, pixels, chosen.width, labels.view(), pacer);
        Digest digest;
        digest.add(widened(labels));
        return digest.text();
    }

private Q_SLOTS:
    void matchesTheTable_data() {
        QTest::addColumn<int>("index");
        int index = 0;
        for (const Case& each : cases) QTest::newRow(each.name) << index++;
        for (const MethodCase& each : methodCases) QTest::addRow("%s: %s", each.method, each.name) << index++;
        for (const MapCase& each : mapCases) QTest::addRow("map: %s", each.name) << index++;
        for (const DitherCase& each : ditherCases) QTest::addRow("dither: %s", each.name) << index++;
    }
    void matchesTheTable() {
        QFETCH(int, index);
        const auto check = [&](int threads) {
            const ThreadLimit limit(threads);
            withThreads(threads, [&] {
                QCOMPARE(threadCount(), threads);
                const auto other = index - std::ssize(cases), map = other - std::ssize(methodCases);
                const auto dither = map - std::ssize(mapCases);
                if (other < 0) QCOMPARE(hashOf(cases[index]), cases[index].hash);
                if (other >= 0 && map < 0) QCOMPARE(hashOf(methodCases[other]), methodCases[other].hash);
                if (map >= 0 && dither < 0) QCOMPARE(hashOf(mapCases[map]), mapCases[map].hash);
                if (dither >= 0) QCOMPARE(hashOf(ditherCases[dither]), ditherCases[dither].hash);
            });
        };
        check(7);
        if (QTest::currentTestFailed() || currentBackend() != BackendChoice::Cpu) return;
        check(1);
        const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
            check(2);
        }
    }
};

LLOYD_SUITE(HashesTest)

} // namespace lloyd::test

#include "hashes_test.moc"
