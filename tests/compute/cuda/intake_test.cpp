#include "compute/core/random.h"
#include "compute/cuda/point_store.h"
#include "compute/data/row_filters.h"
#include "compute/given_calls.h"
#include "compute/intake/cuda/device_intake.h"
#include "compute/open_backend.h"
#include "tests/compute/fixtures.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QFloat16>

#include <bit>
#include <numeric>
#include <thread>

namespace lloyd::test {

/// Points that are made on the GPU, from a matrix there or from rows on the host, against the CPU backend's.
class IntakeTest : public QObject {
    Q_OBJECT

    struct Table {
        Values values;
        std::size_t columns;

        std::size_t rows() const { return values.size() / columns; }
        double& at(std::size_t row, std::size_t column) { return values[row * columns + column]; }
    };

    /// Values with all 53 bits in use, about a different centre in each column.
    static Table noise(std::size_t rows, std::size_t columns) {
        Table table{Values(rows * columns), columns};
        for (std::size_t cell = 0; cell < table.values.size(); ++cell)
            table.values[cell] = std::ldexp(static_cast<double>(Random(5).bits(cell) >> 11), -50) +
                                 100.0 * static_cast<double>(cell % columns % 7);
        return table;
    }

    /// Allocates as another library would. The block is exactly the matrix, so a sanitizer sees any read beyond it.
    template <typename T>
    DeviceMatrix upload(const std::vector<T>& cells, CellType type, std::size_t columns) {
        void* memory = nullptr;
        cuda::checkCuda(cudaMalloc(&memory, cells.size() * sizeof(T)));
        m_blocks.emplace_back(memory);
        cuda::checkCuda(cudaMemcpy(memory, cells.data(), cells.size() * sizeof(T), cudaMemcpyHostToDevice));
        return {memory, type, cells.size() / columns, columns, static_cast<std::ptrdiff_t>(columns), 1};
    }

    DeviceMatrix upload(const Table& table) { return upload(table.values, CellType::Float64, table.columns); }

    /// All that a load gives, as numbers and as notes.
    auto outcomeOf(const LoadedRows& loaded) {
        const PointsInfo& info = loaded.points->info();
        Values numbers{info.sumOfSquares.high,
                       info.sumOfSquares.low,
                       info.meanVariance,
                       info.weightUnit,
                       static_cast<double>(info.totalWeight),
                       static_cast<double>(info.words),
                       static_cast<double>(info.units.exponent)};
        const auto add = [&](const auto& more) { numbers.insert(numbers.end(), more.begin(), more.end()); };
        for (const Values& each : {info.units.shift, info.userLow, info.userHigh}) add(each);
        for (const ColumnFormat& format : info.formats)
            add(Values{format.coarseQuantum, format.fineQuantum, format.shift});
        const PointsView view =
            loaded.points->onHost() ? *loaded.points->onHost() : loaded.points->onDevice()->onHost();
        add(std::span(view.values, view.stride * view.columns));
        add(std::span(view.weights, view.weights ? view.stride : 0));
        add(loaded.zeros);
        return std::pair(numbers, loaded.notes);
    }

    /// Takes rows from the host as `loadRows` takes a large table, whatever their size.
    LoadedRows throughPipeline(const DataView& data, const RowForm& form) {
        RowSource source = rowsOf(data);
        const auto zeros = form.unitRows ? zeroRowsOf(source, m_pacer) : std::vector<std::size_t>();
        if (form.unitRows) source = unitRows(withoutRows(source, zeros));
        if (form.units) source.units = form.units;
        auto taken = cuda::takeInSource(*m_gpu->context(), source, m_pacer);
        if (!taken) throw Error("The GPU has no room for this test.");
        return {std::move(taken->points), taken->notes, zeros};
    }

    /// Whether the GPU makes the CPU's points of `table` in both ways, without a copy on the host.
    bool loadsAlike(const Table& table, const DeviceMatrix& matrix, const RowForm& form = {},
                    const Values& weights = {}) {
        const DataView onHost{table.values, table.columns, weights};
        const auto expected = outcomeOf(GivenRows(onHost).load(*m_cpu, m_pacer, form));
        m_notes = expected.second;
        const auto agrees = [&](const LoadedRows& loaded) {
            return !loaded.points->onDevice()->host.owner && outcomeOf(loaded) == expected;
        };
        return agrees(throughPipeline(onHost, form)) && agrees(GivenRows(matrix, weights).load(*m_gpu, m_pacer, form));
    }

    /// Checks a type on random bits, which reach its least and greatest values. `widen` says what they mean.
    template <typename Bits>
    bool typeLoadsAlike(CellType type, auto widen) {
        Table table{{}, 5};
        std::vector<Bits> cells;
        for (std::size_t draw = 0; cells.size() < 3000 * table.columns; ++draw)
            if (const auto bits = static_cast<Bits>(Random(1).bits(draw)); std::isfinite(widen(bits))) {
                cells.push_back(bits);
                table.values.push_back(widen(bits));
            }
        const DeviceMatrix matrix = upload(cells, type, table.columns);
        std::vector<float> floats(cells.size());
        download(matrix, floats.data(), *m_gpu, m_pacer);
        return loadsAlike(table, matrix) && std::ranges::equal(floats, table.values) == fitsFloat(type);
    }

    template <typename T>
    bool integersLoadAlike(CellType type) {
        return typeLoadsAlike<T>(type, [](T value) { return static_cast<double>(value); });
    }

    /// The message that the CPU gives, if the GPU gives it too in both ways.
    QString sharedError(const Table& table, const RowForm& form = {}) {
        const DataView onHost{table.values, table.columns};
        const QString expected = errorFrom([&] { GivenRows(onHost).load(*m_cpu, m_pacer, form); });
        const bool shared = errorFrom([&] { throughPipeline(onHost, form); }) == expected &&
                            errorFrom([&] { GivenRows(upload(table)).load(*m_gpu, m_pacer, form); }) == expected;
        return shared ? expected : "The messages differ.";
    }

    std::unique_ptr<Backend> m_cpu = openBackend(BackendChoice::Cpu).backend, m_gpu;
    std::vector<cuda::PlainDeviceMemory> m_blocks;
    std::vector<std::string> m_notes;
    Pacer m_pacer;

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<BackendChoice>("backend");
        QTest::newRow("cuda") << BackendChoice::Cuda;
    }

    void init() {
        requireCurrentBackend();
        if (!m_gpu && hasGpu()) m_gpu = openBackend(BackendChoice::Cuda).backend;
    }

    void cleanup() { m_blocks.clear(); }

    void everyShapeGivesTheSameBits_data() {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("columns");
        for (const auto& [rows, columns] : std::initializer_list<std::pair<int, int>>{
                 {1, 1}, {63, 2}, {1025, 9}, {70'001, 3}, {30'000, 385}, {700, 16'384}, {2'200'000, 1}})
            QTest::addRow("%d x %d", rows, columns) << rows << columns;
    }

    void everyShapeGivesTheSameBits() {
        QFETCH(int, rows);
        QFETCH(int, columns);
        const Table table = noise(rows, columns);
        QVERIFY(loadsAlike(table, upload(table)));
    }

    void everyTypeGivesTheSameBits() {
        using Half = std::uint16_t;
        QVERIFY(
            typeLoadsAlike<Half>(CellType::Float16, [](Half bits) { return double{std::bit_cast<qfloat16>(bits)}; }));
        QVERIFY(typeLoadsAlike<Half>(CellType::BFloat16,
                                     [](Half bits) { return double{std::bit_cast<float>(unsigned{bits} << 16)}; }));
        QVERIFY(typeLoadsAlike<unsigned>(CellType::Float32,
                                         [](unsigned bits) { return double{std::bit_cast<float>(bits)}; }));
        QVERIFY(integersLoadAlike<std::int8_t>(CellType::Int8));
        QVERIFY(integersLoadAlike<std::int16_t>(CellType::Int16));
        QVERIFY(integersLoadAlike<std::int32_t>(CellType::Int32));
        QVERIFY(integersLoadAlike<std::int64_t>(CellType::Int64));
        QVERIFY(integersLoadAlike<std::uint8_t>(CellType::UInt8));
        QVERIFY(integersLoadAlike<std::uint16_t>(CellType::UInt16));
        QVERIFY(integersLoadAlike<std::uint32_t>(CellType::UInt32));
        QVERIFY(integersLoadAlike<std::uint64_t>(CellType::UInt64));
    }

    void everyLayoutGivesTheSameBits_data() {
        QTest::addColumn<int>("first");
        QTest::addColumn<int>("rowStep");
        QTest::addColumn<int>("columnStep");
        QTest::newRow("by columns") << 0 << 1 << 5000;
        QTest::newRow("every other row and column") << 1 << 40 << 2;
        QTest::newRow("backwards") << 199'999 << -10 << -1;
        QTest::newRow("one row repeated") << 3 << 0 << 1;
    }

    void everyLayoutGivesTheSameBits() {
        QFETCH(int, first);
        QFETCH(int, rowStep);
        QFETCH(int, columnStep);
        const Table memory = noise(200'000, 1);
        Table table{{}, 10};
        for (int row = 0; row < 5000; ++row)
            for (int column = 0; column < 10; ++column)
                table.values.push_back(memory.values[first + row * rowStep + column * columnStep]);
        const double* cells = static_cast<const double*>(upload(memory).cells) + first;
        QVERIFY(loadsAlike(table, {cells, CellType::Float64, 5000, 10, rowStep, columnStep}));
    }

    void awkwardValuesGiveTheSameBitsAndNotes() {
        Table table = noise(50'000, 3);
        table.at(41'234, 1) = 9.97e36; // The sample misses it, so the rows are narrowed twice.
        QVERIFY(loadsAlike(table, upload(table)));
        QVERIFY(!m_notes.empty());

        table = noise(50'000, 3);
        for (std::size_t row = 0; row < table.rows(); ++row) table.at(row, 2) = row % 9001 == 7 ? 1e-9 * row : 0;
        table.at(5, 2) = 300;
        QVERIFY(loadsAlike(table, upload(table)));

        table = noise(50'000, 1);
        for (std::size_t row = 0; row < table.rows(); row += 5) table.at(row, 0) += 1e9;
        QVERIFY(loadsAlike(table, upload(table)));
        QVERIFY(m_notes.size() == 1 && m_notes.front().starts_with("At least"));
    }

    void weightsGiveTheSameBits() {
        const Table table = noise(40'000, 4);
        QVERIFY(loadsAlike(table, upload(table), {}, noise(40'000, 1).values));
    }

    void unitRowsGiveTheSameBits() {
        Table table = noise(5000, 20);
        QVERIFY(loadsAlike(table, upload(table), {.unitRows = true}));
        for (std::size_t column = 0; column < table.columns; ++column) {
            for (const std::size_t row : {0, 31, 32, 4999}) table.at(row, column) = 0;
            table.at(7, column) *= 1e300;
            table.at(8, column) *= 1e-320;
        }
        QVERIFY(loadsAlike(table, upload(table), {.unitRows = true}, noise(5000, 1).values));

        const LoadedRows none = GivenRows(upload({Values(12), 4})).load(*m_gpu, m_pacer, {.unitRows = true});
        QVERIFY(!none.points);
        QCOMPARE(none.zeros, (std::vector<std::size_t>{0, 1, 2}));
    }

    void badValuesGiveTheSameErrors() {
        Table table = noise(9000, 11);
        LLOYD_VERIFY_CONTAINS(sharedError(table, {.units = Units{Values(11), 60}}), "too far from the data");
        LLOYD_VERIFY_CONTAINS(sharedError(table, {.units = Units{Values(3), 0}}), "the model has 3");
        table.at(8000, 0) = NAN;
        LLOYD_VERIFY_CONTAINS(sharedError(table), "Row 8,001, column 1,");
        table.at(2000, 10) = -INFINITY;
        std::fill_n(&table.at(3, 0), table.columns, 0);
        LLOYD_VERIFY_CONTAINS(sharedError(table), "Row 2,001, column 11,");
        LLOYD_VERIFY_CONTAINS(sharedError(table, {.unitRows = true}), "Row 2,001, column 11,");
    }

    void aMatrixNeedsTheBackendOfItsCard() {
        DeviceMatrix matrix = upload(noise(10, 2));
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { GivenRows(matrix).load(*m_cpu, m_pacer); }), "only the CUDA backend");
        matrix.gpu = 9;
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { GivenRows(matrix).load(*m_gpu, m_pacer); }), "lies on GPU 9");
    }

    void rowsWithoutRoomAreStreamed() {
        const Table table = noise(600'000, 8);
        const GivenRows onHost(DataView{table.values, table.columns});
        const auto small = openBackendWith(BackendChoice::Cuda, {.deviceBytes = 2 << 20}).backend;
        for (const GivenRows& given : {onHost, GivenRows(upload(table))}) {
            const LoadedRows loaded = given.load(*small, m_pacer);
            QVERIFY(loaded.points->streamed());
            QVERIFY(outcomeOf(loaded) == outcomeOf(onHost.load(*m_cpu, m_pacer)));
        }
    }

    void aLargeTableLeavesNoCopyOnTheHost() {
        const Table table = noise(600'000, 8);
        QVERIFY(!loadRows(*m_gpu, rowsOf({table.values, 8}), m_pacer).points->onDevice()->host.owner);
    }

    void evictedPointsStayTheSame() {
        const Table table = noise(3000, 6);
        const LoadedRows loaded = GivenRows(upload(table)).load(*m_gpu, m_pacer);
        loaded.points->onDevice()->evict();
        QVERIFY(loaded.points->streamed());
        QVERIFY(outcomeOf(loaded) == outcomeOf(GivenRows(DataView{table.values, 6}).load(*m_cpu, m_pacer)));
    }

    void workOnTheDefaultStreamIsWaitedFor() {
        const Table table = noise(2000, 3);
        const DeviceMatrix ready = upload(table), late = upload({Values(table.values.size(), NAN), 3});
        GivenRows(ready).load(*m_gpu, m_pacer); // Loading a kernel for the first time would wait too.
        const auto delay = [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(200)); };
        cuda::checkCuda(cudaLaunchHostFunc(cudaStreamLegacy, delay, nullptr));
        cuda::checkCuda(cudaMemcpyAsync(const_cast<void*>(late.cells), ready.cells,
                                        table.values.size() * sizeof(double), cudaMemcpyDeviceToDevice,
                                        cudaStreamLegacy));
        const LoadedRows loaded = GivenRows(late).load(*m_gpu, m_pacer);
        QVERIFY(outcomeOf(loaded) == outcomeOf(GivenRows(ready).load(*m_gpu, m_pacer)));
    }

    void aLargeMatrixIsDownloadedWhole() {
        const Table table = noise(700'000, 7);
        Values copy(table.values.size());
        download(upload(table), copy.data(), *m_gpu, m_pacer);
        QVERIFY(copy == table.values);
    }

    void everyMethodGivesTheSameResult() {
        const Table table{clumps(3000, 3, 5, 1), 3};
        const DataView onHost{table.values, table.columns};
        const GivenRows onDevice(upload(table));
        const Execution cpu{BackendChoice::Cpu}, gpu{.device = Device(BackendChoice::Cuda)};
        const auto both = [&](auto options) {
            options.execution = cpu;
            auto expected = fit(onHost, options);
            options.execution = gpu;
            return std::pair(std::move(expected), fit(onDevice, options));
        };
        for (const KMeansMetric metric : {KMeansMetric::L2, KMeansMetric::Cosine}) {
            const auto [expected, found] = both(Options{.k = 7, .metric = metric});
            QCOMPARE(found.model.centroids, expected.model.centroids);
            QCOMPARE(predict(onDevice, found.model, gpu), expected.labels);
        }
        const auto mixtures = both(MixtureOptions{.components = 4});
        QCOMPARE(mixtures.second.model.covariances, mixtures.first.model.covariances);
        QCOMPARE(predict(onDevice, mixtures.second.model, gpu), predict(onHost, mixtures.first.model, cpu));
        const auto scans = both(DbscanOptions());
        QVERIFY(!scans.first.model.cores.empty());
        QCOMPARE(scans.second.model.cores, scans.first.model.cores);
        const auto trees = both(HdbscanOptions());
        QCOMPARE(trees.second.strengths, trees.first.strengths);
        const auto hierarchies = both(AgglomerativeOptions{.k = 5});
        QCOMPARE(hierarchies.second.distances, hierarchies.first.distances);
        QCOMPARE(neighborMap(onDevice, {.execution = gpu}).coordinates,
                 neighborMap(onHost, {.execution = cpu}).coordinates);
    }
};

LLOYD_SUITE(IntakeTest)

} // namespace lloyd::test

#include "intake_test.moc"
