#include "app/distances/cluster_order.h"
#include "compute/core/random.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>
#include <numeric>

namespace lloyd::test {

class ClusterOrderTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void isAStableSortByLabel_data() {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("clusters");
        QTest::addColumn<int>("used"); // Every second of the first so many has rows.
        QTest::newRow("one row") << 1 << 1 << 1;
        QTest::newRow("whole blocks") << 8192 << 7 << 7;
        QTest::newRow("empty at the end") << 9001 << 9 << 3;
        QTest::newRow("wide labels, most missing from a block") << 17'000 << 2000 << 2000;
    }
    void isAStableSortByLabel() {
        QFETCH(int, rows);
        QFETCH(int, clusters);
        QFETCH(int, used);
        Labels labels(rows, clusters);
        for (int row = 0; row < rows; ++row)
            labels.view().set(row, static_cast<int>(Random(1).bits(row) % used) / 2 * 2);
        const std::vector<std::int32_t> plain = widened(labels);
        std::vector<std::size_t> sorted(rows);
        std::iota(sorted.begin(), sorted.end(), 0);
        std::ranges::stable_sort(sorted, {}, [&](std::size_t row) { return plain[row]; });

        Pacer pacer;
        const ClusterOrder order(std::move(labels), clusters, pacer);
        QCOMPARE(order.starts().back(), sorted.size());
        for (std::size_t place = 0; place < sorted.size(); ++place) {
            QCOMPARE(order.rowAt(place), sorted[place]);
            QCOMPARE(order.placeOf(sorted[place]), place);
        }
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::ClusterOrderTest)
#include "cluster_order_test.moc"
