#include "app/tables/npy_header.h"
#include "tests/app/cli/cli_suite.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

namespace lloyd::test {

class CliPredictTest : public CliSuite {
    Q_OBJECT

    /// Cluster 0 is at x = 1 and y = 20, and cluster 1 at x = 9 and y = 100. In z-scores, x counts ten times as much.
    void train(const QString& options = "--standardize") {
        folder->add("train.csv", "name,y,z,x\na,10,0,0\nb,30,0,2\nc,90,0,8\nd,110,0,10\n");
        folder->add("start.csv", "x,y\n1,20\n9,100\n");
        run("cluster train.csv -k 2 --columns x,y --init start.csv --save s.lloyd " + options);
    }

private Q_SLOTS:
    void findsTheModelsColumns_data() {
        QTest::addColumn<QByteArray>("bytes");
        // The first row is nearer to cluster 1 only in the model's z-scores, and with x and y the right way round.
        const auto add = [](const char* name, const QByteArray& bytes) { QTest::newRow(name) << bytes; };
        add("another order", "x,extra,y\n9,NA,40\n0,1,75\n");
        add("another dialect", "y;x\r\n40,0;9,0\r\n75,5;0,5\r\n");
        add("no header, the same layout", "e,40,0,9\nf,75,0,0\n");
        add("no header, only the model's columns", "9,40\n0,75\n");
        add("array", QByteArray::fromStdString(encodeNpyHeader({"|u1", {2, 2}})) + "\x09\x28\x01\x4b");
    }
    void findsTheModelsColumns() {
        QFETCH(QByteArray, bytes);
        train();
        folder->add("new.csv", bytes);
        const QJsonObject json = run("predict new.csv --model s.lloyd --labels labels.txt");
        QCOMPARE(contents("labels.txt"), "1\n0\n");
        QCOMPARE(json["sizes"], (QJsonArray{1, 1}));
        QVERIFY(isNear(json["centroids"][1][1], 100));
    }

    void writesTheRowsWithTheirClusters() {
        train("--as-is");
        folder->add("new.csv", "y;x;note\n40;9;=a\n;1;b\n75;0;c\n");
        QCOMPARE(run("predict new.csv --model s.lloyd -o rows.csv")["rows_left_out"], 1);
        QCOMPARE(contents("rows.csv"), "y;x;note;cluster\n40;9;'=a;0\n;1;b;-1\n75;0;c;1\n");
    }

    void readsAPipe() {
        train();
        CliProcess process(*folder,
                           "predict /dev/stdin --model s.lloyd --labels labels.txt --backend " + backendName());
        process.write("y,x\n40,9\n75,0\n");
        process.closeWriteChannel();
        QCOMPARE(process.finish().errors, "");
        QCOMPARE(contents("labels.txt"), "1\n0\n");
    }

    void labelsItsTrainingFileAlike_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("options");
        const auto add = [](const char* name, const QByteArray& bytes, const char* options) {
            QTest::newRow(name) << bytes << options;
        };
        add("reordered by number", "1,50\n2,70\n60,3\n80,1\n", "--columns 2,1");
        add("repeated names", "x,x\n1,50\n2,70\n60,3\n80,1\n", "--columns 2");
        add("an unnamed column", "x,,y\n1,50,1\n2,70,1\n3,3,1\n4,1,2\n", "--standardize");
        add("options that no guess finds", "5:5\n2024:2025\n1,250:9\n1,5:8\n30:1\n",
            "--delimiter : --decimal , --header --skip-rows 1");
    }
    void labelsItsTrainingFileAlike() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, options);
        folder->add("t.csv", bytes);
        run("cluster t.csv -k 2 --save s.lloyd --labels a.txt " + options);
        run("predict t.csv --model s.lloyd --labels b.txt");
        QCOMPARE(contents("b.txt"), contents("a.txt"));
    }

    void readsItsOwnExport() {
        folder->add("t.csv", "=x,y\n1,2\n2,1\n8,9\n");
        run("cluster t.csv -k 2 --save s.lloyd --labels a.txt -o rows.csv");
        run("predict rows.csv --model s.lloyd --labels b.txt");
        QCOMPARE(contents("b.txt"), contents("a.txt"));
    }

    void savedOptionsGiveWayToAnotherDialect() {
        train("--standardize --delimiter comma --decimal point");
        folder->add("new.csv", "y;x\n40,5;9\n75,5;0\n");
        run("predict new.csv --model s.lloyd --labels labels.txt");
        QCOMPARE(contents("labels.txt"), "1\n0\n");
    }

    void needsNoTrainingFile() {
        train();
        QVERIFY(QFile::rename(folder->filePath("train.csv"), folder->filePath("new.csv")));
        QCOMPARE(run("predict new.csv --model s.lloyd")["sizes"].toArray(), (QJsonArray{2, 2}));
    }

    void takesAModelOfFormatOne() {
        folder->add("s.lloyd", contentsOf(":/fixtures/version-1.lloyd"));
        folder->add("new.csv", "a,b\n60,40\n-40,20\n");
        run("predict new.csv --model s.lloyd --labels labels.txt");
        QCOMPARE(contents("labels.txt"), "2\n0\n");
    }

    void faultsAreNamed_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* name, const QByteArray& bytes, const char* arguments, const char* cause) {
            QTest::newRow(name) << bytes << arguments << cause;
        };
        add("missing columns", "a,b\n1,2\n", "s.lloyd", R"(lacks 2 columns that the model needs: "x", "y")");
        add("too many with no names", "1,2,3\n", "s.lloyd", "3 numeric columns where the model needs 2");
        add("no rows", "", "s.lloyd", "Cannot read \"new.csv\"");
        add("not a scene", "x,y\n1,2\n", "train.csv", "not a Lloydscope scene");
        add("no result", "x,y\n1,2\n", ":/lessons/01-six-blobs.lloyd", "no finished result");
        add("an image's scene", "x,y\n1,2\n", ":/lessons/26-photo.lloyd", "scene of an image");
        add("onto the training file", "x,y\n1,2\n", "s.lloyd -o train.csv", "overwrite the input");
    }
    void faultsAreNamed() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, arguments);
        QFETCH(QString, cause);
        train();
        folder->add("new.csv", bytes);
        const CliResult result = attempt("predict new.csv --model " + arguments);
        LLOYD_VERIFY_CONTAINS(result.errors, cause);
        QCOMPARE(result.status, 1);
    }
};

LLOYD_SUITE(CliPredictTest)

} // namespace lloyd::test

#include "cli_predict_test.moc"
