#include "tests/app/cli/cli_process.h"
#include "tests/gui/table_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <semaphore>

namespace lloyd::test {

/// Exporting a table's result, and labelling other tables with it.
class TableLeavingTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return m_folder->filePath(name); }

    std::unique_ptr<ScratchFolder> m_folder;
    std::unique_ptr<TableDriver> m_driver;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        requireCurrentBackend();
        if (currentBackend() == BackendChoice::Cuda && !hasGpu()) return;
        m_folder = std::make_unique<ScratchFolder>();
        m_driver = std::make_unique<TableDriver>(currentBackend(),
                                                 m_folder->add("t.csv", threeGroups().replace("fly", "=fly")));
        QVERIFY(m_driver->cluster(3));
    }
    void cleanup() { m_driver.reset(); }

    void writesTheSameBytesAsTheCommandLine() {
        m_driver->choose("Go to Start"); // It is the result that is written, wherever playback is.
        QVERIFY(m_driver->write("Export Rows with Cluster", {path("rows.csv")}));
        LLOYD_VERIFY_CONTAINS(m_driver->text("message"), "4 cells");
        QVERIFY(m_driver->write("Export Centroids", {path("centroids.csv")}));
        const QString command = "cluster t.csv -k 3 --standardize --restarts 10 -o r.csv --centroids c.csv";
        QCOMPARE(CliProcess(*m_folder, command).finish().status, 0);
        QCOMPARE(contentsOf(path("rows.csv")), contentsOf(path("r.csv")));
        QCOMPARE(contentsOf(path("centroids.csv")), contentsOf(path("c.csv")));
        QVERIFY(contentsOf(path("rows.csv")).endsWith("ant,NA,,-1\n"));
    }

    void labelsAnotherTableByNameAndScale_data() {
        QTest::addColumn<bool>("fromScene");
        QTest::newRow("from the result") << false;
        QTest::newRow("from a scene") << true;
    }
    void labelsAnotherTableByNameAndScale() {
        QFETCH(bool, fromScene);
        // By mass alone it would be an ant.
        QStringList paths{m_folder->add("new.csv", "mass;note;length\n1100;x;0,93\n"), path("out.csv")};
        const QString cluster = m_driver->hover(m_driver->at({0.95, 3300})).section('\n', 0, 0).section(' ', -1);
        if (fromScene) {
            QVERIFY(m_driver->write("Save Scene As", {path("s.lloyd")}));
            QVERIFY(waitFor([&] { return QFile::exists(path("s.lloyd")); }));
            m_driver->choose("Blobs in 2-D");
            QVERIFY(m_driver->settle());
            QVERIFY(QFile::remove(path("t.csv")));
            paths.prepend(path("s.lloyd"));
        }
        QVERIFY(m_driver->write(fromScene ? "Label a Table from a Scene" : "Label Another Table", paths));
        QCOMPARE(contentsOf(path("out.csv")), "mass;note;length;cluster\n1100;x;0,93;" + cluster.toUtf8() + '\n');
    }

    void aMissingColumnIsNamedAndNothingIsWritten() {
        QVERIFY(
            m_driver->write("Label Another Table", {m_folder->add("new.csv", "mass,width\n1,2\n"), path("out.csv")}));
        LLOYD_VERIFY_CONTAINS(m_driver->text("message"), "length");
        QVERIFY(!QFile::exists(path("out.csv")));
    }

    void theFileAndThePanelAgreeAfterARemoval() {
        m_driver->choose("Select Next Centroid");
        m_driver->choose("Remove Selected Centroid");
        QVERIFY(m_driver->finish());
        QVERIFY(m_driver->write("Export Rows with Cluster", {path("rows.csv")}));
        const QString rows = contentsOf(path("rows.csv"));
        for (int row = 0; row < m_driver->model("Clusters").rowCount(); ++row) {
            const QStringList cells = m_driver->row("Clusters", row).split('|');
            QCOMPARE(rows.count(',' + cells[0] + '\n'), cells[1].toInt());
        }
    }

    void closingAsksWhileAFileIsWritten_data() {
        QTest::addColumn<QString>("answer");
        for (const char* answer : {"wait", "Cancel", "Stop and Close"}) QTest::newRow(answer) << answer;
    }
    void closingAsksWhileAFileIsWritten() {
        QFETCH(QString, answer);
        const auto gate = std::make_shared<std::binary_semaphore>(0);
        Lane obstacle(m_driver->document.engine().worker(), Priority::Drawing, [](const std::exception_ptr&) {});
        obstacle.start([gate](Job&) { gate->acquire(); });
        m_driver->choose("Export Rows with Cluster");
        m_driver->answerFileDialog(path("rows.csv"));
        const bool closedAtOnce = m_driver->window.close();
        if (const auto* box = m_driver->window.findChild<QMessageBox*>("unfinished export"))
            for (QAbstractButton* button : box->buttons())
                if (button->text().remove('&') == answer) button->click();
        gate->release();
        QVERIFY(!closedAtOnce);
        QVERIFY(waitFor([&] { return m_driver->document.engine().worker().idle(); }));
        QCoreApplication::processEvents();
        QCOMPARE(m_driver->window.isVisible(), answer == "Cancel");
        QCOMPARE(QFile::exists(path("rows.csv")), answer != "Stop and Close");
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::TableLeavingTest)
#include "table_leaving_test.moc"
