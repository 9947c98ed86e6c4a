#include "compute/core/parallel.h"
#include "compute/core/random.h"
#include "compute/methods/kmeans/quantize.h"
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
    {"photo", Input::Photo, 200, 301, {.k = 16, .maxIterations = 30}, "091eaf8a84e733f6"},
    {"photo in CIELAB", Input::Photo, 90, 201, {.k = 16}, "ece23a1944e1d8ae", ColorSpace::Lab},
    {"photo in OKLab", Input::Photo, 90, 201, {.k = 16}, "75233c5db259d775", ColorSpace::Oklab},
    {"alpha in CIELAB", Input::PhotoWithAlpha, 90, 103, {.k = 20}, "4e697c569c92d2cd", ColorSpace::Lab},
    {"alpha in OKLab", Input::PhotoWithAlpha, 90, 103, {.k = 20}, "33caf397f3f08785", ColorSpace::Oklab},
    {"photo with alpha", Input::PhotoWithAlpha, 150, 203, {.k = 40, .maxIterations = 30}, "a7095a0150b5e80c"},
};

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
        const auto points = load(rowsOf({values, static_cast<std::size_t>(chosen.columns), weights}));
        const Clustering result = cluster(*points, Plan{chosen.options}, pacer, frames);
        digest.add(result);
        digest.add(widened(result.assignment->rowLabels(pacer)));
        return digest.text();
    }

private Q_SLOTS:
    void matchesTheTable_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; const Case& each : cases) QTest::newRow(each.name) << index++;
    }
    void matchesTheTable() {
        QFETCH(int, index);
        const auto check = [&](int threads) {
            const ThreadLimit limit(threads);
            withThreads(threads, [&] {
                QCOMPARE(threadCount(), threads);
                QCOMPARE(hashOf(cases[index]), cases[index].hash);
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
