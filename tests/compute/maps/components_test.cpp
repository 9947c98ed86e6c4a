#include "compute/core/random.h"
#include "compute/maps/principal_components.h"
#include "compute/open_backend.h"
#include "tests/compute/fixtures.h"
#include "tests/support/suites.h"

namespace lloyd::test {

/// Principal components on a backend. The suite `analysis` checks those of a `Dataset` against planted directions.
class ComponentsTest : public BackendSuite {
    Q_OBJECT

    static Values numbersOf(const PrincipalComponents& found) {
        Values all = found.mean;
        for (const PrincipalComponent& each : found.components) {
            all.insert(all.end(), each.direction.begin(), each.direction.end());
            all.insert(all.end(), {each.share, each.low, each.high});
        }
        return all;
    }

    std::shared_ptr<const Dataset> datasetOf(std::size_t rows, std::size_t columns, bool weighted) {
        Values values = clumps(rows, columns, 7, 1), weights;
        for (double& value : values) value /= 3;
        for (std::size_t row = 0; weighted && row < rows; ++row) weights.push_back(Random(2).uniform(row));
        return std::make_shared<const Dataset>(rowsOf({values, columns, weights}), pacer);
    }

private Q_SLOTS:
    void haveTheBitsOfTheHost_data() {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("columns");
        QTest::addColumn<bool>("weighted");
        QTest::newRow("one value") << 1 << 1 << false;
        QTest::newRow("two columns") << 4097 << 2 << false;
        QTest::newRow("weighted") << 9001 << 43 << true;
        QTest::newRow("wide") << 70 << 5003 << false;
        QTest::newRow("sampled") << 1'100'003 << 5 << false;
    }
    void haveTheBitsOfTheHost() {
        QFETCH(int, rows);
        QFETCH(int, columns);
        QFETCH(bool, weighted);
        const auto dataset = datasetOf(rows, columns, weighted);
        const auto points = backend->load(dataset, pacer);
        backend->takePeakMemory();
        const std::size_t before = backend->takePeakMemory();
        QVERIFY(numbersOf(principalComponents(*points, pacer)) == numbersOf(principalComponents(*dataset, pacer)));
        QCOMPARE(backend->takePeakMemory() > before, currentBackend() == BackendChoice::Cuda);
    }

    /// Stored scenes are drawn on these axes.
    void areThoseOfTheFirstRelease() {
        const PrincipalComponents found = principalComponents(*backend->load(datasetOf(9001, 43, true), pacer), pacer);
        const PrincipalComponent& third = found.components.at(2);
        const Values now{found.mean[42], third.direction[0], third.direction[42], third.share, third.low, third.high};
        const Values then{2.58538733238746,  -0.0110073050841892, -0.0368203089464064,
                          0.163223339938108, -21.0316063844296,   28.2594504143378};
        for (std::size_t i = 0; i < now.size(); ++i) QCOMPARE_LT(std::abs(now[i] / then[i] - 1), 1e-9);
    }

    void needNoRoomOnTheGpu() {
        if (currentBackend() == BackendChoice::Cpu) QSKIP("Only a GPU runs out of room.");
        const auto small = openBackendWith(BackendChoice::Cuda, {.deviceBytes = 2 << 20}).backend;
        for (const std::size_t rows : {9000, 30'000}) { // The first fit, though not twice; the second are streamed.
            const auto dataset = datasetOf(rows, 40, false);
            const auto points = small->load(dataset, pacer);
            QVERIFY(numbersOf(principalComponents(*points, pacer)) == numbersOf(principalComponents(*dataset, pacer)));
            QCOMPARE(points->streamed(), rows > 9000);
        }
    }
};

LLOYD_SUITE(ComponentsTest)

} // namespace lloyd::test

#include "components_test.moc"
