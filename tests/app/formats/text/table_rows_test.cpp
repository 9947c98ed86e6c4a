#include "tests/app/tables/table_samples.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QFloat16>

namespace lloyd::test {

using Indices = std::vector<std::size_t>;

/// Which rows and columns are clustered, and what is kept of the rest.
class TableRowsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void leavesOutAFaultyRow_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<int>("faulty");
        QTest::addColumn<QString>("note");
        const auto row = [](const char* name, const QByteArray& bytes, int faulty, const char* note) {
            QTest::newRow(name) << bytes << faulty << note;
        };
        for (const char* cell : {"", "NA", "NaN", "null", "#N/A", "#DIV/0!", "-inf", "1e999", "-"})
            row(cell[0] ? cell : "empty", "x,y\n1,2\n9," + QByteArray(cell) + "\n3,4\n", 1,
                R"(Left out row 2 for gaps in "y".)");
        row("word", "x,y\r\n1,2\r\n\r\n9,ten\r\n3,4\r\n", 1,
            R"(Row 2 (line 4), column 2 ("y"): "ten" is not a number)");
        row("word in the first row", "9,ten\n1,2\n3,4\n", 0, "Row 1 (line 1), column 2: \"ten\"");
        row("NaN in the first row", "nan,nan\n1,2\n3,4\n", 0, "Left out row 1");
        row("other decimal mark", "1,0;2,0\n9.5;9\n3,0;4\n", 1, "\"9.5\" is not a number with a decimal comma");
        row("mistyped first cell of one column", "9.O\n1\n2\n3\n4\n", 0, "Row 1 (line 1), column 1: \"9.O\"");
        row("missing from one column", "x\n1\n2\n\"\"\n3\n4\n", 2, "Left out row 3");
        row("short row", "x,y\n1,2\n9\n3,4\n", 1, "has 1 cell for 2 columns");
        row("short row between spaces", "1 2 a\n9 9\n3 4 b\n", 1, "wrong number of cells");
        row("long row", "x,y\n1,2\n3,4\n9,9,9\n", 2, "Row 3 (line 4) has 3 cells");
        row("open quotation", "x,y\n1,2\n9,\"9\n3,4\n", 1, "Row 2 (line 3)");
        row("array", npy<double>({"<f8", {3, 2}}, {1, 2, 9, qQNaN(), 3, 4}), 1, "row 2 for gaps in column 2.");
    }
    void leavesOutAFaultyRow() {
        QFETCH(QByteArray, bytes);
        QFETCH(int, faulty);
        QFETCH(QString, note);
        const Table table = tableFrom(bytes);
        QCOMPARE(valuesOf(table), (Values{1, 2, 3, 4}));
        QCOMPARE(table.rowMap.leftOut(), Indices{static_cast<std::size_t>(faulty)});
        LLOYD_VERIFY_CONTAINS(joined(table.notes), note);
    }

    void mapsRowsBothWays() {
        const RowMap map(7, {0, 2, 3, 6});
        QCOMPARE((Indices{map.inputRow(0), map.inputRow(1), map.inputRow(2)}), (Indices{1, 4, 5}));
        QCOMPARE(map.clusteredRow(4), std::optional<std::size_t>(1));
        QVERIFY(!map.clusteredRow(3));
    }

    void readsOneColumnUnderItsName_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"body mass", "mass, kg", "x1", "PM2.5"}) QTest::newRow(name) << name;
    }
    void readsOneColumnUnderItsName() {
        QFETCH(QString, name);
        const Table table = tableFrom(name.toUtf8() + "\n1\n2\n");
        QCOMPARE(valuesOf(table), (Values{1, 2}));
        QCOMPARE(joined(table.source.columnNames), name);
    }

    void keepsRowsInOrderAcrossBlocks_data() {
        QTest::addColumn<QByteArray>("remark");
        QTest::addColumn<QByteArray>("lastRemark");
        QTest::newRow("line breaks in cells") << QByteArray("\"one\n2,3,4\"") << QByteArray("one\n2,3,4");
        QTest::newRow("odd quotation marks")
            << QByteArray("\"a\\\"b\n2,3,4\n5,6,7\"") << QByteArray("a\"b\n2,3,4\n5,6,7");
    }
    void keepsRowsInOrderAcrossBlocks() {
        QFETCH(QByteArray, remark);
        QFETCH(QByteArray, lastRemark);
        constexpr int rows = 50'000;
        Values expected;
        for (int i = 0; i < rows; ++i) expected.insert(expected.end(), {1.0 * i, -1.0 * i});
        const Table table = tableFrom(longTable(rows, remark));
        QVERIFY(valuesOf(table) == expected);
        QCOMPARE(joined(table.cells->row(rows - 1).cells), "49999|" + lastRemark + "|-49999");
    }

    void reportsAWordFarDown() {
        const Table table = tableFrom(longTable(30'000) + "oops,,1\n");
        LLOYD_VERIFY_CONTAINS(joined(table.notes), "Row 30,001 (line 60002), column 1 (\"a\"): \"oops\"");
    }

    void findsADecimalCommaFarDown() {
        const auto lastX = [](const QByteArray& row, const QByteArray& last) {
            return valuesOf(tableFrom(row.repeated(50'000) + last)).at(100'000);
        };
        QCOMPARE(lastX("1;2\n", "1,250;2,5\n"), 1.25);
        QCOMPARE(lastX("1,2\n", "\"1,250\",\"2,5\"\n"), 1.25);
    }

    void findsAColumnThatStartsFarDown() {
        const Table table = tableFrom(longTable(5000, "NA") + "1,2,3\n");
        QCOMPARE(table.columns[1].kind, ColumnKind::Number);
        QCOMPARE(table.preparation.roles[1].reason, "mostly empty");
    }

    void saysWhenAColumnOfTextHasNumbers() {
        LLOYD_VERIFY_CONTAINS(joined(tableFrom("x,w\n1,a\n2,b\n3,7\n").notes), "\"w\" (more words than numbers)");
        LLOYD_VERIFY_CONTAINS(joined(tableFrom(longTable(5000, "a") + "1,2,3\n").notes), "number in row 5,001");
    }

    void warnsOfTotalsWithNoLabel() {
        LLOYD_VERIFY_CONTAINS(joined(tableFrom("x,y\n1,2\n3,4\n5,7\n9,13\n").notes), "do not prove it a total");
    }

    void choosesColumnsByNameAndNumber() {
        QCOMPARE(valuesOf(tableFrom("a,b,c\n1,?,3\n4,5,6\n", {{"c", "1"}})), (Values{3, 1, 6, 4}));
        QCOMPARE(valuesOf(tableFrom(npy<double>({"<f8", {2, 3}}, {1, qQNaN(), 3, 4, 5, 6}), {{"3", "1"}})),
                 (Values{3, 1, 6, 4}));
    }

    void keepsWhatTheUserWrote() {
        const Table table = tableFrom("Title\n\nwho;x;\n \"A \"\"B\"\";\" ; 1,5;\nC\nD;2;\nTotal;3,5;\n;;\n");
        QCOMPARE(table.cells->above.size(), 2U);
        QCOMPARE(joined(table.cells->header.value_or(TableRow()).written), "who|x");
        QCOMPARE(joined(table.cells->row(0).cells), "A \"B\";|1,5");
        QCOMPARE(joined(table.cells->row(0).written), " \"A \"\"B\"\";\" | 1,5");
        QCOMPARE(joined(table.cells->row(1).cells), "C|");
        QCOMPARE(joined(table.cells->row(2).following.at(0).written), "Total|3,5|");
    }

    void givesAColumnAsCategories() {
        const Table table = tableFrom("x,kind\n1,b\nNA,c\n2,a\n3,\n4,b\n");
        Pacer pacer;
        const Categories categories = categoriesOf(table, 1, 3, pacer).value_or(Categories());
        QCOMPARE(joined(categories.names), "b|a|");
        QCOMPARE(categories.codes, (std::vector<std::uint32_t>{0, 1, 2, 0}));
        QVERIFY(!categoriesOf(table, 1, 2, pacer));
    }

    void standardizes_data() {
        QTest::addColumn<QByteArray>("scale");
        for (const char* scale : {"", "e300", "e-300"}) QTest::addRow("1%s", scale) << QByteArray(scale);
    }
    void standardizes() {
        QFETCH(QByteArray, scale);
        const QByteArray text = QByteArray("1" + scale + ",0.1\n").repeated(50'000) + "NA,7\n" +
                                QByteArray("5" + scale + ",0.1\n").repeated(50'000);
        const Table table = tableFrom(text, {.standardize = true});
        const Values values = valuesOf(table);
        QCOMPARE(values.front(), -1.0);
        QCOMPARE(values[values.size() - 2], 1.0);
        QVERIFY(values.back() == 0);
        QVERIFY(table.preparation.scaling.original(1, 0) == 0.1);
        QCOMPARE(table.preparation.scaling.original(0, 1) / ("5" + scale).toDouble(), 1.0);
    }

    void readsArrays_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("float64") << npy<double>({"<f8", {2, 2}}, {1, 2, 3, 100});
        QTest::newRow("big-endian float32") << npy<float>({">f4", {2, 2}}, {1, 2, 3, 100});
        QTest::newRow("float16") << npy<qfloat16>({"<f2", {2, 2}},
                                                  {qfloat16(1.F), qfloat16(2.F), qfloat16(3.F), qfloat16(100.F)});
        QTest::newRow("long double") << npy<long double>({"<f16", {2, 2}}, {1, 2, 3, 100});
        QTest::newRow("Fortran order") << npy<qint64>({"<i8", {2, 2}, true}, {1, 3, 2, 100});
        QTest::newRow("big-endian int16") << npy<qint16>({">i2", {2, 2}}, {1, 2, 3, 100});
        QTest::newRow("one dimension of bytes") << npy<quint8>({"|u1", {4}}, {1, 2, 3, 100});
    }
    void readsArrays() {
        QFETCH(QByteArray, bytes);
        const Table table = tableFrom(bytes);
        QCOMPARE(valuesOf(table), (Values{1, 2, 3, 100}));
        QCOMPARE(table.cells->row(table.source.rows - 1).cells.back(), "100");
    }

    void spellsAnArraysValuesInTheirOwnType() {
        QCOMPARE(joined(tableFrom(npy<float>({"<f4", {1, 1}}, {0.1F})).cells->row(0).cells), "0.1");
        QCOMPARE(joined(tableFrom(npy<qint64>({"<i8", {1}}, {9007199254740993})).cells->row(0).cells),
                 "9007199254740993");
        QCOMPARE(joined(tableFrom(npy<bool>({"|b1", {1, 2}}, {true, false})).cells->row(0).cells), "1|0");
    }
};

LLOYD_SUITE(TableRowsTest)

} // namespace lloyd::test

#include "table_rows_test.moc"
