#include "tests/app/cli/cli_suite.h"
#include "tests/support/suites.h"

namespace lloyd::test {

/// The cosine metric in `cluster`, `replay`, `predict` and `sweep`.
class CliCosineTest : public CliSuite {
    Q_OBJECT

private Q_SLOTS:
    void clustersByDirection() {
        // Two directions at very different lengths, in columns whose scales call for z-scores, and a row of zeros.
        folder->add("t.csv", "mass,length\n-120,0.5\n-2400,10\n0,0\n-1.2,0.005\n0.75,1\n15,20\n");
        folder->add("start.csv", "mass,length\n-50,0\n3,3\n");
        const QJsonObject json =
            run("cluster t.csv -k 2 --metric cosine --init start.csv --labels l.csv --centroids c.csv --save s.lloyd");
        QCOMPARE(contents("l.csv"), "0\n0\n-1\n0\n1\n1\n");
        QVERIFY(isNear(json["centroids"][1][0], 0.6) && isNear(json["centroids"][1][1], 0.8));
        QVERIFY(isNear(json["mean_cosine"], 1));
        QCOMPARE(run("cluster t.csv -k 2 --metric cosine --init c.csv")["centroids"], json["centroids"]);
        QCOMPARE(run("replay s.lloyd --labels r.csv")["centroids"], json["centroids"]);
        QCOMPARE(contents("r.csv"), contents("l.csv"));

        folder->add("new.csv", "length,mass\n1e-9,1e-9\n0,0\n1e20,-1e22\n");
        run("predict new.csv --model s.lloyd --labels p.csv");
        QCOMPARE(contents("p.csv"), "1\n-1\n0\n");
        QCOMPARE(run("sweep t.csv -k 1:2 --metric cosine")["results"][1]["silhouette"], 1);
        QVERIFY(run("cluster t.csv -k 2 --metric cosine --standardize")["mean_cosine"].toDouble() < 0.99);
        QCOMPARE(attempt("quantize image.png -k 2 -o out.png --metric cosine").status, 2);
    }
};

LLOYD_SUITE(CliCosineTest)

} // namespace lloyd::test

#include "cli_cosine_test.moc"
