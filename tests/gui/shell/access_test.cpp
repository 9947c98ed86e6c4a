#include "gui/pages/page_tabs.h"
#include "gui/paint/theme.h"
#include "gui/shell/preferences.h"
#include "gui/shell/recent_files.h"
#include "gui/shell/shortcut_sheet.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/pictures.h"
#include "tests/gui/window_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QMenuBar>
#include <QScopeGuard>
#include <QScreen>
#include <QSettings>
#include <QSlider>
#include <QStatusBar>
#include <QTextBrowser>

namespace lloyd::test {

/// Keys, names and tooltips; presenting; and what the window remembers.
class AccessTest : public QObject {
    Q_OBJECT

    static QList<QAction*> menuEntries(const WindowDriver& driver) {
        QList<QAction*> entries;
        for (QAction* menu : driver.window.menuBar()->actions()) entries << entriesOf(menu);
        return entries;
    }

    static bool isControl(const QWidget* widget) {
        const bool control = qobject_cast<const QAbstractButton*>(widget) || qobject_cast<const QComboBox*>(widget) ||
                             qobject_cast<const QAbstractSpinBox*>(widget) || qobject_cast<const QSlider*>(widget);
        // Those that Qt adds to docks and tab bars have menu entries to match, and a table's corner does nothing.
        return control && !widget->objectName().startsWith("qt_") && !widget->parent()->inherits("QTabBar") &&
               !widget->inherits("QTableCornerButton");
    }

    static bool hasToolTip(const QWidget* widget) {
        return widget && (!widget->toolTip().isEmpty() || hasToolTip(widget->parentWidget()));
    }

    /// What is wrong with the widgets that are on show.
    static QStringList faultsOf(WindowDriver& driver) {
        QSet<const QWidget*> reached;
        for (int i = 0; i < 100; ++i) {
            driver.press(Qt::Key_Tab);
            reached << QApplication::focusWidget();
        }
        QStringList faults;
        for (QWidget* widget : driver.window.findChildren<QWidget*>()) {
            if (!widget->isVisible() || !(isControl(widget) || reached.contains(widget))) continue;
            const auto* button = qobject_cast<QAbstractButton*>(widget);
            const QString name = widget->accessibleName() + (button ? button->text() : "");
            const QString label = widget->metaObject()->className() + (' ' + name);
            if (name.isEmpty()) faults << label + " has no name";
            if (isControl(widget) && !hasToolTip(widget)) faults << label + " has no tooltip";
            // Of a group of buttons, Tab reaches one and the arrow keys the others.
            if (widget->isEnabled() && !reached.contains(widget) && !(button && button->group()))
                faults << label + " is out of Tab's reach";
        }
        return faults;
    }

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }
    void cleanup() { applyAppearance(Appearance::System); }

    void everyControlIsNamedExplainedAndReached() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        for (const char* entry : {"Points", "Side by Side", "Pin This Run", "Seeds", "Choose k", "Distances", "Streams",
                                  "Coffee Photo", "Penguin Table", "Profiles"}) {
            driver.choose(entry);
            QVERIFY(driver.settle());
            const QStringList faults = faultsOf(driver);
            QVERIFY2(faults.isEmpty(), qPrintable(entry + (": " + faults.join("; "))));
        }
    }

    void everyKeyHasOneMenuEntry() {
        const WindowDriver driver(currentBackend());
        const QList<QAction*> entries = menuEntries(driver);
        QMap<QKeySequence, QAction*> owners;
        for (QAction* action : driver.window.findChildren<QAction*>()) {
            for (const QKeySequence& key : action->shortcuts()) {
                QVERIFY2(entries.contains(action), qPrintable(action->text()));
                QVERIFY2(owners.value(key, action) == action, qPrintable(key.toString()));
                owners[key] = action;
            }
        }
        QVERIFY(owners.contains(Qt::Key_PageDown));
    }

    void noMenuHasOneLetterTwice() {
        const WindowDriver driver(currentBackend());
        QList<QWidget*> menus{driver.window.menuBar()};
        for (QMenu* menu : driver.window.findChildren<QMenu*>()) menus << menu;
        QStringList clashes;
        for (const QWidget* menu : menus) {
            QSet<QKeySequence> letters;
            for (const QAction* action : menu->actions()) {
                const QKeySequence letter = QKeySequence::mnemonic(action->text());
                if (!letter.isEmpty() && letters.contains(letter)) clashes << action->text();
                letters << letter;
            }
        }
        QCOMPARE(clashes.join(", "), "");
    }

    void sheetListsEveryKey() {
        const WindowDriver driver(currentBackend());
        driver.press(Qt::Key_F1);
        const QString sheet = driver.find<QTextBrowser>("Shortcut sheet")->toPlainText();
        for (const QAction* entry : menuEntries(driver))
            for (const QKeySequence& key : entry->shortcuts())
                LLOYD_VERIFY_CONTAINS(sheet, key.toString(QKeySequence::NativeText));
        LLOYD_VERIFY_CONTAINS(sheet, "Step Forward");
    }

    void playbacksKeysNeverChangeASetting() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        driver.choose("Distances");
        driver.press(Qt::Key_End); // At the last frame, playback has no use for it.
        QCOMPARE(driver.find<QComboBox>("Metric")->currentText(), "Euclidean");
        QWidget* slider = driver.find("k slider");
        QTest::mouseClick(driver.window.windowHandle(), Qt::LeftButton, {},
                          slider->mapTo(&driver.window, slider->rect().center()));
        QVERIFY(driver.finish());
        const int k = driver.document.settings().k();
        QVERIFY(k != 6);
        driver.press(Qt::Key_Right);
        QCOMPARE(driver.document.settings().k(), k);
    }

    void allSettingsAtOnceFitTheScreen() {
        const auto restore = qScopeGuard([font = QApplication::font()] { QApplication::setFont(font); });
        QFont large = QApplication::font();
        large.setPixelSize(16);
        QApplication::setFont(large);
        WindowDriver driver(currentBackend(), ":/samples/coffee.png");
        QVERIFY(driver.finish());
        driver.select("Dither", "Ordered");
        for (QAbstractButton* button : driver.window.findChildren<QAbstractButton*>())
            if (button->text() == "More") button->click();
        QVERIFY(driver.finish() && driver.find("Tolerance")->isVisible());
        QVERIFY(driver.window.minimumSizeHint().height() <= driver.window.screen()->availableSize().height());
        const int height = driver.window.height();
        driver.choose("Blobs in 2-D");
        QVERIFY(driver.finish());
        QVERIFY(driver.window.height() <= std::max(height, driver.window.minimumSizeHint().height()));
    }

    void presentsWithAClickerAndLeavesAsItWas() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.settle());
        driver.press(Qt::Key_Home);
        driver.find<QDockWidget>("Timing")->close();
        const int line = driver.find("caption")->fontMetrics().height();
        driver.press(Qt::Key_F5);
        QVERIFY(driver.window.isFullScreen());
        QVERIFY(!driver.find<QDockWidget>("Data")->isVisible());
        QCOMPARE_GT(driver.find("caption")->fontMetrics().height(), line * 5 / 4);
        for (const Qt::Key key : {Qt::Key_PageDown, Qt::Key_PageDown, Qt::Key_PageUp}) driver.press(key);
        QCOMPARE(driver.moment().index, 1);
        driver.press(Qt::Key_Space);
        QVERIFY(driver.document.playback().playing());
        driver.press(Qt::Key_Escape);
        QVERIFY(!driver.window.isFullScreen());
        QVERIFY(driver.find<QDockWidget>("Data")->isVisible());
        QVERIFY(!driver.find<QDockWidget>("Timing")->isVisible());
        QCOMPARE(driver.find("caption")->fontMetrics().height(), line);
    }

    void presentingLeavesTheWindowAsNarrowAsItWas() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.settle());
        const auto* views = driver.window.findChild<PageTabs*>();
        const auto widthAfterShowingAll = [&] {
            for (const char* tab : {"Streams", "Choose k", "Seeds", "Points", "Distances"}) {
                driver.choose(tab);
                driver.document.cancel();
                if (!driver.settle()) return 0;
            }
            return views->minimumSizeHint().width();
        };
        const int before = widthAfterShowingAll();
        driver.choose("Present");
        driver.choose("Dark"); // So that all is measured anew.
        QCOMPARE_GT(widthAfterShowingAll(), before);
        driver.choose("Present");
        QTRY_COMPARE(views->minimumSizeHint().width(), before);
    }

    void showsItsKeysOnlyWhilePresenting() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.settle());
        driver.choose("Present");
        QVERIFY(driver.window.statusBar()->currentMessage().contains("Esc leaves"));
        driver.press(Qt::Key_Escape);
        QCOMPARE(driver.window.statusBar()->currentMessage(), "");
    }

    void remembersLayoutAppearanceAndFiles() {
        const ScratchFolder folder;
        const QString image = folder.filePath("red & round, 1.png");
        QVERIFY(flatImage({4, 3}, Qt::red).save(image));
        {
            WindowDriver driver(currentBackend(), image);
            QVERIFY(driver.settle());
            driver.choose("Dark");
            driver.find<QDockWidget>("Timing")->close();
            driver.choose("Present");
            QSettings settings(folder.filePath("window.conf"), QSettings::IniFormat);
            savePreferences(driver.window, settings);
        }
        applyAppearance(Appearance::System);
        WindowDriver driver(currentBackend());
        restorePreferences(driver.window, QSettings(folder.filePath("window.conf"), QSettings::IniFormat));
        QCOMPARE(currentAppearance(), Appearance::Dark);
        QVERIFY(driver.find<QDockWidget>("Data")->isVisible());
        QVERIFY(!driver.find<QDockWidget>("Timing")->isVisible());
        RecentFiles& recent = driver.window.recentFiles();
        QCOMPARE(recent.paths(), QStringList{image});
        Q_EMIT recent.aboutToShow();
        recent.actions().first()->trigger();
        QVERIFY(driver.settle());
        QVERIFY(driver.run().subject->image());
    }

    void passesOverDamagedSettings_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("value");
        QTest::newRow("newer version") << "version" << "2";
        QTest::newRow("cut layout") << "layout/panels" << "AAAA/wAAAAD9f////w==";
        QTest::newRow("not a geometry") << "layout/geometry" << "wide";
    }
    void passesOverDamagedSettings() {
        QFETCH(QString, key);
        QFETCH(QString, value);
        const ScratchFolder folder;
        QSettings settings(folder.filePath("window.conf"), QSettings::IniFormat);
        WindowDriver driver(currentBackend());
        auto* timing = driver.find<QDockWidget>("Timing");
        timing->close();
        savePreferences(driver.window, settings);
        timing->show();
        settings.setValue(key, value);
        settings.setValue("appearance", 7);
        settings.setValue("recentFiles", QStringList{"", "relative.png"});
        restorePreferences(driver.window, settings);
        QVERIFY(timing->isVisible());
        QCOMPARE(currentAppearance(), Appearance::System);
        QCOMPARE(driver.window.recentFiles().paths(), QStringList());
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::AccessTest)
#include "access_test.moc"
