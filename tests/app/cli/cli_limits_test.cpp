#include "app/tables/npy_header.h"
#include "tests/app/cli/cli_suite.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

namespace lloyd::test {
namespace {

/// Six rows in two groups, which differ in the last column alone.
QByteArray wideTable(int columns) {
    QByteArray text;
    for (int column = 1; column <= columns; ++column)
        text += 'c' + QByteArray::number(column) + (column < columns ? ',' : '\n');
    for (int row = 0; row < 6; ++row)
        text += (QByteArray::number(row % 2) + ',').repeated(columns - 1) + (row < 4 ? "0\n" : "1000\n");
    return text;
}

} // namespace

class CliLimitsTest : public CliSuite {
    Q_OBJECT

    /// Runs with only so many bytes of address space. The GPU's driver cannot, since it reserves far more than it uses.
    CliResult attemptWithin(rlim_t bytes, const QString& arguments) const {
        return CliProcess(*folder, arguments + " --json --backend cpu --threads 2", {}, limiting(RLIMIT_AS, bytes))
            .finish();
    }

    static bool canLimitMemory() { return buildFitsMemoryLimit && currentBackend() == BackendChoice::Cpu; }

private Q_SLOTS:
    void wideTablesWork_data() {
        QTest::addColumn<int>("columns");
        for (const int columns : {4097, 16'384}) QTest::addRow("%d", columns) << columns;
    }
    void wideTablesWork() {
        QFETCH(int, columns);
        folder->add("t.csv", wideTable(columns));
        const QJsonObject json = run("cluster t.csv -k 2 --centroids c.csv --labels a.txt --save s.lloyd");
        QCOMPARE(json["d"], columns);
        QCOMPARE(sortedNumbers(json["sizes"]), (QList<double>{2, 4}));
        QVERIFY(isNear(json["inertia"], 6 * 0.25 * (columns - 1)));
        QCOMPARE(run("cluster t.csv -k 2 --init c.csv")["centroids"], json["centroids"]);
        run("predict t.csv --model s.lloyd --labels b.txt");
        QCOMPARE(contents("b.txt"), contents("a.txt"));
    }

    void theMostClustersWork() {
        QByteArray start, labels;
        for (int row = 0; row < 65'535; ++row) {
            start += QByteArray::number(row * 4) + '\n';
            labels += QByteArray::number(row) + '\n';
        }
        folder->add("start.csv", start);
        folder->add("t.csv", start + "262137\n");
        const QJsonObject json = run("cluster t.csv -k 65535 --init start.csv --labels labels.txt");
        QCOMPARE(json["k"], 65'535);
        QCOMPARE(json["inertia"], 0.5);
        QVERIFY(contents("labels.txt") == labels + "65534\n");
    }

    void aLimitIsNamed() {
        folder->add("t.csv", wideTable(16'385));
        LLOYD_VERIFY_CONTAINS(attempt("cluster t.csv -k 2").errors, "16,384");
        LLOYD_VERIFY_CONTAINS(attempt("cluster t.csv -k 65536").errors, "65,535");
        QCOMPARE(run("cluster t.csv -k 2 --columns c16385")["d"], 1);
    }

    void manyClustersOfManyRowsNeedNoMatrixOfBoth() {
        run("blobs -n 2e6 -d 3 -k 50 -o t.npy");
        // Even a bit for each row and cluster would take all of the gigabyte.
        const QString arguments = "cluster t.npy -k 4096 --init random --max-iter 1 --restarts 1";
        const CliResult result = canLimitMemory() ? attemptWithin(1'000'000'000, arguments) : attempt(arguments);
        QCOMPARE(result.errors, "");
        const QList<double> sizes = sortedNumbers(result.json()["sizes"]);
        QCOMPARE(sizes.size(), 4096);
        QCOMPARE(std::accumulate(sizes.begin(), sizes.end(), 0.0), 2e6);
    }

    void aRunPastFreeMemoryIsRefused_data() {
        QTest::addColumn<QString>("arguments");
        QTest::newRow("cluster") << "cluster t.npy -k 5000";
        QTest::newRow("sweep") << "sweep t.npy -k 2:5000";
    }
    void aRunPastFreeMemoryIsRefused() {
        QFETCH(QString, arguments);
        if (!canLimitMemory()) QSKIP("The memory of this backend or build cannot be limited.");
        folder->add("t.npy",
                    QByteArray::fromStdString(encodeNpyHeader({"|u1", {5000, 5000}})) + QByteArray(25'000'000, 1));
        const CliResult result = attemptWithin(1'000'000'000, arguments);
        LLOYD_VERIFY_CONTAINS(result.errors, "not enough memory for 5,000 clusters of 5,000 rows in 5,000 columns");
        QCOMPARE(result.status, 1);
    }
};

LLOYD_SUITE(CliLimitsTest)

} // namespace lloyd::test

#include "cli_limits_test.moc"
