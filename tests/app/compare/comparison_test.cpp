#include "app/compare/comparison.h"
#include "compute/open_backend.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <numeric>

namespace lloyd::test {
namespace {

Contest contestOn(const DataView& data, const std::vector<double>& start, int updates) {
    Pacer pacer;
    const auto dataset = std::make_shared<const Dataset>(rowsOf(data), pacer);
    return {dataset, dataset->info().fromUser(start), updates};
}

} // namespace

class ComparisonTest : public QObject {
    Q_OBJECT

    static void verifyBothReach(const Contest& contest, double inertia) {
        Pacer pacer;
        const OpenedBackend opened = openBackend(currentBackend());
        for (const ContestEntry& entry : {runOnBackend(contest, *opened.backend, pacer), runOnOpenCv(contest, pacer)}) {
            QVERIFY2(std::abs(entry.inertia - inertia) <= 1e-6 * inertia, qPrintable(QString::number(entry.inertia)));
            QCOMPARE(entry.updates, contest.updates);
            QVERIFY(entry.milliseconds > 0);
        }
    }

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }

    /// From {0, 1}, the centroids of 0 to 99 go to {0, 50}, {12.5, 62.5}, {18.5, 68.5} and in the end {24.5, 74.5}.
    void makesTheSameUpdates_data() {
        QTest::addColumn<int>("updates");
        QTest::addColumn<double>("low");
        QTest::newRow("one") << 1 << 0.0;
        QTest::newRow("two") << 2 << 12.5;
        QTest::newRow("three") << 3 << 18.5;
        QTest::newRow("far past convergence") << maxOpenCvUpdates << 24.5;
    }
    void makesTheSameUpdates() {
        QFETCH(int, updates);
        QFETCH(double, low);
        std::vector<double> values(100);
        std::iota(values.begin(), values.end(), 0);
        double inertia = 0;
        for (const double value : values) inertia += std::min(std::pow(value - low, 2), std::pow(value - low - 50, 2));
        verifyBothReach(contestOn({std::span<const double>(values), 1}, {0, 1}, updates), inertia);
    }

    void countsEveryPixel_data() {
        QTest::addColumn<int>("alpha");
        QTest::addColumn<std::vector<float>>("start");
        QTest::addColumn<double>("inertia");
        // The reds 0, 0, 0 and 40 lie 10, 10, 10 and 30 from their mean. Alpha 51 scales them by a fifth.
        QTest::newRow("opaque") << 255 << std::vector<float>{0, 0, 0, 200, 0, 0} << 1200.0;
        QTest::newRow("translucent") << 51 << std::vector<float>{0, 0, 0, 51, 40, 0, 0, 51} << 48.0;
    }
    void countsEveryPixel() {
        QFETCH(int, alpha);
        QFETCH(std::vector<float>, start);
        QFETCH(double, inertia);
        QImage image(5, 1, QImage::Format_ARGB32);
        for (int x = 0; const int red : {0, 0, 0, 40, 200}) image.setPixel(x++, 0, qRgba(red, 0, 0, alpha));
        verifyBothReach({adoptImage(image), start, 3}, inertia);
    }

    void leavesWeightsToTheBackends() {
        const std::vector<double> values{0, 4};
        const std::vector<double> weights{3, 1};
        const Contest contest = contestOn({std::span(values), 1, weights}, {0}, 1);
        Pacer pacer;
        QCOMPARE(runOnBackend(contest, *openBackend(currentBackend()).backend, pacer).inertia, 12.0);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { runOnOpenCv(contest, pacer); }), "weighted");
    }
};

LLOYD_SUITE(ComparisonTest)

} // namespace lloyd::test

#include "comparison_test.moc"
