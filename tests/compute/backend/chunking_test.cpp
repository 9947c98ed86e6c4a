#include "compute/core/random.h"
#include "compute/methods/kmeans/quantize.h"
#include "compute/neighbors/neighbors.h"
#include "compute/open_backend.h"
#include "compute/streams/lab.h"
#include "tests/compute/fixtures.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

namespace lloyd::test {

/// The GPU's pipeline, against the CPU backend.
class ChunkingTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t limit = 2 << 20;

    static std::unique_ptr<Backend> gpuWith(const Chunking& chunking) {
        return openBackendWith(BackendChoice::Cuda, chunking).backend;
    }

    static void addWays() {
        QTest::addColumn<int>("streams");
        QTest::addColumn<bool>("pageable");
        for (int streams = 1; streams <= Chunking::mostStreams; ++streams)
            QTest::addRow("%d", streams) << streams << false;
        QTest::newRow("pageable") << 3 << true;
    }

    static std::unique_ptr<Backend> limitedGpu() {
        QFETCH(int, streams);
        QFETCH(bool, pageable);
        return gpuWith({streams, pageable, limit});
    }

    /// All that can be seen of a run on `points`.
    auto outcomeOf(const Points& points, const Options& options) {
        std::vector<double> inertias;
        const Clustering result =
            cluster(points, Plan{options}, m_pacer, [&](const Frame& frame) { inertias.push_back(frame.objective); });
        PictureRequest request{40, 30, {Values(points.info().columns, 0.1), 20}, {Values(points.info().columns), 15}};
        request.y.weights[0] = 0.3;
        request.labels = result.assignment.get();
        for (int i = 0; i < options.k; ++i) request.palette.push_back(0xff000000 + 9871 * i);
        request.step = 7;
        const Buffer<std::uint32_t> picture = points.draw(request, m_pacer);
        return std::tuple(result.centroids->centers, result.inertia, inertias,
                          widened(result.assignment->rowLabels(m_pacer)), std::vector(picture.begin(), picture.end()));
    }

    std::unique_ptr<Backend> m_cpu = openBackend(BackendChoice::Cpu).backend;
    StreamsLab m_lab;
    Pacer m_pacer;

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<BackendChoice>("backend");
        QTest::newRow("cuda") << BackendChoice::Cuda;
    }
    void init() { requireCurrentBackend(); }

    void wideStreamedPointsNeedLittleRoom() {
        const Values values = clumps(14'000, 1'500, 9, 1);
        const auto dataset = std::make_shared<const Dataset>(rowsOf({values, 1'500}), m_pacer);
        const auto gpu = gpuWith({.deviceBytes = 78 << 20});
        const auto points = gpu->load(dataset, m_pacer);
        QVERIFY(points->streamed());
        const Options options{.k = 360, .seeding = Seeding::Random, .maxIterations = 2};
        QVERIFY(outcomeOf(*points, options) == outcomeOf(*m_cpu->load(dataset, m_pacer), options));
    }

    /// Half precision cannot tell the centroids of a group apart, so the filter is dropped after its first pass.
    void streamedPointsCanBeSearchedInSlices() {
        constexpr std::size_t columns = 1'500;
        Values values(20'000 * columns);
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = Random(1).uniform(i) + (i / columns % 2 ? 3000 : 0);
        const auto dataset = std::make_shared<const Dataset>(rowsOf({values, columns}), m_pacer);
        Timeline timeline;
        const auto gpu = gpuWith({.deviceBytes = 110 << 20, .timeline = &timeline});
        const auto points = gpu->load(dataset, m_pacer);
        QVERIFY(points->streamed());
        const Options options{.k = 360, .seeding = Seeding::Random, .maxIterations = 3};
        QVERIFY(outcomeOf(*points, options) == outcomeOf(*m_cpu->load(dataset, m_pacer), options));
        QVERIFY(std::ranges::count(timeline.spans, "slices", &Span::name) > 0);
    }

    void streamedPointsGiveTheSameBits_data() { addWays(); }
    void streamedPointsGiveTheSameBits() {
        const auto gpu = limitedGpu();
        const Values narrow = clumps(150'001, 3, 9, 1), wide = clumps(30'011, 17, 9, 2), weights(30'011, 3);
        Options emptying{.k = 3, .maxIterations = 4}; // Two clusters need repair.
        emptying.start = {0, 0, 0, 900, 0, 0, 0, 900, 0};
        const std::array<std::pair<DataView, Options>, 4> cases{{
            {{narrow, 3}, {.k = 7, .restarts = 2, .maxIterations = 5}},
            {{narrow, 3}, emptying},
            {{wide, 17, weights}, {.k = 5, .maxIterations = 3, .refine = true}},
            {{narrow, 3}, {.k = 300, .seeding = Seeding::Random, .maxIterations = 2}},
        }};
        for (const auto& [data, options] : cases) {
            const auto dataset = std::make_shared<const Dataset>(rowsOf(data), m_pacer);
            const auto points = gpu->load(dataset, m_pacer);
            QVERIFY(points->streamed());
            QVERIFY(outcomeOf(*points, options) == outcomeOf(*m_cpu->load(dataset, m_pacer), options));
        }
        QCOMPARE_LE(gpu->takePeakMemory(), limit);
    }

    void imagesBeyondTheLimitGiveTheSameBits() {
        const auto gpu = gpuWith({.deviceBytes = limit});
        for (const int side : {60, 500}) { // The colours of the first fit, once the host has found them.
            const std::vector<Argb> pixels = noisyImage(side, side, false);
            const auto quantized = [&](Backend& backend) {
                const auto colors = backend.loadImage(pixels, m_pacer);
                const Quantization result = quantize(*colors, {.k = 5, .maxIterations = 4}, m_pacer);
                return std::pair(result.palette, widened(result.assignment->pixelLabels(m_pacer)));
            };
            QVERIFY(quantized(*gpu) == quantized(*m_cpu));
        }
        QCOMPARE_LE(gpu->takePeakMemory(), limit);
    }

    void matricesBeyondTheLimitGiveTheSameBits_data() { addWays(); }
    void matricesBeyondTheLimitGiveTheSameBits() {
        const auto gpu = limitedGpu();
        const Values first = clumps(37, 2, 4, 1), second = clumps(170'003, 2, 4, 2);
        const PairTables tables(rowsOf({first, 2}), rowsOf({second, 2}), Metric::Euclidean, m_pacer);
        const auto resultsOn = [&](Backend& backend) {
            const auto pairs = backend.loadPairs(tables, m_pacer);
            std::vector<float> all;
            pairs->forTiles([&](const Tile&, auto cells) { all.insert(all.end(), cells.begin(), cells.end()); },
                            m_pacer);
            return std::pair(all, allNeighbors(*pairs, 3, m_pacer));
        };
        QVERIFY(resultsOn(*gpu) == resultsOn(*m_cpu));
        QCOMPARE_LE(gpu->takePeakMemory(), limit);
    }

    void tooLowALimitIsNamed() {
        const auto dataset = std::make_shared<const Dataset>(rowsOf({clumps(3000, 300, 2, 1), 300}), m_pacer);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { gpuWith({.deviceBytes = limit})->load(dataset, m_pacer); }),
                              "within the limit");
    }

    void workWithinAPollAndCancellingLeaveThePipelineSound() {
        const auto gpu = gpuWith({});
        const PairTables tables(rowsOf({clumps(4000, 3, 4, 1), 3}), {}, Metric::L1, m_pacer);
        const auto pairs = gpu->loadPairs(tables, m_pacer);
        const auto checksum = [&](Pacer& pacer, int delay) {
            double sum = 0;
            const auto add = [&](const Tile&, std::span<const float> cells) {
                QTest::qSleep(delay); // So that each tile is followed by a poll.
                for (const float cell : cells) sum += cell;
            };
            pairs->forTiles(add, pacer);
            return sum;
        };
        const double expected = checksum(m_pacer, 1);
        int nested = 0;
        Pacer nesting([&](const Progress&) { return nested++ > 1 || checksum(m_pacer, 1) == expected; });
        QVERIFY(checksum(nesting, 11) == expected);
        QCOMPARE_GT(nested, 1);
        Pacer cancelling([](const Progress&) { return false; });
        QVERIFY_THROWS_EXCEPTION(Cancelled, checksum(cancelling, 11));
        QVERIFY(checksum(m_pacer, 1) == expected);
    }

    void aTimelineGetsEveryCopy() {
        Timeline timeline;
        const auto dataset = std::make_shared<const Dataset>(rowsOf({clumps(900'000, 3, 2, 1), 3}), m_pacer);
        gpuWith({.streams = 2, .timeline = &timeline})->load(dataset, m_pacer);
        std::map<int, std::size_t> bytesOfLane;
        for (const Span& span : timeline.spans) {
            QCOMPARE_LE(span.begin, span.end);
            if (span.kind == SpanKind::Upload) bytesOfLane[span.lane] += span.bytes;
        }
        QCOMPARE(bytesOfLane.size(), 2U);
        QCOMPARE(bytesOfLane[1] + bytesOfLane[2], paddedRows(900'000) * 3 * sizeof(float));
    }

    void everyExperimentMatchesTheCpu_data() {
        QTest::addColumn<StreamsSetup>("setup");
        for (int streams = 1; streams <= Chunking::mostStreams; ++streams) {
            const Issuing issuing{streams, static_cast<IssueOrder>(streams % 2), streams == 4};
            QTest::addRow("product on %d", streams)
                << StreamsSetup{StreamsJob::MatrixProduct, 8 * streams - 5, streams != 3, issuing};
        }
        QTest::newRow("k-means") << StreamsSetup{StreamsJob::KMeansPass, 7};
        QTest::newRow("distances") << StreamsSetup{StreamsJob::DistanceMatrix, 7};
    }
    void everyExperimentMatchesTheCpu() {
        QFETCH(StreamsSetup, setup);
        const StreamsOutcome outcome = m_lab.run(*gpuWith({}), setup, m_pacer);
        QVERIFY(outcome.matchesCpu);
        QCOMPARE(std::ssize(outcome.spans), setup.chunks * (setup.issuing.defaultStreamCall ? 4 : 3));
        if (setup.issuing.streams == 1) QCOMPARE(outcome.overlappedShare(), 0.0);
    }
};

LLOYD_SUITE(ChunkingTest)

} // namespace lloyd::test

#include "chunking_test.moc"
