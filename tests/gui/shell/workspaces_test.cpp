#include "app/subjects/samples.h"
#include "gui/pages/page_tabs.h"
#include "gui/paint/icons.h"
#include "gui/paint/theme.h"
#include "gui/shell/preferences.h"
#include "gui/shell/recent_files.h"
#include "gui/shell/shortcut_sheet.h"
#include "gui/shell/welcome_strip.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/pictures.h"
#include "tests/gui/window_driver.h"
#include "tests/support/suites.h"

#include <QDockWidget>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QTest>

namespace lloyd::test {

class WorkspacesTest : public QObject {
    Q_OBJECT

    static QString workspaceOf(const WindowDriver& driver) {
        for (const char* name : {"Learn", "Explore", "Quantize"})
            if (driver.find<QAction>(name)->isChecked()) return name;
        return {};
    }

    static QString tabsOf(const WindowDriver& driver) {
        const auto* pages = driver.window.findChild<PageTabs*>();
        QStringList ids;
        for (int tab = 0; tab < pages->count(); ++tab)
            if (pages->isTabVisible(tab)) ids << pages->pages()[tab]->info().id;
        return ids.join(' ');
    }

    static QString pageOf(const WindowDriver& driver) { return driver.window.findChild<PageTabs*>()->page().info().id; }

    static bool shows(const WindowDriver& driver, const QString& widget) { return driver.find(widget)->isVisible(); }

private Q_SLOTS:
    void cleanup() { applyAppearance(Appearance::System); }

    void dataPicksTheWorkspace() {
        WindowDriver driver(BackendChoice::Cpu);
        QVERIFY(driver.finish());
        QCOMPARE(workspaceOf(driver), "Learn");
        QVERIFY(shows(driver, "Convergence") && shows(driver, "Source") && shows(driver, "Next Seed"));

        driver.choose("Streams");
        driver.choose("Penguin Table");
        QVERIFY(driver.finish());
        QCOMPARE(workspaceOf(driver), "Explore");
        QCOMPARE(tabsOf(driver), "points choose-k profiles distances methods");
        QVERIFY(shows(driver, "Timing") && shows(driver, "caption") && shows(driver, "Export Rows with Cluster"));
        QVERIFY(!shows(driver, "Convergence") && !shows(driver, "Source") && !shows(driver, "Seed"));

        driver.choose("Coffee Photo");
        QVERIFY(driver.finish());
        QCOMPARE(workspaceOf(driver), "Quantize");
        QCOMPARE(tabsOf(driver), "points image");
        QCOMPARE(pageOf(driver), "image");
        QVERIFY(shows(driver, "Timing") && shows(driver, "caption") && shows(driver, "Dither"));
        QVERIFY(!shows(driver, "Next Seed") && !shows(driver, "Export Rows with Cluster"));

        driver.choose("Blobs in 3-D");
        QVERIFY(driver.finish());
        QCOMPARE(workspaceOf(driver), "Learn");
        QVERIFY(shows(driver, "Seed") && !shows(driver, "Dither"));
    }

    void aPhotoDoesNotInheritTheRandomStartOfTheFirstBlobs() {
        WindowDriver driver(BackendChoice::Cpu);
        QVERIFY(driver.finish());
        driver.choose("Coffee Photo");
        QCOMPARE(driver.document.settings()["init"], RunSettings()["init"]);
    }

    void aSceneOpensOnItsPage() {
        const ScratchFolder folder;
        const QString path = folder.filePath("table.lloyd");
        WindowDriver driver(BackendChoice::Cpu);
        driver.choose("Penguin Table");
        QVERIFY(driver.finish());
        driver.choose("Save Scene As");
        driver.answerFileDialog(path);
        QVERIFY(driver.settle());
        QJsonObject scene = QJsonDocument::fromJson(contentsOf(path)).object();
        const auto openOn = [&](const char* page) {
            scene["view"] = QJsonObject{{"page", page}};
            driver.window.start(folder.add("table.lloyd", QJsonDocument(scene).toJson()));
            return driver.finish() ? workspaceOf(driver) + ' ' + pageOf(driver) : QString();
        };
        QCOMPARE(openOn("streams"), "Explore streams");
        scene["lesson"] = QJsonObject{{"title", "Birds"}};
        QCOMPARE(openOn("profiles"), "Learn profiles");
    }

    void theSourceBoxStaysInLearn() {
        WindowDriver driver(BackendChoice::Cpu);
        QVERIFY(driver.finish());
        driver.select("Source", "Table");
        QVERIFY(driver.finish() && driver.run().subject->tableFile());
        QCOMPARE(workspaceOf(driver), "Learn");
    }

    void keysReachWhatIsLeftOut() {
        WindowDriver driver(BackendChoice::Cpu, samplePhoto().path);
        QVERIFY(driver.finish());
        driver.press(Qt::Key_8, Qt::ControlModifier);
        QCOMPARE(pageOf(driver), "streams");
        QCOMPARE(tabsOf(driver), "points image streams");
        driver.press(Qt::Key_1, Qt::ControlModifier);
        driver.press(Qt::Key_N);
        QCOMPARE(driver.document.settings().seed, 1U);
        const auto* tools = driver.window.findChild<PageTabs*>()->page().findChild<QWidget*>("tools");
        QVERIFY(!tools->isVisible());
        driver.press(Qt::Key_2);
        QVERIFY(tools->isVisible());
    }

    void noHiddenMenuHoldsAKeyThatCouldBeUsed() {
        WindowDriver driver(BackendChoice::Cpu);
        for (const char* sample : {"Blobs in 2-D", "Penguin Table", "Coffee Photo"}) {
            driver.choose(sample);
            QVERIFY(driver.finish());
            for (QAction* menu : driver.window.menuBar()->actions())
                for (const QAction* entry : entriesOf(menu))
                    QVERIFY2(menu->isVisible() || !entry->isEnabled() || entry->shortcuts().isEmpty(),
                             qPrintable(entry->text()));
        }
    }

    void switchingFromAnUntouchedSampleOpensAnother() {
        WindowDriver driver(BackendChoice::Cpu);
        QVERIFY(driver.finish());
        driver.press(Qt::Key_2, Qt::AltModifier);
        QVERIFY(driver.finish() && driver.run().subject->tableFile());
        QCOMPARE(workspaceOf(driver), "Explore");
    }

    void switchingLosesNoWork() {
        WindowDriver driver(BackendChoice::Cpu);
        driver.choose("Penguin Table");
        QVERIFY(driver.finish());
        driver.type("k", "5");
        QVERIFY(driver.finish());
        const Run* run = &driver.run();
        driver.choose("Learn");
        QCOMPARE(workspaceOf(driver), "Learn");
        driver.choose("Quantize");
        driver.find<QMessageBox>("data for workspace")->reject();
        QVERIFY(driver.settle());
        QCOMPARE(workspaceOf(driver), "Learn");
        driver.choose("Explore");
        QCOMPARE(workspaceOf(driver), "Explore");
        QCOMPARE(&driver.run(), run);
        QVERIFY(driver.find<QAction>("Undo")->isEnabled());
    }

    void theWelcomeStripLeadsToAFileAndCanBeClosedForGood() {
        const ScratchFolder folder;
        QVERIFY(flatImage({4, 3}, Qt::red).save(folder.filePath("red.png")));
        QSettings settings(folder.filePath("window.conf"), QSettings::IniFormat);
        {
            WindowDriver driver(BackendChoice::Cpu);
            driver.window.welcomeStrip().greet();
            QVERIFY(driver.finish() && shows(driver, "welcome"));
            driver.click("Quantize a Photo");
            driver.click("Open a File");
            driver.answerFileDialog(folder.filePath("red.png"));
            QVERIFY(driver.finish() && !shows(driver, "welcome"));
            QCOMPARE(workspaceOf(driver), "Quantize");
            driver.window.welcomeStrip().greet();
            driver.click("Do not show this again");
            savePreferences(driver.window, settings);
        }
        WindowDriver driver(BackendChoice::Cpu);
        restorePreferences(driver.window, settings);
        driver.window.welcomeStrip().greet();
        QVERIFY(!shows(driver, "welcome"));
        QVERIFY(shows(driver, "Convergence")); // It was Quantize that had closed it.
    }

    void aPanelStaysAsTheUserLeftIt() {
        WindowDriver driver(BackendChoice::Cpu);
        driver.choose("Penguin Table");
        QVERIFY(driver.finish());
        driver.find<QDockWidget>("Convergence")->toggleViewAction()->trigger();
        driver.find<QDockWidget>("Data")->close();
        driver.choose("Learn");
        driver.choose("Explore");
        QVERIFY(shows(driver, "Convergence") && !shows(driver, "Data"));
    }

    void switchingWhilePresentingOpensNoPanel() {
        WindowDriver driver(BackendChoice::Cpu);
        driver.choose("Present");
        driver.choose("Penguin Table");
        QVERIFY(driver.finish());
        QVERIFY(!shows(driver, "Timing") && !shows(driver, "toolbar"));
        driver.choose("Present");
        QVERIFY(shows(driver, "Timing") && shows(driver, "toolbar") && !shows(driver, "Convergence"));
        driver.choose("Learn");
        QVERIFY(shows(driver, "Convergence"));
    }

    void opensTheSettingsOfVersion010() {
        const ScratchFolder folder;
        const QSettings settings(folder.add("window.conf", contentsOf(":/fixtures/window-0.1.0.conf")),
                                 QSettings::IniFormat);
        WindowDriver driver(BackendChoice::Cpu);
        QCOMPARE(restorePreferences(driver.window, settings), "");
        QCOMPARE(currentAppearance(), Appearance::Dark);
        QCOMPARE(driver.window.recentFiles().paths(), QStringList{"/tmp/photo.png"});
        for (const char* sample : {"Penguin Table", "Blobs in 2-D"}) {
            driver.choose(sample);
            QVERIFY(driver.finish());
            QVERIFY(shows(driver, "toolbar") && shows(driver, "Data") && !shows(driver, "Timing"));
            QCOMPARE(driver.window.dockWidgetArea(driver.find<QDockWidget>("Clusters")), Qt::RightDockWidgetArea);
        }
        QVERIFY(shows(driver, "Convergence"));
    }

    void iconsTakeTheTextColourAtAnyScale() {
        for (const Appearance appearance : {Appearance::Light, Appearance::Dark}) {
            applyAppearance(appearance);
            const QImage icon = iconOf("play-fill").pixmap(QSize(16, 16), 2).toImage();
            QCOMPARE(icon.size(), QSize(32, 32));
            QCOMPARE(icon.pixelColor(14, 16), QPalette().color(QPalette::Active, QPalette::ButtonText));
            QCOMPARE(icon.pixelColor(0, 0).alpha(), 0);
        }
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::WorkspacesTest)
#include "workspaces_test.moc"
