#include "tests/app/cli/cli_suite.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"
#include "tests/support/test_data.h"

#include <QFileInfo>

namespace lloyd::test {
namespace {

QString publicTable(const QString& name) {
    return '"' + QFileInfo(testData("points/" + name + ".csv")).absoluteFilePath() + '"';
}

/// 90 rows that take turns among three groups, each value followed by `suffix`.
QByteArray threeGroups(const QByteArray& suffix = {}) {
    QByteArray text = "x,y\n";
    for (int row = 0; row < 90; ++row)
        text += QByteArray::number(row % 3 * 5 + row % 7 / 10.0) + suffix + ',' +
                QByteArray::number(row % 3 % 2 * 4 + row % 11 / 10.0) + suffix + '\n';
    return text;
}

} // namespace

/// The right answers of `cluster` on people's own tables.
class CliTablesTest : public CliSuite {
    Q_OBJECT

private Q_SLOTS:
    void reachesTheBestKnown_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<double>("inertia");
        QTest::addColumn<QList<double>>("sizes");
        const auto add = [](const char* name, const char* arguments, double inertia, const QList<double>& sizes) {
            QTest::newRow(name) << QString(arguments) << inertia << sizes;
        };
        add("iris", "", 78.85144143, {38, 50, 62});
        add("iris standardized", "--standardize", 139.8204964, {47, 50, 53});
        add("faithful", "--as-is", 8901.768721, {100, 172});
        add("faithful standardized", "--standardize", 79.57595949, {98, 174});
        add("penguins", "--columns 3-6 --as-is", 29178323.56, {70, 107, 165});
        add("penguins standardized", "--columns 3,4,5,6 --standardize", 379.3925028, {87, 123, 132});
        add("penguins_raw standardized", "--columns 10,11,12,13 --standardize", 379.3925028, {87, 123, 132});
        add("wine", "--columns 1-13 --as-is", 2370689.687, {47, 62, 69});
        add("wine standardized", "--columns 1,2,3,4,5,6,7,8,9,10,11,12,13 --standardize", 1277.928489, {51, 62, 65});
    }
    void reachesTheBestKnown() {
        LLOYD_REQUIRE_TEST_DATA();
        QFETCH(QString, arguments);
        QFETCH(double, inertia);
        QFETCH(QList<double>, sizes);
        const QString table = publicTable(QString(QTest::currentDataTag()).section(' ', 0, 0));
        const QJsonObject json = run(QString("cluster %1 %2 -k %3 --restarts 200 --labels a.txt --save s.lloyd")
                                         .arg(table, arguments)
                                         .arg(sizes.size()));
        QVERIFY2(isNear(json["inertia"], inertia), qPrintable(json["inertia"].toVariant().toString()));
        QCOMPARE(sortedNumbers(json["sizes"]), sizes);
        run("predict " + table + " --model s.lloyd --labels b.txt");
        QCOMPARE(contents("b.txt"), contents("a.txt"));
    }

    void rawPenguinsOpenAsTheyAre() {
        LLOYD_REQUIRE_TEST_DATA();
        const QJsonObject json = run("cluster " + publicTable("penguins_raw") + " -k 3 --labels a.txt -o rows.csv");
        QCOMPARE(json["columns"].toArray(),
                 (QJsonArray{"Culmen Length (mm)", "Culmen Depth (mm)", "Flipper Length (mm)", "Body Mass (g)",
                             "Delta 15 N (o/oo)", "Delta 13 C (o/oo)"}));
        const QByteArrayList labels = ("cluster\n" + contents("a.txt")).trimmed().split('\n');
        QCOMPARE(labels.size(), 345);
        QCOMPARE(labels.count("-1"), json["rows_left_out"].toInt());
        QCOMPARE(labels[4], "-1");
        QByteArray expected;
        for (int row = 0;
             const QByteArray& line : contentsOf(testData("points/penguins_raw.csv")).trimmed().split('\n'))
            expected += line + ',' + labels.value(row++) + '\n';
        QCOMPARE(contents("rows.csv"), expected);
    }

    void standardizedCentroidsAreInTheInputsUnits() {
        folder->add("t.csv", "x,same,y\n0,7,1000\n0,7,1000\n2,7,3000\n2,7,3000\nNA,7,1\n");
        const QJsonObject one = run("cluster t.csv -k 1 --standardize --columns 1-3 --gaps drop");
        QCOMPARE(one["centroids"], (QJsonArray{QJsonValue(QJsonArray{1, 7, 2000})}));
        QCOMPARE(one["inertia"], 8); // Each row is 1 from the mean in the two columns that vary.
        QCOMPARE(one["deviation"], (QJsonArray{1, 1, 1000}));
        QCOMPARE(one["n"], 4);
        QCOMPARE(run("sweep t.csv -k 1:2 --standardize --gaps drop")["results"][0]["inertia"], 8);
    }

    void standardizedCentroidsResumeTheRun() {
        run("blobs -n 3000 -d 3 -k 5 --spread 1,30,4 -o t.csv");
        const QJsonObject first = run("cluster t.csv -k 7 --standardize --centroids c.csv --labels a.txt");
        const QJsonObject second = run("cluster t.csv -k 7 --standardize --init c.csv --labels b.txt");
        for (const char* key : {"centroids", "inertia"}) QVERIFY2(second[key] == first[key], key);
        QCOMPARE(second["iterations"], 2);
        QCOMPARE(contents("b.txt"), contents("a.txt"));
    }

    void optionsSettleHowAFileIsRead() {
        folder->add("t.csv", "9:9\n2024:\xc3\xa9\n1,250:2\n3,750:4\n");
        const QJsonObject json =
            run("cluster t.csv -k 1 --delimiter : --decimal comma --encoding cp1252 --skip-rows 1 --header");
        QCOMPARE(json["columns"], (QJsonArray{"2024", "Ã©"}));
        QCOMPARE(sortedNumbers(json["centroids"]), (QList<double>{2.5, 3}));
        folder->add("t.csv", "0,1\n0.5,0.25\n1.5,0.75\n");
        QCOMPARE(run("cluster t.csv -k 1 --no-header")["n"], 3);
    }

    void magnitudeDoesNotMatter_data() {
        QTest::addColumn<int>("exponent");
        QTest::addColumn<bool>("standardize");
        for (const int exponent : {30, -30}) {
            QTest::addRow("1e%d", exponent) << exponent << false;
            QTest::addRow("1e%d standardized", exponent * 10) << exponent * 10 << true;
        }
    }
    void magnitudeDoesNotMatter() {
        QFETCH(int, exponent);
        QFETCH(bool, standardize);
        folder->add("near.csv", threeGroups());
        folder->add("far.csv", threeGroups('e' + QByteArray::number(exponent)));
        const QString options = standardize ? " -k 3 --standardize" : " -k 3";
        const double inertia = run("cluster near.csv --labels a.txt" + options)["inertia"].toDouble();
        QVERIFY(isNear(run("cluster far.csv --labels b.txt" + options)["inertia"],
                       standardize ? inertia : inertia * std::pow(10, 2 * exponent)));
        QCOMPARE(contents("b.txt"), contents("a.txt"));
    }

    void valuesTooFarApartToSubtractAreStandardized() {
        folder->add("t.csv", "1.7e308\n1.7e308\n-1.7e308\n");
        const QJsonObject json = run("cluster t.csv -k 2 --standardize");
        QCOMPARE(sortedNumbers(json["sizes"]), (QList<double>{1, 2}));
        QVERIFY(isNear(sortedNumbers(json["centroids"]).first(), -1.7e308));
    }

    void onlyASwampedColumnIsNamed() {
        QByteArray text = "mostly_fill,skewed,rare,same\n";
        for (int row = 0; row < 1000; ++row)
            text += (row % 4 == 0 ? QByteArray::number(row % 3) : "-9999") + ',' +
                    QByteArray::number(std::exp(row / 150.0)) + (row == 500 ? ",1,7\n" : ",0,7\n");
        folder->add("t.csv", text);
        const QJsonArray notes = run("cluster t.csv -k 2 --standardize --as-is --columns 1-4")["notes"].toArray();
        QCOMPARE(notes.size(), 2);
        LLOYD_VERIFY_CONTAINS(notes.last().toString(), "In column \"mostly_fill\", some");
    }

    void aFillValueIsHarmlessOrNamed_data() {
        QTest::addColumn<QByteArray>("fill");
        QTest::addColumn<QString>("options");
        for (const char* fill : {"9.97e36", "-1e20", "3.4e38", "1.7e308"}) {
            QTest::newRow(fill) << QByteArray(fill) << "";
            QTest::addRow("%s standardized", fill) << QByteArray(fill) << "--standardize";
        }
    }
    void aFillValueIsHarmlessOrNamed() {
        QFETCH(QByteArray, fill);
        QFETCH(QString, options);
        folder->add("t.csv", threeGroups() + fill + ",1\n");
        const CliResult result = attempt("cluster t.csv -k 4 --restarts 10 --as-is " + options);
        QCOMPARE(result.status, 0);
        const bool intact = sortedNumbers(result.json()["sizes"]) == QList<double>{1, 30, 30, 30};
        QVERIFY2(intact || result.errors.contains("\"x\""), qPrintable(result.output));
    }
};

LLOYD_SUITE(CliTablesTest)

} // namespace lloyd::test

#include "cli_tables_test.moc"
