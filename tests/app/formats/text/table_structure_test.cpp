#include "tests/app/tables/table_samples.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <random>

// NOLINTBEGIN(modernize-raw-string-literal): moc misreads raw strings with an odd number of quotation marks.

namespace lloyd::test {

/// Which lines of a text table are its rows: quoting, headers of several lines, and totals.
class TableStructureTest : public QObject {
    Q_OBJECT

    using Indices = std::vector<std::size_t>;

private Q_SLOTS:
    void readsAwkwardCells_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("cell");
        const auto row = [](const char* name, const QByteArray& written, const char* cell) {
            QTest::newRow(name) << "n,x,y\nA,1,2\n" + written + ",3,5\nC,8,1\n" << cell;
        };
        row("JSON", "\"{\"\"t\"\": \"\"\\\"\"hi\\\"\", b\"\"}\"", "{\"t\": \"\\\"hi\\\", b\"}");
        row("a last backslash", "\"C:\\dir\\\"", "C:\\dir\\");
        row("backslashes", "\"3\\\", steel\\\\\"", "3\", steel\\");
        row("apostrophes", "'it\\'s, up'", "it's, up");
        row("an apostrophe that quotes nothing", "'90s", "'90s");
        row("a lone CR", "one\rtwo", "one\rtwo");
        row("a hash", "# of items", "# of items");
        QTest::newRow("stray marks between tabs") << QByteArray("n\tx\ty\nA\t1\t2\n\"B\t3\t5\n12\"\t8\t1\n") << "\"B";
        QTest::newRow("two lines between tabs") << QByteArray("n\tx\ty\nA\t1\t2\n\"B\nb\"\t3\t5\nC\t8\t1\n") << "B\nb";
        QTest::newRow("mixed line ends") << QByteArray("n,x,y\nA,1,2\rB,3,5\r\nC,8,1\n") << "B";
    }
    void readsAwkwardCells() {
        QFETCH(QByteArray, text);
        const Table table = tableFrom(text);
        QCOMPARE(valuesOf(table), (Values{1, 2, 3, 5, 8, 1}));
        QTEST(QString::fromStdString(table.cells->row(1).cells[0]), "cell");
    }

    void findsBackslashesFarDown() {
        const Table table = tableFrom(longTable(20'000) + "7,\"3\\\", steel\",7");
        QCOMPARE(joined(table.cells->row(20'000).cells), "7|3\", steel|7");
    }

    void pointsOutACellThatHoldsRows() {
        const QByteArray text = "n,x,y\n\"A,1,2\nB,3,5\n12\",8,1\nD,2,2\n";
        QCOMPARE(tableFrom(text).source.rows, 2U);
        LLOYD_VERIFY_CONTAINS(joined(tableFrom(text).notes), "--quotes none");
        QCOMPARE(tableFrom(text, {.quoting = Quoting::None}).source.rows, 4U);
    }

    void readsHeaders_data() {
        QTest::addColumn<QByteArray>("header");
        QTest::addColumn<QString>("names");
        QTest::addColumn<int>("rows");
        const auto row = [](const char* name, const QByteArray& header, const char* names, int rows = 3) {
            QTest::newRow(name) << header << names << rows;
        };
        row("units", "n,x,y\n,cm,cm\n", "x|y");
        row("types", "n,x,y\nstring,float,float\n", "x|y");
        row("questions", "n,x,y\nWho?,\"First, how long?\",How wide?\n{0},{1},{2}\n", "x|y");
        row("a ticker", "Price,Close,High\nTicker,AAA,AAA\nDate,,\n", "Close|High");
        row("years", ",sales,sales\nyear,2019,2020\nunit,,\n", "sales 2019|sales 2020");
        row("merged cells", "n,sales,\n,2019,2020\n", "sales 2019|sales 2020");
        row("groups", "n,size,size\nwho,x,y\n", "size x|size y");
        row("a title with commas", "Birds, north, spring\nn,x,y\n", "x|y");
        row("a row of words", "n,x,y\nZ,ND,ND\n", "x|y", 4);
        row("a row of gaps", "n,x,y\nZ,,\n", "x|y", 4);
        row("ARFF", "% a\n@RELATION r\n@attribute n {A,B,C}\n@attribute 'x 1' real\n@attribute y real\n\n@data\n",
            "x 1|y");
    }
    void readsHeaders() {
        QFETCH(QByteArray, header);
        const Table table = tableFrom(header + "A,1,2\nB,3,5\nC,8,1\n");
        QTEST(joined(table.source.columnNames), "names");
        QTEST(static_cast<int>(table.rowMap.inputRows()), "rows");
        QCOMPARE(valuesOf(table), (Values{1, 2, 3, 5, 8, 1}));
    }

    void takesTheHeaderLinesThatAreGiven() {
        QCOMPARE(tableFrom("x,y\ncm,kg\n1,2\n", {.subheaders = 0}).rowMap.inputRows(), 2U);
        QCOMPARE(valuesOf(tableFrom("x,y\n7,7\n1,2\n", {.subheaders = 1})), (Values{1, 2}));
    }

    void readsWavelengthsAsNames() {
        const Table table = tableFrom("400.1,402.5,405.3,407.5,410.2\n1,3,2,5,4\n2,1,1,4,9\n3,2,7,2,5\n");
        QCOMPARE(table.source.rows, 3U);
        QCOMPARE(table.columns[0].name, "400.1");
    }

    void readsCurrenciesButNotNames() {
        const Table table = tableFrom("id;size;a;b\nR1;10K;1 401,50 Ft;Rp8.636,00\nR2;20K;2,00 Ft;-Rp3,25\n");
        QCOMPARE(valuesOf(table), (Values{1401.5, 8636, 2, -3.25}));
    }

    void findsTotals_data() {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<Indices>("sums");
        const auto row = [](const char* name, const QByteArray& rows, const Indices& sums) {
            QTest::newRow(name) << rows << sums;
        };
        const QByteArray east = "a,14.01,21.08\nb,14.49,19.26\nc,13.96,16.91\n", eastSum = "東,42.46,57.25\n";
        const QByteArray west = "d,21.93,51.2\ne,14.21,19.17\n", westSum = "西,36.14,70.37\n";
        const QByteArray all = "計,78.6,127.62\n";
        row("last", east + west + all, {5});
        row("first", all + east + west, {0});
        row("in the middle", east + all + west, {3});
        row("below their groups", east + eastSum + west + westSum + all, {3, 6, 7});
        row("above their groups", all + eastSum + east + westSum + west, {0, 1, 5});
        row("above all and below groups", all + east + eastSum + west + westSum, {0, 4, 7});
        row("a group of one", east + eastSum + "f,1.5,2\n南,1.5,2\n" + west + westSum, {3, 5, 8});
        row("rounded", east + west + "計,78.61,127.61\n", {5});
        row("a mean beside a sum", east + west + ",78.6,25.52\n", {5});
        row("gaps", east + "f,,1\n" + west + "計,78.6,128.62\n", {6});
        row("of a shortened list", east + "Total,978.6,1127.62\n", {3});
        row("small numbers with a label", "a,1,2\nb,2,2\nTotal,3,4\n", {2});
        row("small numbers with none", "a,1,2\nb,2,2\nc,3,4\n", {});
        row("a name", east + west + "Total,15,20\n", {});
        row("even steps", "a,0.1234567,0.0123\nb,0.2469134,0.0246\nc,0.3703701,0.0369\nd,0.4938268,0.0491\n", {});
        QByteArray doubling;
        for (int i = 0; i < 24; ++i) doubling += "a," + QByteArray::number(1 << i) + ",\n";
        row("doubling", doubling, {});
    }
    void findsTotals() {
        QFETCH(QByteArray, rows);
        QFETCH(Indices, sums);
        const auto count = static_cast<std::size_t>(rows.count('\n'));
        const Table table = tableFrom("n,x,y\n" + rows);
        QCOMPARE(table.dialect.sums, sums);
        QCOMPARE(table.rowMap.inputRows(), count - sums.size());
        QCOMPARE(joined(table.notes).contains("--keep-totals"), !sums.empty());
        QCOMPARE(tableFrom("n,x,y\n" + rows, {.keepsTotals = true}).rowMap.inputRows(), count);
        QCOMPARE(valuesOf(tableFrom("n,x,y\n" + rows, {.reading = table.reading()})), valuesOf(table));
    }

    void findsSubtotalsAcrossBlocks() {
        QByteArray text = "x,y\n";
        for (int group = 0; group < 3; ++group)
            text += QByteArray("1.25,2\n3,4.5\n").repeated(20'000) + "85000,130000\n";
        const Table table = tableFrom(text);
        QCOMPARE(table.dialect.sums, (Indices{40'000, 80'001, 120'002}));
        QCOMPARE(joined(table.cells->row(40'000).cells), "1.25|2");
    }

    void takesNoRatingsForTotals() {
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): every run reads the same tables.
        for (int attempt = 0; attempt < 200; ++attempt) {
            QByteArray text = "x,y\n";
            for (int cell = 0; cell < 2 * (4 + attempt % 20); ++cell)
                text += QByteArray::number(static_cast<int>(random() % 6)) + (cell % 2 == 0 ? ',' : '\n');
            QVERIFY2(tableFrom(text).dialect.sums.empty(), text);
        }
    }
};

LLOYD_SUITE(TableStructureTest)

} // namespace lloyd::test

// NOLINTEND(modernize-raw-string-literal)

#include "table_structure_test.moc"
