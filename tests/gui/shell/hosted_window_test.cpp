#include "app/document/parts.h"
#include "gui/shell/hosted_window.h"
#include "gui/shell/recent_files.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/window_driver.h"
#include "tests/support/suites.h"

#include <QFileDialog>
#include <QJsonDocument>
#include <QTest>

namespace lloyd::test {

/// What the user does in a hosted window. tests/python/show_test.py covers the way there and back.
class HostedWindowTest : public QObject {
    Q_OBJECT

    struct Visit {
        QByteArray request() {
            const QString link = folder.filePath("data.csv");
            if (!table.open(QFile::ReadOnly) || !QFile::link(QString("/proc/self/fd/%1").arg(table.handle()), link))
                qFatal("Cannot link to the table.");
            const QJsonObject data{{"kind", "table"}, {"path", link}, {"treatment", "as-is"}};
            const QJsonObject json{
                {"data", data}, {"settings", QJsonObject{{"k", 2}, {"seed", 0}}}, {"start", QJsonArray{0, 50}}};
            return QJsonDocument(json).toJson();
        }

        /// Closes the window, and returns the label and the selection of each row in turn.
        std::vector<int> leave() {
            driver.window.close();
            hosted.answer(folder.filePath("answer.npy"));
            const QByteArray file = contentsOf(folder.filePath("answer.npy"));
            const QByteArray values = file.mid(file.indexOf('\n') + 1);
            const auto* first = reinterpret_cast<const int*>(values.constData());
            return {first, first + values.size() / sizeof(int)};
        }

        ScratchFolder folder;
        QFile table{folder.add("table", "x\n0\n1\n2\n50\n51\n53\n")};
        WindowDriver driver{BackendChoice::Cpu};
        HostedWindow hosted{driver.window, driver.document, request()};
    };

private Q_SLOTS:
    void answersWithTheSelectionAndTheLatestRun() {
        Visit visit;
        QVERIFY(visit.driver.finish());
        visit.driver.document.annotate({.selection = RowSet({0b100010})}, "Select");
        visit.driver.runKMeans({.k = 1});
        QVERIFY(visit.driver.settle());
        QCOMPARE(visit.leave(), (std::vector{0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1}));
        QCOMPARE(visit.driver.window.recentFiles().paths(), QStringList());
    }

    void givesRowsThatWereLeftOutNoCluster() {
        Visit visit;
        QVERIFY(visit.driver.finish());
        visit.driver.document.annotate({.selection = RowSet({0b000010})}, "Select");
        leaveOutSelection(visit.driver.document);
        QVERIFY(visit.driver.finish());
        const std::vector<int> answer = visit.leave();
        QCOMPARE(answer.size(), 12U);
        const int low = answer[0], high = 1 - low;
        QCOMPARE(answer, (std::vector{low, 0, -1, 0, low, 0, high, 0, high, 0, high, 0}));
    }

    void hasNoAnswerForOtherData() {
        Visit visit;
        QVERIFY(visit.driver.finish());
        visit.driver.document.open(TableFile{{visit.folder.add("other.csv", "x\n5\n6\n7\n80\n81\n83\n")}});
        QVERIFY(visit.driver.finish());
        QCOMPARE(visit.leave(), std::vector<int>());
    }

    void offersToSaveOutsideTheHostsTemporaryFolder() {
        for (const char* entry : {"Save Scene", "Export Rows with Cluster"}) {
            Visit visit;
            QVERIFY(visit.driver.finish());
            visit.driver.choose(entry);
            const auto* dialog = visit.driver.window.findChild<QFileDialog*>();
            QVERIFY(dialog);
            QCOMPARE(dialog->directory().path(), QDir::currentPath());
        }
    }

    void refusesADamagedRequest() {
        WindowDriver driver(BackendChoice::Cpu);
        for (const char* request : {"", "[]", R"({"data": {"kind": "blobs"}})", R"({"data": {"kind": "table"}})"})
            QVERIFY_THROWS_EXCEPTION(Error, HostedWindow(driver.window, driver.document, request));
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::HostedWindowTest)
#include "hosted_window_test.moc"
