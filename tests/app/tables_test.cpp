#include "app/tables/npy_header.h"
#include "app/tables/start_reader.h"
#include "app/tables/table_reader.h"
#include "app/tables/table_writer.h"
#include "tests/app/scratch_folder.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QFloat16>

#include <algorithm>

namespace lloyd::test {
namespace {

using Values = std::vector<double>;

Values valuesOf(const Table& table) {
    Values values(table.source.rows * table.source.columns);
    // In two parts, so that one read starts in the middle.
    const std::size_t half = table.source.rows / 2;
    table.source.read(0, half, values.data());
    table.source.read(half, table.source.rows - half, values.data() + half * table.source.columns);
    return values;
}

template <typename T>
QByteArray npy(const NpyHeader& header, std::initializer_list<T> values) {
    QByteArray bytes = QByteArray::fromStdString(encodeNpyHeader(header));
    for (const T& value : values) {
        QByteArray one(reinterpret_cast<const char*>(&value), sizeof value);
        if (header.type.starts_with('>')) std::ranges::reverse(one);
        bytes += one;
    }
    return bytes;
}

/// Rows of `index,"two lines",-index`, enough for many blocks.
QByteArray longTable(int rows) {
    QByteArray text = "a,remark,b\n";
    for (int i = 0; i < rows; ++i) text += QByteArray::number(i) + ",\"one\n2,3\"," + QByteArray::number(-i) + '\n';
    return text;
}

} // namespace

class TablesTest : public QObject {
    Q_OBJECT

    Table read(const QByteArray& bytes, const TableOptions& options = {}) {
        return readTable(m_folder.add("table" + QString::number(m_files++), bytes), options, m_pacer);
    }

    ScratchFolder m_folder;
    int m_files = 0;
    Pacer m_pacer;

private Q_SLOTS:
    void readsText_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("names");
        QTest::addColumn<int>("notes");
        QTest::newRow("commas") << "1.5,2\n-3,40\n" << "1, 2" << 0;
        QTest::newRow("no last line end") << "x,y\n1.5,2\n-3,40" << "x, y" << 0;
        QTest::newRow("semicolons") << "x;y\n1.5;2\n-3;40\n" << "x, y" << 0;
        QTest::newRow("tabs") << "the x\tthe y\n1.5\t2\n-3\t40\n" << "the x, the y" << 0;
        QTest::newRow("empty cells after the data") << "x,y\n1.5,2\n\n-3,40\n,\n,\n" << "x, y" << 0;
        QTest::newRow("pipes") << "x|y\n1.5|2\n-3|40\n" << "x, y" << 0;
        QTest::newRow("aligned with spaces") << "    x   y\n  1.5   2 \n -3    40\n" << "x, y" << 0;
        QTest::newRow("padded") << "x , y\n1.5,\t2\n -3 ,\t40 \n" << "x, y" << 0;
        QTest::newRow("CRLF") << "x,y\r\n1.5,2\r\n-3,40\r\n" << "x, y" << 0;
        QTest::newRow("CR") << "x,y\r1.5,2\r-3,40\r" << "x, y" << 0;
        QTest::newRow("blank rows") << "\nx,y\n\n1.5,2\n,\n  \n-3,40\n\n" << "x, y" << 1;
        QTest::newRow("quoted") << "\"x;\"\"\",\"y,\nz\"\n\"1.5\",\"2\"\n-3,40\n" << "x;\", y,\nz" << 0;
        QTest::newRow("signs and exponents") << "+.15e1,2.\n-3E0,4e+1\n" << "1, 2" << 0;
        QTest::newRow("decimal commas") << "1,5;2\n-3;40,000\n" << "1, 2" << 0;
        QTest::newRow("point of either kind") << "1.500;2\n-3;40\n" << "1, 2" << 1;
        QTest::newRow("quoted decimal commas") << "x,y\n\"1,5\",2\n-3,40\n" << "x, y" << 0;
        QTest::newRow("delimiter ends rows") << "x,y\n1.5,2,\n-3,40,\n" << "x, y" << 0;
        QTest::newRow("title") << "Survey 2024\n\nx,y\n1.5,2\n-3,40\n" << "x, y" << 1;
        QTest::newRow("comments") << "# made by hand\n# x y\n1.5 2\n-3 40\n" << "1, 2" << 1;
        QTest::newRow("text and dates") << "x,who,when,y\n1.5,\"A, B\",1.2.2024,2\n-3,C,2024-02-03,40\n" << "x, y" << 1;
        QTest::newRow("row numbers") << ",x,y\n0,1.5,2\n1,-3,40\n" << "x, y" << 1;
        QTest::newRow("counting header") << "0,1\n1.5,2.0\n-3.0,40.0\n" << "0, 1" << 1;
        QTest::newRow("counting header and index") << ",0,1\n0,1.5,2\n1,-3,40\n" << "0, 1" << 2;
    }
    void readsText() {
        QFETCH(QString, text);
        QFETCH(QString, names);
        QFETCH(int, notes);
        const Table table = read(text.toUtf8());
        QCOMPARE(valuesOf(table), (Values{1.5, 2, -3, 40}));
        QCOMPARE(QString::fromStdString(table.source.columnNames[0] + ", " + table.source.columnNames[1]), names);
        QCOMPARE(static_cast<int>(table.notes.size()), notes);
    }

    void skipsAByteOrderMark() {
        QCOMPARE(valuesOf(read(QByteArray("\xef\xbb\xbf") + "1,2\n3,4\n")), (Values{1, 2, 3, 4}));
    }

    void readsOneColumnUnderANameWithASpace() {
        const Table table = read("body mass\n1\n2\n");
        QCOMPARE(valuesOf(table), (Values{1, 2}));
        QCOMPARE(table.source.columnNames[0], "body mass");
    }

    void keepsAFirstRowThatHappensToCount() { QCOMPARE(valuesOf(read("0,1\n2,3\n")), (Values{0, 1, 2, 3})); }

    void keepsRowsInOrderAcrossBlocks() {
        constexpr int rows = 50'000;
        Values expected;
        for (int i = 0; i < rows; ++i) expected.insert(expected.end(), {1.0 * i, -1.0 * i});
        QVERIFY(valuesOf(read(longTable(rows))) == expected);
    }

    void choosesColumnsByNameAndNumber() {
        QCOMPARE(valuesOf(read("a,b,c\n1,?,3\n4,5,6\n", {{"c", "1"}})), (Values{3, 1, 6, 4}));
        QCOMPARE(valuesOf(read(npy<double>({"<f8", {2, 3}}, {1, 2, 3, 4, 5, 6}), {{"3", "1"}})), (Values{3, 1, 6, 4}));
    }

    void refusesABadChoiceOfColumns_data() {
        QTest::addColumn<QString>("second");
        QTest::addColumn<QString>("cause");
        QTest::newRow("unknown") << "z" << "no column \"z\". It has 3 columns, numbered from 1: a, b, b";
        QTest::newRow("zero") << "0" << "no column \"0\"";
        QTest::newRow("past the end") << "4" << "no column \"4\"";
        QTest::newRow("ambiguous") << "b" << "more than one column is named \"b\"";
        QTest::newRow("repeated") << "1" << "column 1 (\"a\") is chosen twice";
    }
    void refusesABadChoiceOfColumns() {
        QFETCH(QString, second);
        QFETCH(QString, cause);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { read("a,b,b\n1,2,3\n", {{"a", second.toStdString()}}); }), cause);
    }

    void readsArrays_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("float64") << npy<double>({"<f8", {2, 2}}, {1, 2, 3, 100});
        QTest::newRow("big-endian float32") << npy<float>({">f4", {2, 2}}, {1, 2, 3, 100});
        QTest::newRow("float16") << npy<qfloat16>({"<f2", {2, 2}},
                                                  {qfloat16(1.F), qfloat16(2.F), qfloat16(3.F), qfloat16(100.F)});
        QTest::newRow("Fortran order") << npy<qint64>({"<i8", {2, 2}, true}, {1, 3, 2, 100});
        QTest::newRow("big-endian int16") << npy<qint16>({">i2", {2, 2}}, {1, 2, 3, 100});
        QTest::newRow("one dimension of bytes") << npy<quint8>({"|u1", {4}}, {1, 2, 3, 100});
    }
    void readsArrays() {
        QFETCH(QByteArray, bytes);
        QCOMPARE(valuesOf(read(bytes)), (Values{1, 2, 3, 100}));
    }

    void refusesWhatIsUncertain_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& bytes, const char* cause) {
            QTest::newRow(name) << bytes << cause;
        };
        row("empty", "", "no rows");
        row("header alone", "x,y\n", "no rows");
        row("no numbers", "a,b\nc,d\n", "no column of numbers");
        row("word", "x,y\r\n1,2\r\n\r\n3,four\r\n", R"(line 4, column 2 ("y"): "four" is not a number)");
        row("word in the first row", "1,two\n3,4\n", "line 1, column 2: \"two\"");
        row("NaN in the first row", "nan,nan\n3,4\n", "line 1, column 1: \"nan\" is a missing");
        row("empty cell", "1,2\n3,\n", "line 2, column 2: the cell is empty");
        row("infinity", "1\n-inf\n", "line 2, column 1: \"-inf\"");
        row("overflow", "1\n1e999\n", "out of range");
        row("short row", "1,2\n3\n4,5\n", "line 2 has 1 cell, but other rows have 2");
        row("long row", "1,2\n3,4\n5,6,7\n", "line 3 has 3 cells");
        row("decimal commas between commas", "x,y\n1,5,2,5\n", "decimal commas");
        row("decimal commas between spaces", "1,5 2,5\n3,5 4,5\n", "line 1, column 2: \"5 2\"");
        row("comma of either kind", "x;y\n1,234;5\n2,345;6\n", R"(line 2, column 1 ("x"): the comma in "1,234")");
        row("both marks", "1,5;2,5\n1.234;3\n", "line 2, column 1: \"1.234\" has a point");
        row("currency", "x,y\n$5,1\n$6,2\n", "\"$5\" is not a plain number");
        row("open quotation", "x,y\n1,2\n3,\"4\n5,6\n", "line 3");
        row("first of two late faults", longTable(30'000) + "?,,1\n" + longTable(30'000), "line 60002, column 1");
        row("late number among text", longTable(2000) + "1,2,3\n", R"(column 2 ("remark"): "2" is a number)");
        row("UTF-16",
            QByteArray("\xff\xfe"
                       "1\0,\0",
                       6),
            "UTF-16");
        row("UTF-16 with no mark", QByteArray("1\0,\0", 4), "UTF-16");
        row("workbook", "PK\x03\x04", "Save the sheet as CSV");
        row("array cut short", npy<double>({"<f8", {2, 2}}, {1, 2, 3}), "cut short");
        row("array of enormous claims", npy<double>({"<f8", {std::size_t{1} << 62, 4}}, {1}), "cut short");
        row("array header cut short", npy<double>({"<f8", {1}}, {1}).left(20), "header is damaged");
        row("array of no rows", npy<double>({"<f8", {0, 2}}, {}), "no rows");
        row("array of three dimensions", npy<double>({"<f8", {1, 1, 1}}, {1}), "3 dimensions");
        row("complex array", npy<double>({"<c8", {1}}, {1}), "\"<c8\"");
    }
    void refusesWhatIsUncertain() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { read(bytes); }), cause);
    }

    void canBeCancelled() {
        Pacer pacer([](const Progress&) { return false; });
        QVERIFY_THROWS_EXCEPTION(Cancelled, readTable(m_folder.add("cancelled", "1,2\n"), {}, pacer));
    }

    void matchesAStartsColumnsByName() {
        const QString path = m_folder.add("start", "y,size,x\n1,50,2\n3,60,4\n");
        QCOMPARE(readStart(path, 2, {"x", "y"}, m_pacer).centroids, (Values{2, 1, 4, 3}));
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { readStart(path, 2, {"a", "b"}, m_pacer); }),
                              "3 columns, but the data has 2");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { readStart(path, 3, {"x", "y"}, m_pacer); }), "2 centroids, but k is 3");
    }

    void readsBackWhatWasWritten_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"out.csv", "out.tsv", "out.npy"}) QTest::newRow(name) << name;
    }
    void readsBackWhatWasWritten() {
        QFETCH(QString, name);
        Values values{0, 1, 0.1, 1.7e9 + 0.5, 5e-324, -1.7976931348623157e308};
        for (int i = 1; i <= 200'000; ++i) values.push_back(1.0 / i);
        RowSource source = rowsOf({std::span<const double>(values), 2});
        source.columnNames = {"mass, \"dry\"", "größe"};
        OutputFile file(m_folder.filePath(name));
        writeTable(file, tableFormatOf(name), source, NumberType::Float64, m_pacer);
        file.commit();

        const Table table = readTable(m_folder.filePath(name), {}, m_pacer);
        QVERIFY(valuesOf(table) == values);
        if (!name.endsWith(".npy")) QCOMPARE(table.source.columnNames, source.columnNames);
    }
};

LLOYD_SUITE(TablesTest)

} // namespace lloyd::test

#include "tables_test.moc"
