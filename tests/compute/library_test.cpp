#include "tests/compute/fixtures.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <lloyd/distances.h>

#include <future>

namespace lloyd::test {

/// What a program that embeds the engine needs: a device that it keeps, and rows that lie apart in its own memory.
class LibraryTest : public BackendSuite {
    Q_OBJECT

    const Values m_rows = clumps(500, 3, 4, 1);

private Q_SLOTS:
    void aDeviceServesManyCallsAndThreads() {
        const Device device(currentBackend());
        QCOMPARE(device.backend(), backend->name());
        const Result expected = fitHere(m_rows, 3, {.k = 4});

        // The device takes the place of the other backend, which is asked for too.
        const Execution kept{currentBackend() == BackendChoice::Cpu ? BackendChoice::Cuda : BackendChoice::Cpu, 0,
                             device};
        std::vector<std::future<Result>> calls(4);
        for (auto& call : calls)
            call = std::async(std::launch::async, [&] { return fit({m_rows, 3}, {.k = 4, .execution = kept}); });
        for (auto& call : calls) {
            const Result result = call.get();
            QCOMPARE(result.backend, device.backend());
            QCOMPARE(result.model.centroids, expected.model.centroids);
        }
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 fit({m_rows, 3}, {.execution = kept}, [](const Progress&) { return false; }));
        QCOMPARE(predict({m_rows, 3}, expected.model, kept), expected.labels);
    }

    void stridedRowsGiveTheSameBits_data() {
        QTest::addColumn<int>("cut");
        QTest::newRow("padded to the end") << 0;
        QTest::newRow("ending with the last column") << 2;
    }
    void stridedRowsGiveTheSameBits() {
        QFETCH(int, cut);
        Values spaced(500 * 5 - cut, NAN);
        for (std::size_t i = 0; i < m_rows.size(); ++i) spaced[i / 3 * 5 + i % 3] = m_rows[i];
        const DataView strided{.values = spaced, .columns = 3, .rowStride = 5};
        const Execution here{currentBackend()};

        const Result expected = fitHere(m_rows, 3, {.k = 4});
        QCOMPARE(fit(strided, {.k = 4, .execution = here}).model.centroids, expected.model.centroids);
        QCOMPARE(predict(strided, expected.model, here), expected.labels);
        QVERIFY(nearestNeighbors(strided, 2, {.other = strided, .execution = here}) ==
                nearestNeighbors({m_rows, 3}, 2, {.other = DataView{m_rows, 3}, .execution = here}));
    }

    void aBadStrideIsRefused() {
        const Values nine(9);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { fit({nine, 3, {}, 2}, {}); }), "row stride is 2");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { fit({nine, 3, {}, 4}, {}); }), "whole rows");
    }
};

LLOYD_SUITE(LibraryTest)

} // namespace lloyd::test

#include "library_test.moc"
