#include "app/subjects/samples.h"
#include "gui/shell/preferences.h"
#include "gui/shell/recent_files.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/window_driver.h"
#include "tests/support/child_test.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QSettings>
#include <QTreeWidget>

#include <future>

namespace lloyd::test {
namespace {

/// A window that is about to write the file of the current row.
class Writer : public WindowDriver {
public:
    Writer() : WindowDriver(BackendChoice::Cpu) {
        QFETCH(QString, shown);
        QImage image(40, 30, QImage::Format_RGB32);
        image.fill(Qt::red);
        image.setPixel(0, 0, 0xff0000ff);
        document.openSetup({shown == "image" ? DataRecipe(PastedImage{.image = image}) : sampleTable(),
                            settingsFor({.k = 2, .maxIterations = 1})});
        QVERIFY(finish());
        if (shown == "streams") choose("Streams");
        QVERIFY(settle());
    }

    /// The dialog stays open meanwhile, since it writes a file of its own as it closes.
    template <typename Fault, typename... Arguments>
    QString writeDespite(const QString& path, Arguments... arguments) {
        const QString entry = QTest::currentDataTag();
        choose(entry);
        if (entry == "Export Image") click("Save");
        if (entry == "Label Another Table") {
            const std::unique_ptr<QFileDialog> input(window.findChild<QFileDialog*>());
            Q_EMIT input->fileSelected(sampleTable().path);
        }
        const std::unique_ptr<QFileDialog> dialog(window.findChild<QFileDialog*>());
        [[maybe_unused]] const Fault fault{arguments...};
        Q_EMIT document.requested();
        Q_EMIT dialog->fileSelected(path);
        return settle() ? text("message") : "It did not end.";
    }
};

struct NoFault {};

constexpr QFile::Permissions allMayRead(0x5555), allMayWrite(0x7777);

} // namespace

/// Every file that the window writes, on a disk that fails it.
class DiskFaultTest : public QObject {
    Q_OBJECT

    static void addEveryExport() {
        QTest::addColumn<QString>("shown");
        QTest::addColumn<QString>("name");
        QTest::newRow("Save Scene As") << "table" << "old.lloyd";
        QTest::newRow("View as PNG") << "table" << "old.png";
        QTest::newRow("View as SVG") << "table" << "old.svg";
        QTest::newRow("Run as Animated GIF") << "table" << "old.gif";
        QTest::newRow("Run as Numbered Frames") << "table" << "new";
        QTest::newRow("Iterations as CSV") << "table" << "old.csv";
        QTest::newRow("Export Rows with Cluster") << "table" << "old.csv";
        QTest::newRow("Export Centroids") << "table" << "old.csv";
        QTest::newRow("Label Another Table") << "table" << "old.csv";
        QTest::newRow("Distance Matrix") << "table" << "old.npy";
        QTest::newRow("Nearest Neighbours") << "table" << "old.csv";
        QTest::newRow("Streams Trace") << "streams" << "old.json";
        QTest::newRow("Export Image") << "image" << "old.png";
        QTest::newRow("Export Palette") << "image" << "old.gpl";
    }

    /// Puts an earlier file there, unless it is to be a new folder.
    static QString prepare(const ScratchFolder& folder) {
        QFETCH(QString, name);
        if (name != "new") QFile::setPermissions(folder.add(name, "earlier results"), allMayWrite);
        return folder.filePath(name);
    }

private Q_SLOTS:
    void aFailedExportIsNamedAndCanBeRepeated_data() { addEveryExport(); }
    void aFailedExportIsNamedAndCanBeRepeated() {
        const ScratchFolder folder;
        const QString path = prepare(folder);
        const auto before = snapshotOf(folder);
        Writer writer;

        LLOYD_VERIFY_CONTAINS(writer.writeDespite<FullDisk>(path), FullDisk::cause);
        QTRY_COMPARE(snapshotOf(folder), before);

        QVERIFY(QFile::setPermissions(folder.path(), allMayRead));
        const QString refusal = writer.writeDespite<OrdinaryUser>(path);
        QVERIFY(QFile::setPermissions(folder.path(), allMayWrite));
        LLOYD_VERIFY_CONTAINS(refusal, path + "\": its folder is read-only");
        QCOMPARE(snapshotOf(folder), before);

        QVERIFY(!writer.writeDespite<NoFault>(path).contains("Cannot"));
        QVERIFY(snapshotOf(folder) != before);
    }

    void beingKilledWhileWritingKeepsTheEarlierFile_data() { addEveryExport(); }
    void beingKilledWhileWritingKeepsTheEarlierFile() {
        if (const QString path = ChildTest::message(); !path.isEmpty())
            QFAIL(qPrintable(Writer().writeDespite<FullDisk>(path, 10U, [](int) { std::raise(SIGKILL); })));
        const ScratchFolder folder;
        const QString path = prepare(folder);
        const auto before = snapshotOf(folder);
        ChildTest child("disk_fault", path);
        QVERIFY2(child.exitStatus() == QProcess::CrashExit && child.exitCode() == SIGKILL, child.readAll());
        QCOMPARE(withoutDrafts(snapshotOf(folder)), before);
    }

    void aBatchOnAFullDiskNamesEachFile() {
        const ScratchFolder folder;
        folder.add("coffee.png", "earlier results");
        const auto before = snapshotOf(folder);
        WindowDriver driver(BackendChoice::Cpu);
        QVERIFY(driver.finish());
        driver.choose("Quantize Many Files");
        const std::unique_ptr<QFileDialog> dialog(driver.window.findChild<QFileDialog*>());
        Q_EMIT dialog->filesSelected({samplePhoto().path});
        driver.find<QLineEdit>("Folder")->setText(folder.path());
        driver.click("Start Batch");
        const bool ended = (FullDisk(), driver.click("Replace"), driver.settle());
        QVERIFY(ended);
        QCOMPARE(driver.text("batch status"), "Wrote 0 files; 1 failed.");
        LLOYD_VERIFY_CONTAINS(driver.find<QTreeWidget>("Files")->topLevelItem(0)->text(1), FullDisk::cause);
        QCOMPARE(snapshotOf(folder), before);
    }

    void quittingWaitsForASceneThatIsBeingSaved() {
        const ScratchFolder folder;
        WindowDriver driver(BackendChoice::Cpu);
        QVERIFY(driver.finish());
        std::promise<void> gate;
        Lane obstacle(driver.document.engine().worker(), Priority::Drawing, [](const std::exception_ptr&) {});
        obstacle.start([opened = gate.get_future().share()](Job&) { opened.wait(); });
        driver.choose("Save Scene As");
        driver.answerFileDialog(folder.filePath("last.lloyd"));
        QVERIFY(!driver.window.close());
        gate.set_value();
        QVERIFY(waitFor([&] { return !driver.window.isVisible(); }));
        QVERIFY(QFile::exists(folder.filePath("last.lloyd")));
    }

    void settingsOutliveAFullDisk() {
        const ScratchFolder folder;
        const WindowDriver driver(BackendChoice::Cpu);
        const auto save = [&] {
            QSettings settings(folder.filePath("window.conf"), QSettings::IniFormat);
            savePreferences(driver.window, settings);
        };
        save();
        const auto before = snapshotOf(folder);
        driver.window.recentFiles().add("/another.png");
        const QString error = (FullDisk(200), errorFrom(save));
        LLOYD_VERIFY_CONTAINS(error, FullDisk::cause);
        QCOMPARE(snapshotOf(folder), before);
    }

    void damagedSettingsAreNamedAndThenReplaced_data() {
        QTest::addColumn<int>("kept");
        QTest::addColumn<QByteArray>("rest");
        QTest::newRow("cut short") << 300 << QByteArray();
        QTest::newRow("zeros") << 0 << QByteArray(4096, '\0');
        QTest::newRow("another file") << 0 << contentsOf(samplePhoto().path).left(20'000);
        QTest::newRow("noise in the layout") << 200 << contentsOf(samplePhoto().path).mid(1000, 500);
    }
    void damagedSettingsAreNamedAndThenReplaced() {
        QFETCH(int, kept);
        QFETCH(QByteArray, rest);
        const ScratchFolder folder;
        WindowDriver driver(BackendChoice::Cpu);
        const auto launch = [&](const QString& name) {
            QSettings settings(folder.filePath(name), QSettings::IniFormat);
            const QString note = restorePreferences(driver.window, settings);
            savePreferences(driver.window, settings);
            return note;
        };
        QCOMPARE(launch("sound.conf"), "");
        folder.add("damaged.conf", contentsOf(folder.filePath("sound.conf")).left(kept) + rest);
        LLOYD_VERIFY_CONTAINS(launch("damaged.conf"), "damaged.conf\" are damaged");
        QVERIFY(QFile::copy(folder.filePath("damaged.conf"), folder.filePath("next.conf"))); // Past QSettings' cache.
        QCOMPARE(launch("next.conf"), "");
        QVERIFY(driver.finish());
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::DiskFaultTest)
#include "disk_fault_test.moc"
