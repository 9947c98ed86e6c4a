#include "app/formats/start_reader.h"
#include "app/formats/table_reader.h"
#include "app/formats/text/table_export.h"
#include "app/tables/formula_guard.h"
#include "app/tables/npy_header.h"
#include "tests/app/scratch_folder.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QStringEncoder>

namespace lloyd::test {

class TableExportTest : public QObject {
    Q_OBJECT

    Table read(const QByteArray& bytes, const TableOptions& options = {}) {
        return readTable(m_folder.add("in.csv", bytes), options, m_pacer);
    }

    /// The clustered rows go to clusters 0, 1, 2, 0 and so on.
    QByteArray exported(const QByteArray& bytes) {
        const Table table = read(bytes, {.fillsGaps = false});
        Labels labels(table.source.rows, 3);
        for (std::size_t row = 0; row < labels.size(); ++row) labels.view().set(row, static_cast<int>(row % 3));
        OutputFile file(m_output, m_pacer);
        const Partition partition{std::move(labels), 3};
        m_notes.clear();
        for (const std::string& note : exportRows(file, {table, partition}, m_pacer)) m_notes += note.c_str();
        file.commit();
        return contentsOf(m_output);
    }

    ScratchFolder m_folder;
    QString m_output = m_folder.filePath("out.csv");
    QString m_notes;
    Pacer m_pacer;

private Q_SLOTS:
    void rowsKeepTheirDialect_data() {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QByteArray>("expected");
        const auto add = [](const char* name, const QByteArray& input, const QByteArray& expected) {
            QTest::newRow(name) << input << expected;
        };
        const auto wide = [](const QString& text) -> QByteArray {
            return QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text);
        };
        add("plain", "x,y\n1.50,-2\n3,4e0", "x,y,cluster\n1.50,-2,0\n3,4e0,1\n");
        add("no header", "1,2\n3,4\n", "1,2,0\n3,4,1\n");
        add("rows left out", "x,y\n1,NA\n3,4\n5\n7,8\n", "x,y,cluster\n1,NA,-1\n3,4,0\n5,,-1\n7,8,1\n");
        add("quotes", "n,x\n\"a, \"\"b\"\"\nc\", 1 \nd,\"2\"\n", "n,x,cluster\n\"a, \"\"b\"\"\nc\", 1 ,0\nd,\"2\",1\n");
        add("Windows-1252 and decimal commas", "Ort;x\r\nK\xf6ln;-1.234,5\r\nUlm;2,5\r\n",
            "Ort;x;cluster\r\nK\xf6ln;-1.234,5;0\r\nUlm;2,5;1\r\n");
        add("byte order mark", "\xef\xbb\xbfx|y\r1|2\r", "\xef\xbb\xbfx|y|cluster\r1|2|0\r");
        add("UTF-16", wide("größe\ty\r\n1\t2\r\n"), wide("größe\ty\tcluster\r\n1\t2\t0\r\n"));
        add("a title", "Survey\n\nx,y\n1,2\n3,4\n", "Survey\n\nx,y,cluster\n1,2,0\n3,4,1\n");
        add("backslashes in RFC 4180", "n,x\n\"a\\\"\", b\",1\n", "n,x,cluster\n\"a\\\"\", b\",1,0\n");
        add("apostrophes", "n,x\n'a, b',1\nc,2\n", "n,x,cluster\n\"a, b\",1,0\nc,2,1\n");
        add("lines that are no rows", "n,x\n,cm\nall,36.75\na,12.5\n# note\n,\nb,11\nc,13.25\n",
            "n,x,cluster\n,cm,\nall,36.75,\na,12.5,0\n# note\n,,\nb,11,1\nc,13.25,2\n");
        add("ARFF", "@relation r\n@attribute x real\n@attribute y real\n@data\n1,2\n", "x,y,cluster\n1,2,0\n");
        add("spaces", "x y\n1 2\n3 4\n", "x y cluster\n1 2 0\n3 4 1\n");
        add("array", QByteArray::fromStdString(encodeNpyHeader({"|i1", {2, 2}})) + "\x01\xff\x03\x04",
            "1,-1,0\n3,4,1\n");
    }
    void rowsKeepTheirDialect() {
        QFETCH(QByteArray, input);
        QTEST(exported(input), "expected");
        QCOMPARE(m_notes, "");
    }

    void strengthsFollowTheClusterInTheFilesDialect() {
        const Table table = read("x;Strength\ncm;kg\n1,5;2\n;\nNA;1\n3,5;4\n", {.fillsGaps = false});
        Partition partition{Labels(2, 2), 1, {"strength", Buffer<float>(2)}};
        for (const int row : {0, 1}) partition.labels.view().set(row, row);
        partition.strengths.values[0] = 2.0F / 3;
        partition.strengths.values[1] = 1e-9F;
        OutputFile file(m_output, m_pacer);
        exportRows(file, {table, partition}, m_pacer);
        file.commit();
        QCOMPARE(contentsOf(m_output),
                 "x;Strength;cluster;strength_2\ncm;kg;;\n1,5;2;0;0,666667\n;;;\nNA;1;-1;0\n3,5;4;-1;0\n");
    }

    void manyRowsStayInOrder() {
        QByteArray input = "x,y\n", expected = "x,y,cluster\n";
        for (int row = 0, clustered = 0; row < 150'000; ++row) {
            const QByteArray cells = QByteArray::number(row) + (row % 1000 == 7 ? ",NA" : row % 2 ? ",1" : ",5");
            input += cells + '\n';
            expected += cells + ',' + QByteArray::number(row % 1000 == 7 ? -1 : clustered++ % 3) + '\n';
        }
        QVERIFY(exported(input) == expected);
    }

    void aTakenNameIsNotUsedAgain() {
        QCOMPARE(exported("Cluster,cluster_2\n1,2\n"), "Cluster,cluster_2,cluster_3\n1,2,0\n");
        LLOYD_VERIFY_CONTAINS(m_notes, "\"cluster_3\"");
    }

    void formulasAreGuardedAndCounted() {
        QCOMPARE(exported("=name,x\n\"=SUM(1,2)\",-1\n@me,-2.5\nplain,3\n"),
                 "'=name,x,cluster\n\"'=SUM(1,2)\",-1,0\n'@me,-2.5,1\nplain,3,2\n");
        LLOYD_VERIFY_CONTAINS(m_notes, "3 cells");
    }

    void onlyFormulasAreGuarded_data() {
        QTest::addColumn<QByteArray>("written");
        QTest::addColumn<QByteArray>("expected");
        for (const char* kept : {"", "\"", "\"\"", "-", "-5", "+5", "-1e-3", "\"-1,234.5\"", "-1,5", "-12%", "-inf",
                                 "a=b", "'=1", R"("""=1""")"})
            QTest::addRow("keeps [%s]", kept) << QByteArray(kept) << QByteArray(kept);
        for (const char* formula : {"=1", "=", "@a", "+a", "-2+3", "-1-2", "-A1", "+1+cmd|' /C calc'!A0"})
            QTest::newRow(formula) << QByteArray(formula) << '\'' + QByteArray(formula);
        QTest::newRow("padded") << QByteArray("  =1") << QByteArray("  '=1");
        QTest::newRow("after a tab") << QByteArray("\"\t=1\"") << QByteArray("\"'\t=1\"");
        QTest::newRow("text after the quotes") << QByteArray("\"=1\"+2") << QByteArray("\"'=1\"+2");
        QTest::newRow("after empty quotes") << QByteArray("\"\"=1") << QByteArray("\"\"'=1");
    }
    void onlyFormulasAreGuarded() {
        QFETCH(QByteArray, written);
        QFETCH(QByteArray, expected);
        std::string cell = written.toStdString();
        QCOMPARE(guardFormula(cell), written != expected);
        QCOMPARE(QByteArray::fromStdString(cell), expected);
    }

    void centroidsReadBackByName_data() {
        QTest::addColumn<QByteArray>("header");
        QTest::addColumn<QByteArray>("written");
        QTest::newRow("words") << QByteArray("x,\"a, b\"") << QByteArray("x,\"a, b\"");
        QTest::newRow("formulas") << QByteArray("=x,-y") << QByteArray("'=x,'-y");
        QTest::newRow("years") << QByteArray("2024,2025") << QByteArray("2024,2025");
        QTest::newRow("a word and a year") << QByteArray("x,2025") << QByteArray("x,2025");
        QTest::newRow("a comment's mark") << QByteArray("\"#x\",y") << QByteArray("\"#x\",y");
    }
    void centroidsReadBackByName() {
        QFETCH(QByteArray, header);
        QFETCH(QByteArray, written);
        const Table table = read(header + "\n0,10\n4,30\n", {.standardize = true, .header = true});
        OutputFile file(m_output, m_pacer);
        const auto notes = exportCentroids(file, TableFormat::Csv, table, std::vector{-1.0, 0.5, 0.25, 1.0}, m_pacer);
        file.commit();
        QCOMPARE(contentsOf(m_output), written + "\n0.0,25.0\n2.5,30.0\n");
        QCOMPARE(notes.empty(), written == header);
        const std::vector<std::string>& names = table.source.columnNames;
        QCOMPARE(readStart(m_output, 2, {names[1], names[0]}, m_pacer).centroids,
                 (std::vector<double>{25, 0, 30, 2.5}));
    }

    void aStartWithAGapIsRefused() {
        const QString path = m_folder.add("start.csv", "x,y\n1,2\n3,\n");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { readStart(path, 2, {"x", "y"}, m_pacer); }), "row 2 lacks a number");
    }
};

LLOYD_SUITE(TableExportTest)

} // namespace lloyd::test

#include "table_export_test.moc"
