#include "app/document/naming.h"
#include "app/runs/cluster_names.h"
#include "app/subjects/samples.h"
#include "compute/methods/registry.h"
#include "tests/app/cli/cli_process.h"
#include "tests/gui/table_driver.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QLineEdit>

namespace lloyd::test {

/// Names, selections and parts of a table in the window, through undo, exports and scenes.
class TablePartsTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t ant = 0, bee = 4, fly = 8; // The first row of each group.

    QString path(const QString& name) const { return m_folder->filePath(name); }
    Document& document() const { return m_driver->document; }
    std::size_t rowsInRun() const { return m_driver->run().subject->info.rows; }

    [[nodiscard]] bool choose(const QString& entry) {
        m_driver->choose(entry);
        return m_driver->finish();
    }

    [[nodiscard]] bool runWith(const RunSettings& settings) {
        document().runWith(settings);
        return m_driver->finish();
    }

    [[nodiscard]] bool setK(int k) {
        RunSettings settings = document().settings();
        settings.setK(k);
        return runWith(settings);
    }

    void select(std::size_t first, std::size_t end) {
        Pacer pacer;
        Annotations next = document().annotations();
        next.selection = RowSet::where(end, pacer, [&](std::size_t row) { return row >= first; });
        document().annotate(next, "Select");
    }

    int clusterOf(std::size_t inputRow) const {
        Pacer pacer;
        const Subject& subject = *m_driver->run().subject;
        const auto row = subject.tableFile()->rowMap.clusteredRow(inputRow);
        return row ? m_driver->lastFrame().shown->partition(subject.points(), pacer).clusterOf(*row) : -1;
    }

    void name(std::size_t inputRow, const QString& text) {
        renameClusters(document(), {{m_driver->lastFrame().shown->ids[clusterOf(inputRow)], text}});
    }

    /// The names of the clusters that the ants, the bees and the flies are in.
    QString names() const {
        QStringList all;
        for (const std::size_t row : {ant, bee, fly})
            all << clusterName(document().annotations().styles, *m_driver->lastFrame().shown, clusterOf(row));
        return all.join('|');
    }

    std::unique_ptr<ScratchFolder> m_folder;
    std::unique_ptr<TableDriver> m_driver;

private Q_SLOTS:
    void init() {
        m_folder = std::make_unique<ScratchFolder>();
        m_driver = std::make_unique<TableDriver>(BackendChoice::Cpu, m_folder->add("insects.csv", threeGroups()));
        QVERIFY(m_driver->cluster(3));
        name(ant, "Ants");
        name(bee, "Bees");
    }
    void cleanup() { m_driver.reset(); }

    void renamesAndRecoloursInThePanel() {
        auto* panel = m_driver->find<QTableView>("Clusters");
        const QModelIndex cell = panel->model()->index(clusterOf(fly), 0);
        const std::shared_ptr<const Run> before = m_driver->moment().run;
        panel->setCurrentIndex(cell);
        m_driver->press(Qt::Key_F2);
        auto* field = m_driver->find<QLineEdit>("Cluster name");
        QTest::keyClicks(field, "<b>Flies");
        QTest::keyClick(field, Qt::Key_Return);
        QCoreApplication::processEvents(); // The delegate commits through the event loop.
        QVERIFY(m_driver->settle());
        QCOMPARE(names(), "Ants|Bees|<b>Flies");
        QCOMPARE(cell.data().toString(), QString::number(cell.row()) + "  <b>Flies");

        m_driver->choose("Recolour Cluster");
        auto* dialog = m_driver->window.findChild<QColorDialog*>();
        dialog->setCurrentColor(Qt::magenta);
        dialog->accept();
        QCOMPARE(cell.data(Qt::DecorationRole).value<QColor>(), QColor(Qt::magenta));
        QVERIFY(choose("Undo") && choose("Undo"));
        QCOMPARE(names(), "Ants|Bees|");
        QVERIFY(choose("Redo"));
        QCOMPARE(names(), "Ants|Bees|<b>Flies");
        QCOMPARE(m_driver->moment().run, before);
    }

    void namesFollowTheirRowsThroughEveryMethod() {
        for (const Method* method : methods()) {
            RunSettings settings = document().settingsWith(*method);
            for (const auto& [key, value] : {std::pair("min_samples", 2.0), {"min_cluster_size", 3}, {"eps", 0.5}})
                if (std::ranges::count(method->parameters, key, &Parameter::key) > 0) settings.set(key, value);
            settings.seed = 5;
            QVERIFY(runWith(settings));
            QCOMPARE(names(), "Ants|Bees|");
        }
    }

    void aNameWithoutItsRowsIsDroppedUntilUndo() {
        QVERIFY(setK(1));
        QCOMPARE(names(), "||");
        LLOYD_VERIFY_CONTAINS(m_driver->text("message"), "Ants");
        name(ant, "All");
        QVERIFY(choose("Undo") && choose("Undo"));
        QCOMPARE(names(), "Ants|Bees|");
    }

    void selectionsDoNotBuryOtherSteps() {
        for (std::size_t step = 0; step < 30; ++step) select(0, 1 + step % 12);
        for (const std::size_t count : {5, 4, 3, 2, 1, 12, 11, 0}) {
            m_driver->choose("Undo");
            QCOMPARE(document().annotations().selection.count(), count);
        }
        QCOMPARE(m_driver->find<QAction>("Undo")->text(), "&Undo Rename");
    }

    void leavesRowsOutWithoutTheFile() {
        QVERIFY(QFile::remove(path("insects.csv")));
        select(ant, bee + 1);
        QVERIFY(choose("Leave Out Selection"));
        QCOMPARE(m_driver->text("part"), "5 of the 13 rows of insects.csv are left out of the run.");
        QCOMPARE(rowsInRun(), 7);
        QCOMPARE(clusterOf(bee), -1);
        QVERIFY(choose("Take Back Left-Out Rows"));
        QCOMPARE(rowsInRun(), 12);
        QVERIFY(!m_driver->find("part")->isVisible());
        QVERIFY(choose("Undo") && choose("Undo"));
        QCOMPARE(names(), "Ants|Bees|");
        QCOMPARE(document().annotations().selection.count(), 5);
    }

    void refusesToClusterTooFewRows() {
        QVERIFY(!m_driver->find<QAction>("Cluster Selection")->isEnabled());
        select(0, 1);
        QVERIFY(choose("Cluster Selection"));
        LLOYD_VERIFY_CONTAINS(m_driver->text("message"), "at least two rows");
        select(0, 13);
        QVERIFY(choose("Leave Out Selection"));
        QCOMPARE(rowsInRun(), 12);
    }

    void partsNestAndAreKeptInScenes() {
        select(bee, 12);
        QVERIFY(choose("Cluster Selection") && setK(2));
        QCOMPARE(m_driver->text("part"), "This is a part of insects.csv: 8 of its 13 rows.");
        QCOMPARE(names(), "||");
        name(fly, "Flies");
        select(fly, 12);
        QVERIFY(choose("Cluster Selection") && setK(2));
        name(11, "Heavy");
        const int heavy = clusterOf(11);
        QVERIFY(m_driver->saveScene(path("part.lloyd")));

        const QJsonObject json =
            CliProcess(*m_folder, "replay part.lloyd --labels l.txt --json --backend cpu").finish().json();
        QCOMPARE(json["rows_set_aside"], 9);
        QCOMPARE(json["cluster_names"][heavy], "Heavy");
        QByteArray labels;
        for (std::size_t row = 0; row < 13; ++row) labels += QByteArray::number(clusterOf(row)) + '\n';
        QCOMPARE(contentsOf(path("l.txt")), labels);
        m_folder->add("new.csv", "length,mass\n0.96,3310\n");
        CliProcess(*m_folder, "predict new.csv --model part.lloyd -o named.csv --backend cpu").finish();
        QVERIFY(contentsOf(path("named.csv")).endsWith(QByteArray::number(heavy) + ",Heavy\n"));

        m_driver.reset();
        m_driver = std::make_unique<TableDriver>(BackendChoice::Cpu, path("part.lloyd"));
        QVERIFY(m_driver->finish());
        LLOYD_VERIFY_CONTAINS(m_driver->text("part"), "4 of its 13 rows, selected in a part of 8");
        QVERIFY(choose("Back One Level"));
        QCOMPARE(names(), "||Flies");
        QVERIFY(choose("Undo") && choose("Back to All Rows"));
        QCOMPARE(names(), "Ants|Bees|");
        QCOMPARE(document().annotations().selection.count(), 8);

        m_folder->add("insects.csv", threeGroups() + "ant,0.2,900\n");
        const QJsonObject changed =
            CliProcess(*m_folder, "replay part.lloyd --data insects.csv --json --backend cpu").finish().json();
        QCOMPARE(changed["n"], 13);
        QVERIFY(!changed.contains("cluster_names"));
    }

    void otherOptionsKeepThePartAndTheNames() {
        select(0, 1);
        QVERIFY(choose("Leave Out Selection"));
        m_driver->find<QCheckBox>("Standardize the columns")->click();
        QVERIFY(m_driver->finish() && !m_driver->asking());
        QCOMPARE(rowsInRun(), 11);
        QCOMPARE(names(), "|Bees|");
    }

    void exportsTheSelectionWithNames() {
        select(3, 5);
        QVERIFY(m_driver->write("Export Selection", {path("two.csv")}));
        QCOMPARE(contentsOf(path("two.csv")),
                 QString("kind,length,mass,cluster,cluster_name\nant,0.15,1050,%1,Ants\nbee,0.50,9000,%2,Bees\n")
                     .arg(clusterOf(ant))
                     .arg(clusterOf(bee)));
    }

    void asksBeforeNamesAreLost() {
        document().open(defaultBlobs(2));
        QVERIFY(m_driver->asking());
        m_driver->answer(QMessageBox::Cancel);
        QVERIFY(!m_driver->window.close() && m_driver->asking());
        m_driver->answer(QMessageBox::Cancel);
        QVERIFY(m_driver->saveScene(path("named.lloyd")));
        document().open(defaultBlobs(2));
        QVERIFY(!m_driver->asking() && m_driver->finish());
        QVERIFY(document().annotations() == Annotations());
    }

    void thePreviewKnowsTheCosine() {
        RunSettings settings = document().settings();
        settings.set("metric", 1);
        QVERIFY(runWith(settings));
        m_driver->choose("Columns and Format");
        QVERIFY(m_driver->awaitPreview());
        QVERIFY(!m_driver->text("preview notes").contains("z-scores"));
        QVERIFY(!m_driver->find<QCheckBox>("Standardize")->isChecked());
    }
};

LLOYD_SUITE(TablePartsTest)

} // namespace lloyd::test

#include "table_parts_test.moc"
