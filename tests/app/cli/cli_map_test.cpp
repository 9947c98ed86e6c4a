#include "tests/app/cli/cli_suite.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

namespace lloyd::test {

/// `map`, and clustering a map.
class CliMapTest : public CliSuite {
    Q_OBJECT

    /// 60 rows that take turns among three directions, at very different lengths. Then a row of zeros, and one of gaps.
    void addTable() {
        QByteArray text = "a,b,c\n";
        for (int row = 0; row < 60; ++row)
            for (int j = 0; j < 3; ++j)
                text +=
                    QByteArray::number(((j == row % 3 ? 100 : 1) + row * (j + 2) % 23) * std::pow(10, row % 10 - 5)) +
                    (j < 2 ? ',' : '\n');
        folder->add("t.csv", text + "0,0,0\nNA,NA,NA\n");
    }

private Q_SLOTS:
    void writesAPlaceForEachInputRow() {
        addTable();
        const QJsonObject json = run("map t.csv -o m.csv --neighbors 8 --min-dist 0.5");
        QVERIFY(json["n"] == 61 && json["rows_left_out"] == 1 && json["neighbors"] == 8 &&
                json["exact_neighbors"] == true);
        LLOYD_VERIFY_CONTAINS(json["caveat"].toString(), "mean little");
        QVERIFY(contents("m.csv").startsWith("map_1,map_2\n") && contents("m.csv").endsWith("\nNaN,NaN\n"));
        QCOMPARE(contents("m.csv").count('\n'), 63);
        QCOMPARE(contents("m.csv").count("NaN"), 2);

        run("map t.csv -o c.csv --metric cosine");
        QVERIFY(contents("c.csv").endsWith("\nNaN,NaN\nNaN,NaN\n"));
        run("map t.csv -o m.npy");
        QVERIFY(contents("m.npy").contains("(62, 2"));
    }

    void clustersTheMapAndReplays() {
        addTable();
        const QJsonObject json =
            run("cluster t.csv -k 3 --on-map --metric cosine --seed 4 --labels l.csv --save s.lloyd");
        QCOMPARE(json["sizes"], QJsonValue(QJsonArray{20, 20, 20}));
        QVERIFY(!json.contains("centroids") && json["map_centers"][2].toArray().size() == 2 && json["d"] == 3);
        QCOMPARE(contents("l.csv"), contents("l.csv").left(6).repeated(20) + "-1\n-1\n");
        QCOMPARE(run("replay s.lloyd --labels r.csv")["map_centers"], json["map_centers"]);
        QCOMPARE(contents("r.csv"), contents("l.csv"));
        LLOYD_VERIFY_CONTAINS(attempt("predict t.csv --model s.lloyd --labels p.csv").errors, "found on a map");
        QCOMPARE(run("cluster t.csv --method hdbscan --min-cluster-size 15 --on-map --metric cosine")["k"], 3);
    }

    void refusesWhatMakesNoSense() {
        addTable();
        for (const char* line : {"map t.csv", "map t.csv -o m.csv --neighbors 1", "map t.csv -o m.csv --min-dist 2",
                                 "cluster t.csv -k 3 --neighbors 5", "cluster t.csv -k 3 --on-map --centroids c.csv"})
            QCOMPARE(attempt(line).status, 2);
    }
};

LLOYD_SUITE(CliMapTest)

} // namespace lloyd::test

#include "cli_map_test.moc"
