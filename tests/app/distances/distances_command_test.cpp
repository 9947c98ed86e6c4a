#include "app/tables/npy_header.h"
#include "tests/app/cli/cli_suite.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"
#include "tests/support/test_data.h"

#include <QDir>
#include <QtEndian>

namespace lloyd::test {
namespace {

/// The first row, the last and one between them lack a value.
constexpr const char* withGaps = "x,y\nNA,1\n0,0\n3,4\n7,\n6,8\nNA,NA\n";

QJsonValue parsed(const char* list) {
    return QJsonDocument::fromJson(list).array();
}

/// Equal to the last bit, where NaN equals NaN.
bool same(const std::vector<double>& found, const std::vector<double>& expected) {
    return std::ranges::equal(found, expected,
                              [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); });
}

} // namespace

class DistancesCommandTest : public CliSuite {
    Q_OBJECT

    struct Array {
        NpyHeader header;
        std::vector<double> values;
    };

    Array arrayIn(const QString& name) const {
        const QByteArray file = contents(name);
        std::string_view bytes(file.data(), static_cast<std::size_t>(file.size()));
        Array array{takeNpyHeader(bytes), {}};
        const std::size_t size = array.header.type == "<f4" ? 4 : 8;
        for (; !bytes.empty(); bytes.remove_prefix(size))
            array.values.push_back(size == 4 ? qFromLittleEndian<float>(bytes.data())
                                             : qFromLittleEndian<double>(bytes.data()));
        return array;
    }

private Q_SLOTS:
    void knownSumsAndMaxima_data() {
        QTest::addColumn<QString>("columns");
        QTest::addColumn<QList<double>>("expected"); // The sum and the maximum under L1, and under L2.
        QTest::newRow("iris") << "1,2,3,4" << QList<double>{47823.3, 12.1, 28436.36838, 7.085195834};
        QTest::newRow("faithful") << "1,2" << QList<double>{613240.087, 56.117, 569518.0655, 53.09157832};
        QTest::newRow("penguins") << "3,4,5,6" << QList<double>{54598090.8, 3632.7, 53191941.02, 3600.117811};
        QTest::newRow("wine") << "1,2,3,4,5,6,7,8,9,10,11,12,13"
                              << QList<double>{5971487.596, 1439.49, 5555087.529, 1402.191865};
    }
    void knownSumsAndMaxima() {
        LLOYD_REQUIRE_TEST_DATA();
        QFETCH(QString, columns);
        QFETCH(QList<double>, expected);
        const QString command = QString("distances \"%1.csv\" --columns %2 --metric ")
                                    .arg(testData("points/") + QTest::currentDataTag(), columns);
        const QJsonObject l1 = run(command + "l1"), l2 = run(command + "l2");
        QVERIFY(isNear(l1["sum"], expected[0]));
        QVERIFY(isNear(l1["max"], expected[1]));
        QVERIFY(isNear(l2["sum"], expected[2]));
        QVERIFY(isNear(l2["max"], expected[3]));
    }

    void eachMetricGivesItsCells_data() {
        QTest::addColumn<QByteArray>("expected");
        QTest::newRow("l1") << QByteArray("0.0,3.0,4.0\n3.0,0.0,7.0\n4.0,7.0,0.0\n");
        QTest::newRow("l2") << QByteArray("0.0,3.0,4.0\n3.0,0.0,5.0\n4.0,5.0,0.0\n");
        QTest::newRow("cosine") << QByteArray("0.0,1.0,1.0\n1.0,0.0,1.0\n1.0,1.0,0.0\n");
        QTest::newRow("dot") << QByteArray("0.0,0.0,0.0\n0.0,9.0,0.0\n0.0,0.0,16.0\n");
    }
    void eachMetricGivesItsCells() {
        QFETCH(QByteArray, expected);
        folder->add("t.csv", "x,y\n0,0\n3,0\n0,4\n");
        run(QString("distances t.csv -o d.csv --metric ") + QTest::currentDataTag());
        QCOMPARE(contents("d.csv"), expected);
        run(QString("distances t.csv t.csv -o d.tsv --metric ") + QTest::currentDataTag());
        QCOMPARE(contents("d.tsv"), expected.replace(',', '\t'));
    }

    void timestampsKeepTheirDistance() {
        folder->add("t.csv", "t\n1700000000\n1700000001\n");
        QCOMPARE(run("distances t.csv")["max"], 1);
    }

    void rowsLeftOutKeepTheirPlaceInTheMatrix() {
        folder->add("t.csv", withGaps);
        const QJsonObject json = run("distances t.csv -o d.csv");
        QCOMPARE(json["pairs"], 3);
        QCOMPARE(json["sum"], 20);
        QCOMPARE(json["min_at"], parsed("[1, 2]"));
        QCOMPARE(json["max_at"], parsed("[1, 4]"));
        const QByteArray gap = "NaN,NaN,NaN,NaN,NaN,NaN\n";
        QCOMPARE(contents("d.csv"), gap + "NaN,0.0,5.0,NaN,10.0,NaN\nNaN,5.0,0.0,NaN,5.0,NaN\n" + gap +
                                        "NaN,10.0,5.0,NaN,0.0,NaN\n" + gap);
    }

    void manyTilesMakeOneFile_data() {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("columns");
        QTest::addColumn<int>("gapEvery");
        QTest::newRow("bands") << 1500 << 1500 << 0;
        QTest::newRow("bands with gaps") << 1500 << 1500 << 7;
        QTest::newRow("parts of rows with gaps") << 4 << 1'700'000 << 3;
    }
    void manyTilesMakeOneFile() {
        QFETCH(int, rows);
        QFETCH(int, columns);
        QFETCH(int, gapEvery);
        const auto valueAt = [&](int i) { return gapEvery > 0 && i % gapEvery == 0 ? double{NAN} : i; };
        const auto addTable = [&](const char* name, int count) {
            QByteArray bytes =
                QByteArray::fromStdString(encodeNpyHeader({"<f8", {static_cast<std::size_t>(count), 1}}));
            for (int i = 0; i < count; ++i) {
                const double value = qToLittleEndian(valueAt(i));
                bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
            }
            folder->add(name, bytes);
        };
        addTable("a.npy", rows);
        addTable("b.npy", columns);
        std::vector<double> expected;
        for (int i = 0; i < rows; ++i)
            for (int j = 0; j < columns; ++j) expected.push_back(std::abs(valueAt(i) - valueAt(j)));

        run("distances a.npy b.npy --metric l1 -o d.npy --streams 3 --device-memory 32");
        const Array array = arrayIn("d.npy");
        QCOMPARE(array.header.type, "<f4");
        QCOMPARE(array.header.shape,
                 (std::vector<std::size_t>{static_cast<std::size_t>(rows), static_cast<std::size_t>(columns)}));
        QVERIFY(same(array.values, expected));

        run("distances a.npy b.npy --metric l1 -o d.csv --pageable");
        const QList<QByteArray> lines = contents("d.csv").trimmed().split('\n');
        QCOMPARE(lines.size(), rows);
        std::vector<double> read;
        for (const QByteArray& line : lines)
            for (const QByteArray& cell : line.split(',')) read.push_back(cell == "NaN" ? NAN : cell.toDouble());
        QVERIFY(same(read, expected));
    }

    void valuesPastFloat32AreWrittenAsDoubles() {
        const double far = std::ldexp(1.0, 200);
        folder->add("t.csv", "x\n0\n" + QByteArray::number(far, 'g', 17) + '\n');
        run("distances t.csv -o d.npy");
        QCOMPARE(arrayIn("d.npy").header.type, "<f8");
        QVERIFY(same(arrayIn("d.npy").values, {0, far, far, 0}));
        run("distances t.csv -o d.csv");
        QCOMPARE(contents("d.csv"), "0.0,1.6069380442589903e+60\n1.6069380442589903e+60,0.0\n");
        run("distances t.csv --neighbors 1 -o n.csv");
        LLOYD_VERIFY_CONTAINS(QString(contents("n.csv")), "0,1,1.6069380442589903e+60\n");
    }

    void neighborsAreRowsOfTheFile() {
        folder->add("t.csv", withGaps);
        const QJsonObject json = run("distances t.csv --neighbors 2");
        QCOMPARE(json["neighbors"], parsed("[[], [2, 4], [1, 4], [], [2, 1], []]"));
        QCOMPARE(json["distances"], parsed("[[], [5, 10], [5, 5], [], [5, 10], []]"));

        run("distances t.csv --neighbors 2 -o n.csv");
        QCOMPARE(contents("n.csv"), "row,neighbor_1,neighbor_2,distance_1,distance_2\n0,-1,-1,NaN,NaN\n1,2,4,5.0,10.0\n"
                                    "2,1,4,5.0,5.0\n3,-1,-1,NaN,NaN\n4,2,1,5.0,10.0\n5,-1,-1,NaN,NaN\n");
        run("distances t.csv --neighbors 1 -o n.npy");
        QCOMPARE(arrayIn("n.npy").header.shape, (std::vector<std::size_t>{6, 3}));
        QVERIFY(same(arrayIn("n.npy").values, {0, -1, NAN, 1, 2, 5, 2, 1, 5, 3, -1, NAN, 4, 2, 5, 5, -1, NAN}));
    }

    void neighborsOfManyBandsMakeOneFile() {
        QByteArray table = "x,y\n", expected = "row,neighbor_1,distance_1\n";
        for (int row = 0; row < 6000; ++row) { // In threes: two rows that are 1 apart, and one that is left out.
            const int place = row % 3;
            table += (place == 2 ? "NA" : QByteArray::number(row)) + ",0\n";
            expected += QByteArray::number(row) + ',' +
                        (place == 2 ? "-1,NaN\n" : QByteArray::number(row + 1 - 2 * place) + ",1.0\n");
        }
        folder->add("t.csv", table);
        run("distances t.csv --columns x,y --neighbors 1 -o n.csv");
        QVERIFY(contents("n.csv") == expected);
    }

    void theSecondTablesColumnsAreMatched_data() {
        QTest::addColumn<QByteArray>("other");
        QTest::addColumn<QString>("note");
        QTest::newRow("same order") << QByteArray("x,y,z\n1,20,300\n") << "";
        QTest::newRow("another order") << QByteArray("z,label,x,y\n300,a,1,20\n") << "matched by name";
        QTest::newRow("one other name") << QByteArray("z,x,w\n300,1,20\n") << "w with y";
        QTest::newRow("other names") << QByteArray("a,b,c\n1,20,300\n") << "a with x, b with y, c with z";
        QTest::newRow("no names") << QByteArray("1.0,20.0,300.0\n") << "";
    }
    void theSecondTablesColumnsAreMatched() {
        QFETCH(QByteArray, other);
        QFETCH(QString, note);
        folder->add("a.csv", "x,y,z\n1,20,300\n5,24,302\n");
        folder->add("b.csv", other);
        const CliResult result = attempt("distances a.csv b.csv -o d.csv");
        QCOMPARE(contents("d.csv"), "0.0\n6.0\n");
        QCOMPARE(result.errors.isEmpty(), note.isEmpty());
        LLOYD_VERIFY_CONTAINS(result.errors, note);
    }

    void bothTablesAreStandardizedByTheFirst() {
        folder->add("a.csv", "x,y\n0,100\n2,300\n");
        folder->add("b.csv", "y,x\n100,0\n700,1\n");
        run("distances a.csv b.csv --standardize --metric l1 -o d.csv");
        QCOMPARE(contents("d.csv"), "0.0,7.0\n4.0,5.0\n");
    }

    void oneRowMakesNoPair() {
        folder->add("t.csv", "x,y\n1.5,2\n");
        const QJsonObject json = run("distances t.csv -o d.csv");
        QCOMPARE(json["pairs"], 0);
        QVERIFY(json["max"].isNull());
        QCOMPARE(contents("d.csv"), "0.0\n");
    }

    void aMatrixPastTheDiskIsRefusedAtOnce() {
        run("blobs -n 2e7 -d 1 -o t.npy");
        const CliResult result = attempt("distances t.npy -o d.npy");
        LLOYD_VERIFY_CONTAINS(result.errors, "at least 1.6 PB");
        QCOMPARE(result.status, 1);
        QCOMPARE(QDir(folder->path()).entryList(QDir::Files | QDir::Hidden), QStringList{"t.npy"});
    }
};

LLOYD_SUITE(DistancesCommandTest)

} // namespace lloyd::test

#include "distances_command_test.moc"
