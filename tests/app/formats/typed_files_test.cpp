#include "app/formats/archive.h"
#include "app/tables/typed_rows.h"
#include "tests/app/cli/cli_process.h"
#include "tests/app/formats/format_files.h"
#include "tests/app/formats/raw_table.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"
#include "tests/support/test_data.h"

namespace lloyd::test {

/// Reading Parquet and arrays of many dimensions, and exporting rows with their types.
class TypedFilesTest : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;

    CliResult run(const QString& arguments) const {
        return CliProcess(m_folder, arguments + " --backend cpu").finish();
    }

    /// The rows of a file as they read back from an export, with all of them in cluster 0.
    Table exported(const QString& input, const QString& output, const QString& more = {}) const {
        const CliResult result = run("cluster " + input + " -k 1 -o " + output + ' ' + more);
        if (result.status != 0) QTest::qFail(qPrintable(result.errors), __FILE__, __LINE__);
        return rawTable(m_folder.filePath(output));
    }

    static bool isAvailable(const QString& suffix) { return suffix == "xlsx" ? hasWorkbooks() : hasParquet(); }

private Q_SLOTS:
    void anArrayHasARowForEachItem() {
        const Values rows{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
        const auto read = [&](const QByteArray& bytes) { return rawTable(m_folder.add("a.npy", bytes)); };
        const Table inC = read(npy<qint8>({"|i1", {2, 2, 3}}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}));
        QCOMPARE(inC.source.rows, 2);
        QCOMPARE(valuesOf(inC), rows);
        QCOMPARE(valuesOf(read(npy<qint8>({"|i1", {2, 2, 3}, true}, {0, 6, 3, 9, 1, 7, 4, 10, 2, 8, 5, 11}))), rows);
        const std::size_t huge = std::size_t{1} << 32;
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { read(npy<qint8>({"|i1", {1, huge, huge}}, {1})); }), "the limit is");
    }

    void parquetColumnsOfEveryKind() {
        if (!hasParquet()) QSKIP("This build has no Arrow.");
        const QByteArray bytes = contentsOf(":/fixtures/typed.parquet");
        const Table table = rawTable(m_folder.add("typed", bytes));
        QCOMPARE(joined(table.names()), "vector_0|vector_1|ragged|size.w|size.h|plan|price|seen");
        const QStringList rows = writtenRows(table).split('\n');
        const QStringList middle{R"(2|3|"[2, 3]"|3||"pro"|2.25|1969-12-31 23:59:59.5Z)",
                                 R"(||"[]"||||-3.00|1969-12-31 23:59:59.5Z)"};
        QCOMPARE(rows.mid(1, 2), middle);
        QCOMPARE(table.columns[7].kind, ColumnKind::Date);
        const Values values = valuesOf(table);
        QCOMPARE(Values(values.end() - 5, values.end()), (Values{6, 7, 7, 8, 4.5}));
        QVERIFY(std::isnan(values[10]));
        QCOMPARE(joined(tableFrom(bytes, {{"vector"}}).usedNames()), "vector_0|vector_1");

        QCOMPARE(writtenRows(exported("typed", "typed.parquet", "--columns price")), rows.join("|0\n") + "|0");
        QCOMPARE(writtenRows(rawTable(m_folder.add("typed.gz", compressed(bytes, "gzip")))), rows.join('\n'));
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { tableFrom(bytes.left(500)); }), "damaged");
    }

    void parquetOfOtherWriters() {
        LLOYD_REQUIRE_TEST_DATA();
        if (!hasParquet()) QSKIP("This build has no Arrow.");
        const auto read = [](const QString& name) { return rawTable(testData("formats/tables/" + name + ".parquet")); };
        QCOMPARE(valuesOf(read("int32_decimal")).back(), 24.0);
        QCOMPARE(valuesOf(read("float16_nonzeros_and_nans")).at(2), -2.0);
        QCOMPARE(read("alltypes_plain.snappy").cells->row(1).cells.back(), "2009-04-01 00:01:00");
    }

    void textExportsWithItsTypes_data() {
        QTest::addColumn<QString>("suffix");
        for (const char* suffix : {"xlsx", "parquet"}) QTest::newRow(suffix) << suffix;
    }
    void textExportsWithItsTypes() {
        QFETCH(QString, suffix);
        if (!isAvailable(suffix)) QSKIP("This build cannot read that back.");
        m_folder.add("in.csv", "x;zip;note;day;ok;long\n"
                               "1,5;01234;=1+1;2024-01-31;TRUE;123456789012345678901\n"
                               "-2;98765;12;2024-02-01;FALSE;n2\n"
                               "4,25;10115;<r>_x0041_</r>;;TRUE;n3\n");
        const Table table = exported("in.csv", "out." + suffix, "--columns x");
        QCOMPARE(joined(table.names()), "x|zip|note|day|ok|long|cluster");
        const QStringList expected{R"(1.5|"01234"|"=1+1"|2024-01-31|true|"123456789012345678901"|0)",
                                   R"(-2|"98765"|"12"|2024-02-01|false|"n2"|0)",
                                   R"(4.25|"10115"|"<r>_x0041_</r>"||true|"n3"|0)"};
        QCOMPARE(writtenRows(table), expected.join('\n'));
    }

    void strengthsGetAColumn_data() { textExportsWithItsTypes_data(); }
    void strengthsGetAColumn() {
        QFETCH(QString, suffix);
        if (!isAvailable(suffix)) QSKIP("This build cannot read that back.");
        const auto withCores = [&](const QString& input, const QString& output) {
            run("cluster " + input + " --method dbscan --eps 1 --min-samples 3 --columns x --as-is -o " + output);
            return rawTable(m_folder.filePath(output));
        };
        m_folder.add("line.csv", "x\n1\n2\n3\n50\n");
        QCOMPARE(writtenRows(withCores("line.csv", "once." + suffix)), "1|0|0\n2|0|1\n3|0|0\n50|-1|0");
        const Table twice = withCores("once." + suffix, "twice." + suffix);
        QCOMPARE(joined(twice.names()), "x|cluster|core|cluster_2|core_2");
        QCOMPARE(joined(twice.cells->row(1).written), "2|0|1|0|1");
    }

    void aWorkbookExportsWithItsTypes_data() { textExportsWithItsTypes_data(); }
    void aWorkbookExportsWithItsTypes() {
        QFETCH(QString, suffix);
        if (!hasWorkbooks() || !isAvailable(suffix)) QSKIP("This build cannot read those.");
        const QByteArray rest = "|<c t='str'><v>12</v></c>|2024-01-31|<c s='2'><v>45322.5</v></c>";
        m_folder.add("in.xlsx",
                     xlsxOf({{"Data", sheetData("x|code|text|when\n<c s='3'><v>0.5</v></c>" + rest + "\n2" + rest)}}));
        const Table table = exported("in.xlsx", "book." + suffix, "--columns x");
        QCOMPARE(joined(table.cells->row(0).written), R"(0.5|"12"|"2024-01-31"|2024-01-31 12:00:00|0)");
        if (suffix == "xlsx") QCOMPARE(dynamic_cast<const TypedCells&>(*table.cells).numberFormats.at(0), "0%");
    }

    void aHeaderOfTwoLinesReadsBackFromAWorkbook() {
        if (!hasWorkbooks()) QSKIP("This build has no workbooks.");
        const QString input = m_folder.add("units.csv", "mass,length\n(g),(mm)\n1.5,20\n2.5,70\n7.5,35\n");
        std::vector<std::string> names = rawTable(input).names();
        names.emplace_back("cluster");
        QCOMPARE(exported("units.csv", "units.xlsx").names(), names);
    }

    void noTextBecomesAFormula() {
        if (!hasWorkbooks()) QSKIP("This build has no workbooks.");
        m_folder.add("in.csv", "x,=name\n1,=1+1\n2,{=A1}\n4,@x\n");
        QCOMPARE(run("cluster in.csv -k 1 -o text.xlsx").status, 0);
        QFile file(m_folder.filePath("text.xlsx"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        Pacer pacer;
        const QString sheet = QString::fromStdString(unpackFile(file, "xl/worksheets/sheet1.xml", pacer));
        LLOYD_VERIFY_CONTAINS(sheet, "<t>=1+1</t>");
        QVERIFY(!sheet.contains("<f"));
    }

    void tooManyRowsForASheetAreRefusedBeforeClustering() {
        if (!hasWorkbooks()) QSKIP("This build has no workbooks.");
        m_folder.add("long.csv", "x\n" + QByteArray("1\n2\n").repeated(1 << 19));
        // There are too few distinct rows for this k, which clustering would be the first to find.
        const CliResult result = run("cluster long.csv -k 3 --columns x -o long.xlsx");
        QCOMPARE(result.status, 1);
        LLOYD_VERIFY_CONTAINS(result.errors, "a sheet holds 1,048,576 rows, and this needs 1,048,577");
        QVERIFY(!QFile::exists(m_folder.filePath("long.xlsx")));
    }
};

LLOYD_SUITE(TypedFilesTest)

} // namespace lloyd::test

#include "typed_files_test.moc"
