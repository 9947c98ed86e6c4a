#include "app/formats/registry.h"
#include "app/formats/start_reader.h"
#include "app/formats/text/table_export.h"
#include "app/runs/cluster_matching.h"
#include "app/runs/cluster_names.h"
#include "app/scenes/annotations_json.h"
#include "app/subjects/whole_table.h"
#include "app/tables/row_sets.h"
#include "tests/app/formats/format_files.h"
#include "tests/app/formats/raw_table.h"
#include "tests/app/scratch_folder.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QJsonDocument>

namespace lloyd::test {

/// Rows that are set aside or selected, and the names of clusters, below the window.
class PartsTest : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    Pacer m_pacer;

    RowSet rowsIn(const std::vector<std::size_t>& rows) {
        return RowSet::where(rows.back() + 1, m_pacer,
                             [&](std::size_t row) { return std::ranges::count(rows, row) > 0; });
    }

    static Partition partitionOf(const std::vector<int>& labels) {
        const int clusters = std::ranges::max(labels) + 1;
        Partition partition{Labels(labels.size(), clusters + 1), clusters};
        for (std::size_t row = 0; row < labels.size(); ++row)
            partition.labels.view().set(row, labels[row] < 0 ? clusters : labels[row]);
        return partition;
    }

    static std::vector<double> valuesOf(const Content& content) {
        const RowSource& source = std::get<LoadedTable>(content).file->source;
        std::vector<double> values(source.rows * source.columns);
        source.read(0, source.rows, values.data());
        return values;
    }

    QString write(const QString& input, const QString& name, const std::vector<int>& labels,
                  const std::vector<std::string>& names, const RowSet& selection = {},
                  const TableOptions& options = {}) {
        const QString path = m_folder.filePath(name);
        OutputFile file(path, m_pacer);
        writeRows(file, {readTable(input, options, m_pacer), partitionOf(labels), input, path, names, selection},
                  m_pacer);
        file.commit();
        return path;
    }

private Q_SLOTS:
    void aPartIsPreparedAsAFileOfItsRows() {
        const QByteArray head = "length,mass\n0.1,1000\n0.3,\n,\n0.5,3000\n", outlier = "0.2,9000000\n",
                         tail = "0.9,2500\n";
        const TableOptions options{.standardize = true};
        const TableFile whole{{m_folder.add("all.csv", head + "NA,NA\n" + outlier + "0.4,8000\n" + tail)}, options};
        TableFile part = whole;
        part.setAside = rowsIn({4, 5});
        const Content read = makeContent(part, m_pacer);
        QCOMPARE(valuesOf(read),
                 valuesOf(makeContent(TableFile{{m_folder.add("few.csv", head + tail)}, options}, m_pacer)));
        QCOMPARE(std::get<LoadedTable>(read).file->rowMap.leftOut(), (std::vector<std::size_t>{3, 4, 5}));
        QCOMPARE(valuesOf(makeContent(withDecisions(part, read), m_pacer)), valuesOf(read));

        const WholeTable kept{whole, std::get<LoadedTable>(makeContent(whole, m_pacer)), {}};
        QVERIFY(kept.holds(part, false) && !kept.holds(part, true) && QFile::remove(whole.path));
        QCOMPARE(valuesOf(kept.contentFor(part, m_pacer)), valuesOf(read));
    }

    void refusesRowsThatTheTableLacks() {
        TableFile file{{m_folder.add("two.csv", "x,y\n1,2\n3,5\n")}};
        file.setAside = rowsIn({2});
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { makeContent(file, m_pacer); }), "only 2 rows");
        file.setAside = rowsIn({0, 1});
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { makeContent(file, m_pacer); }), "None of the rows");
        file.setAside = rowsIn({0});
        file.verified = QDateTime::fromSecsSinceEpoch(1);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { makeContent(file, m_pacer); }), "has changed");
    }

    void matchesClustersThatShareMostRows() {
        const RowMap all(9, {}), fewer(9, {0, 1});
        const auto matches = [&](const std::vector<int>& after, const RowMap& rows) {
            return matchClusters({partitionOf({0, 0, 0, 1, 1, 1, 1, 2, 2}), all}, {partitionOf(after), rows}, m_pacer);
        };
        QCOMPARE(matches({2, 2, 0, 0, 0, 0, 0, 1, 1}, all), (std::vector{2, 0, 1}));
        QCOMPARE(matches({0, 0, 0, 1, 1, 2, 2, -1, -1}, all), (std::vector{0, -1, -1})); // A split, and noise.
        QCOMPARE(matches({0, 0, 0, 0, 0, 0, 0, 1, 1}, all), (std::vector{-1, -1, 1}));   // A merge.
        QCOMPARE(matches({1, 2, 2, 2, 2, 0, 0}, fewer), (std::vector{1, 2, 0}));
    }

    void storesRowsCompactly() {
        const RowSet rows = complementOf(rowsIn({3, 64}), 10'000'001);
        const QJsonObject json = rowSetToJson(rows);
        QVERIFY(QJsonDocument(json).toJson().size() < 4000);
        const RowSet back = rowSetFrom(JsonField(json));
        QVERIFY(std::ranges::equal(back.words(), rows.words()));
        QCOMPARE(back.count(), 9'999'999);
        QCOMPARE(endOf(back), 10'000'001);
        for (const auto& [key, value] : {std::pair<QString, QJsonValue>("count", 5), {"bits", "////////"}}) {
            QJsonObject damaged = json;
            damaged[key] = value;
            LLOYD_VERIFY_CONTAINS(errorFrom([&] { rowSetFrom(JsonField(damaged, "selection")); }), "selection.bits");
        }
    }

    void aNameIsOneLine() { QCOMPARE(tidyName(" high\nspend\x1b "), "high spend"); }

    void namesStayTextInExportedRows() {
        const QString input = m_folder.add("in.csv", "x;y\n1;2\n2;5\n7;1\n");
        QCOMPARE(contentsOf(write(input, "out.csv", {0, 1, -1}, {"=1+1", "a; \"b\""})),
                 "x;y;cluster;cluster_name\n1;2;0;'=1+1\n2;5;1;\"a; \"\"b\"\"\"\n7;1;-1;\n");
        const QString latin = m_folder.add("latin.csv", "x,caf\xe9\n1,2\n");
        QCOMPARE(contentsOf(write(latin, "out.csv", {0}, {"Обувь"}, {}, {.encoding = "windows-1252"})),
                 "\ufeffx,café,cluster,cluster_name\n1,2,0,Обувь\n");
    }

    void exportsASelectionWithoutTotals_data() {
        QTest::addColumn<QString>("suffix");
        for (const char* suffix : {"csv", "xlsx", "parquet"}) QTest::newRow(suffix) << suffix;
    }
    void exportsASelectionWithoutTotals() {
        QFETCH(QString, suffix);
        if ((suffix == "xlsx" && !hasWorkbooks()) || (suffix == "parquet" && !hasParquet()))
            QSKIP("Not in this build.");
        const QString input = m_folder.add("sums.csv", "who,x,y\na,1,20\nb,2,50\nc,7,10\nd,9,40\nTotal,19,120\n");
        const QString first = write(input, "some." + suffix, {0, 0, 1, 1}, {"", "007"}, rowsIn({1, 2, 3}));
        const QString rows = writtenRows(rawTable(first, {.keepsTotals = true}));
        QCOMPARE(QString(rows).remove('"'), "b|2|50|0|\nc|7|10|1|007\nd|9|40|1|007");
        QCOMPARE(rows.contains("\"007\""), suffix != "csv");
        const QString second = write(first, "fewer." + suffix, {0, 0, 1}, {"p", "q"}, rowsIn({0, 2}));
        QCOMPARE(writtenRows(rawTable(second)).remove('"'), "b|2|50|0||0|p\nd|9|40|1|007|1|q");
    }

    void namedCentroidsCanStartARun() {
        const Table table = readTable(m_folder.add("xy.csv", "x,y\n1,2\n2,4\n3,1\n"), {}, m_pacer);
        const QString path = m_folder.filePath("centroids.csv");
        const std::vector centroids{1.5, 3.0, 3.0, 1.0};
        OutputFile file(path, m_pacer);
        exportCentroids(file, TableFormat::Csv, table, centroids, m_pacer, {"2024", ""});
        file.commit();
        QCOMPARE(contentsOf(path), "x,y,cluster_name\n1.5,3.0,2024\n3.0,1.0,\n");
        QCOMPARE(readStart(path, 2, {"x", "y"}, m_pacer).centroids, centroids);
    }
};

LLOYD_SUITE(PartsTest)

} // namespace lloyd::test

#include "parts_test.moc"
