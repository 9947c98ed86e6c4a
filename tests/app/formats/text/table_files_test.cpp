#include "app/formats/start_reader.h"
#include "app/formats/text/file_bytes.h"
#include "app/tables/table_writer.h"
#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "tests/app/scratch_folder.h"
#include "tests/app/tables/table_samples.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

namespace lloyd::test {

/// Refusals, previews, and tables as files.
class TableFilesTest : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    Pacer m_pacer;

private Q_SLOTS:
    void refuses_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& bytes, const char* cause) {
            QTest::newRow(name) << bytes << cause;
        };
        row("empty", "", "no rows");
        row("header alone", "x,y\n", "no rows");
        row("no numbers", "a,b\nc,d\n", "no column of numbers");
        row("unusual delimiter", "a~b\n1~2\n3~4\n", "give --delimiter");
        row("no whole row", "x,y\n1,NA\nNA,2\n", "no row has a number in every column");
        row("decimal commas between commas", "x,y\n1,5,2,5\n", "decimal commas");
        row("too many columns", QByteArray("1,").repeated(maxColumns) + "1\n",
            "16,385 columns to cluster, and the limit is 16,384");
        row("far too many columns", QByteArray("1,").repeated(100'000), "the limit is 16,384");
        row("binary", QByteArray(100, '\0'), "binary data");
        row("archive cut short", "PK\x03\x04", "cut short");
        row("xls", "\xd0\xcf\x11\xe0", "Save the sheet as .xlsx or CSV");
        row("web page named xls", "\xef\xbb\xbf\n<HTML><table>", "save it as CSV");
        row("array cut short", npy<double>({"<f8", {2, 2}}, {1, 2, 3}), "cut short");
        row("array of enormous claims", npy<double>({"<f8", {std::size_t{1} << 62, 4}}, {1}), "cut short");
        row("array header cut short", npy<double>({"<f8", {1}}, {1}).left(20), "header is damaged");
        row("array of no rows", npy<double>({"<f8", {0, 2}}, {}), "no rows");
        row("array of no dimensions", npy<double>({"<f8", {}}, {1}), "0 dimensions");
        row("complex array", npy<double>({"<c8", {1}}, {1}), "\"<c8\"");
    }
    void refuses() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { tableFrom(bytes); }), cause);
    }

    void refusesABadChoiceOfColumns_data() {
        QTest::addColumn<QString>("second");
        QTest::addColumn<QString>("cause");
        QTest::newRow("unknown") << "z" << "no column \"z\". It has 3 columns, numbered from 1: a, b, c";
        QTest::newRow("zero") << "0" << "no column \"0\"";
        QTest::newRow("past the end") << "4" << "no column \"4\"";
        QTest::newRow("repeated") << "1" << "column 1 (\"a\") is chosen twice";
    }
    void refusesABadChoiceOfColumns() {
        QFETCH(QString, second);
        QFETCH(QString, cause);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { tableFrom("a,b,c\n1,2,x\n", {{"a", second.toStdString()}}); }), cause);
    }

    void readsAsManyColumnsAsTheLimitBesideText() {
        QCOMPARE(tableFrom((QByteArray("1.5,").repeated(maxColumns) + "a\n").repeated(3)).source.columns, maxColumns);
    }

    void refusesWhatWouldNotFitInMemoryBeforeReadingIt() {
        // Nearly all of the file is a hole, which takes no room on disk.
        QFile file(m_folder.add("vast", QByteArray("1,2\n").repeated(2'000'000)));
        if (!file.resize(qint64{4} << 40)) QSKIP("The file system has no room for a sparse file.");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { readTable(file.fileName(), {}, m_pacer); }), "not enough memory");
        QCOMPARE(previewTable(file.fileName(), {}, m_pacer).rows.size(), TablePreview::mostRows);
    }

    void reportsRisingProgress() {
        Values fractions;
        Pacer pacer([&](const Progress& progress) {
            fractions.push_back(progress.fraction);
            return true;
        });
        readTable(m_folder.add("long", longTable(300'000)), {}, pacer);
        QVERIFY(fractions.size() > 4 && std::ranges::is_sorted(fractions));
        QCOMPARE(fractions.back(), 1.0);
    }

    void canBeCancelled() {
        Pacer pacer([](const Progress& progress) { return progress.fraction < 0.5; });
        QVERIFY_THROWS_EXCEPTION(Cancelled, readTable(m_folder.add("cancelled", "1,2\n"), {}, pacer));
    }

    void previewCanBeCancelled() {
        Pacer pacer([](const Progress&) { return false; });
        QVERIFY_THROWS_EXCEPTION(Cancelled, previewTable(m_folder.add("cancelled", "1,2\n"), {}, pacer));
    }

    void countsLinesToAFaultFarDown() {
        const QByteArray rows = QByteArray("1.25,2.5\r\n").repeated(1'000'000);
        const Table table = readTable(m_folder.add("far", rows + "1.25,oops\r\n1,2\r\n"), {}, m_pacer);
        LLOYD_VERIFY_CONTAINS(joined(table.notes), "(line 1000001)");
    }

    /// A file is read in parts, on several threads, and may meanwhile be written by another program.
    void readsAFileThatChangesItsLength() {
        const QByteArray rows = QByteArray("1.25,2.5\n").repeated(1'000'000);
        const auto readWhile = [&](const std::function<void(QFile&)>& change) {
            QFile file(m_folder.add("moving", rows));
            file.open(QIODevice::ReadOnly);
            FileBytes bytes(file);
            bool changed = false;
            Pacer pacer([&](const Progress&) {
                if (QFile other(file.fileName()); !std::exchange(changed, true) && other.open(QIODevice::Append))
                    change(other);
                return true;
            });
            const ThreadLimit limit(1);
            bytes.readRest(pacer);
            return QByteArrayView(bytes.bytes()).toByteArray();
        };
        QVERIFY(readWhile([](QFile& file) { file.write("3,4\n"); }) == rows + "3,4\n");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { readWhile([](QFile& file) { file.resize(100); }); }), "cut short");
    }

    void outlivesItsFile() {
        for (const QByteArray& bytes : {QByteArray("x,y\n7,8\n"), npy<double>({"<f8", {1, 2}}, {7, 8})}) {
            const Table table = readTable(m_folder.add("changing", bytes), {}, m_pacer);
            m_folder.add("changing", "");
            QCOMPARE(joined(table.cells->row(0).cells), "7|8");
            QCOMPARE(valuesOf(table), (Values{7, 8}));
        }
    }

    void previewsText() {
        const QString path =
            m_folder.add("preview", "Birds\n;who;when;bill;mass\n1;A;3 Feb 2024;1,5;3000\n2;B;;2,5;4000\n");
        const TablePreview preview = previewTable(path, {}, m_pacer);
        QVERIFY(
            (preview.dialect == Dialect{';', ',', "utf-8", false, "\n", true, 1, 0, false, 0, Quoting::Double, false}));
        using enum ColumnKind;
        QVERIFY(
            std::ranges::equal(preview.columns, std::vector{RowNumber, Text, Date, Number, Number}, {}, &Column::kind));
        QCOMPARE(preview.used, (std::vector<std::size_t>{3, 4}));
        QCOMPARE(joined(preview.rows.at(1)), "2|B||2,5|4000");
        QCOMPARE(preview.preparation.unit, Preparation::Unit::ZScores);
        QCOMPARE(preview.histograms.at(0), (std::vector<std::size_t>{1, 1}));
    }

    void aPreviewSaysWhenItsCountsAreOfTheFirstRowsOnly_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<bool>("partial");
        const QByteArray start = "x,y\n1,NA\n";
        QTest::newRow("all read") << start + QByteArray("1,2\n").repeated(500) + "\n\n" << false;
        QTest::newRow("many rows") << start + QByteArray("1,2\n").repeated(1'200'000) << true;
        QTest::newRow("few, long rows") << start + ("1," + QByteArray(30'000, ' ') + "2\n").repeated(200) << true;
    }
    void aPreviewSaysWhenItsCountsAreOfTheFirstRowsOnly() {
        QFETCH(QByteArray, bytes);
        QFETCH(bool, partial);
        const TablePreview preview = previewTable(m_folder.add("gaps", bytes), {}, m_pacer);
        QCOMPARE(preview.whole, !partial);
        LLOYD_VERIFY_CONTAINS(joined(preview.notes), "Filled 1 gap");
    }

    void previewsAWrongChoiceWithItsProblem() {
        const TablePreview preview = previewTable(m_folder.add("wrong", "x;y\n1;2\n"), {.delimiter = '|'}, m_pacer);
        LLOYD_VERIFY_CONTAINS(QString::fromStdString(preview.problem), "no column of numbers");
        QCOMPARE(joined(preview.rows.at(0)), "1;2");
    }

    void previewsALargeArrayInFortranOrder() {
        constexpr qsizetype rows = 3'000'000;
        const QByteArray bytes = npy<char>({"|i1", {rows, 2}, true}, {}) + QByteArray(rows, 1) + QByteArray(rows, 2);
        QCOMPARE(joined(previewTable(m_folder.add("array", bytes), {}, m_pacer).rows.at(0)), "1|2");
    }

    void matchesAStartsColumnsByName() {
        const QString path = m_folder.add("start", "y,size,x\n1,50,2\n3,60,4\n");
        QCOMPARE(readStart(path, 2, {"x", "y"}, m_pacer).centroids, (Values{2, 1, 4, 3}));
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { readStart(path, 2, {"a", "b"}, m_pacer); }),
                              "3 columns, but the data has 2");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { readStart(path, 3, {"x", "y"}, m_pacer); }), "2 centroids, but k is 3");
    }

    void saysWhenAStartIsMatchedByPosition() {
        const Start start = readStart(m_folder.add("start", "a,b\n1,2\n"), 1, {"x", "y"}, m_pacer);
        QCOMPARE(start.centroids, (Values{1, 2}));
        LLOYD_VERIFY_CONTAINS(joined(start.notes), "(a, b) are not named as the data's (x, y)");
    }

    void refusesAStartWithAMissingValue() {
        const QString path = m_folder.add("start", "1,2\n3,NA\n5,6\n");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { readStart(path, 3, {"x", "y"}, m_pacer); }), "row 2 lacks a number");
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
        OutputFile file(m_folder.filePath(name), m_pacer);
        writeTable(file, tableFormatOf(name), source, NumberType::Float64, m_pacer);
        file.commit();

        const Table table = readTable(m_folder.filePath(name), {.treatment = Treatment::AsIs}, m_pacer);
        QVERIFY(valuesOf(table) == values);
        if (!name.endsWith(".npy")) QCOMPARE(table.source.columnNames, source.columnNames);
    }
};

LLOYD_SUITE(TableFilesTest)

} // namespace lloyd::test

#include "table_files_test.moc"
