#include "app/subjects/samples.h"
#include "compute/methods/registry.h"
#include "gui/pages/page_tabs.h"
#include "gui/paint/theme.h"
#include "gui/shell/welcome_strip.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/clipping.h"
#include "tests/gui/pictures.h"
#include "tests/gui/window_driver.h"
#include "tests/support/suites.h"

#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <QTest>

namespace lloyd::test {

/// Nothing is clipped on a screen of 1280 by 720. CTest runs this suite at 200% too.
class LayoutTest : public QObject {
    Q_OBJECT

    /// That screen, less a title bar and a frame.
    static constexpr QSize room{1272, 680};

    QStringList m_faults;

    void inspect(QWidget& window, const QString& name) {
        QTest::qWait(10); // A layout takes a few turns of the event loop.
        std::ignore = QTest::qWaitFor([&] { return clippedIn(window).isEmpty(); }, 1000);
        QStringList faults = clippedIn(window);
        if (window.size().boundedTo(room) != window.size())
            faults << QString("the window is %1 by %2").arg(window.width()).arg(window.height());
        for (const QString& fault : faults) m_faults << name + ": " + fault;
        if (const QString folder = qEnvironmentVariable("LLOYD_SCREENSHOTS"); !folder.isEmpty())
            window.grab().save(QString("%1/layout %2 %3.png")
                                   .arg(folder, currentAppearance() == Appearance::Dark ? "dark" : "light", name));
    }

    void inspectPages(WindowDriver& driver, const QString& name) {
        auto* pages = driver.window.findChild<PageTabs*>();
        for (int tab = pages->count() - 1; tab >= 0; --tab) {
            if (!pages->isTabVisible(tab)) continue;
            pages->setCurrentIndex(tab);
            QVERIFY(driver.settle());
            inspect(driver.window, name + ' ' + pages->page().info().id);
        }
    }

    void inspectMethods(WindowDriver& driver, const QString& name) {
        for (const Method* method : methods()) {
            driver.document.runWith(driver.document.settingsWith(*method));
            QVERIFY(driver.finish());
            inspectPages(driver, name + ' ' + QString::fromStdString(method->id));
        }
    }

    void inspectDialog(WindowDriver& driver, const QString& name) {
        QVERIFY(driver.settle());
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog) dialog = driver.find("manual");
        inspect(*dialog, name);
        dialog->close();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    void report() { QVERIFY2(m_faults.isEmpty(), qPrintable('\n' + m_faults.join('\n'))); }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<bool>("dark");
        QTest::newRow("light") << false;
        QTest::newRow("dark") << true;
    }
    void init() {
        QFETCH_GLOBAL(bool, dark);
        applyAppearance(dark ? Appearance::Dark : Appearance::Light);
        m_faults.clear();
    }
    void cleanup() { applyAppearance(Appearance::System); }

    void theCheckFindsALabelThatIsCutOff() {
        QWidget window;
        auto* label = new QLabel("A sentence of some length", &window);
        window.resize(400, 100);
        window.show();
        QCOMPARE(clippedIn(window), QStringList());
        label->move(390, 0);
        QCOMPARE(clippedIn(window).size(), 1);
        label->setGeometry(0, 0, 30, 30);
        QCOMPARE(clippedIn(window).size(), 1);
    }

    void learnFits() {
        WindowDriver driver(BackendChoice::Cpu);
        driver.window.resize(room);
        driver.window.welcomeStrip().greet();
        QVERIFY(driver.finish());
        driver.choose("Compare");
        QVERIFY(driver.settle());
        inspect(driver.window, "welcome");
        driver.window.welcomeStrip().hide();
        driver.choose("Pin This Run");
        driver.choose("Next Seed");
        inspectMethods(driver, "learn");
        report();
    }

    void exploreFits() {
        WindowDriver driver(BackendChoice::Cpu);
        driver.window.resize(room);
        driver.choose("Penguin Table");
        QVERIFY(driver.finish());
        driver.choose("Select All Listed Rows");
        inspectMethods(driver, "explore");
        driver.choose("Map of the Rows");
        QVERIFY(driver.finish());
        inspect(driver.window, "explore map");
        driver.choose("Learn");
        driver.choose("Profiles");
        inspectPages(driver, "learn table");
        report();
    }

    void quantizeFits() {
        WindowDriver driver(BackendChoice::Cpu, samplePhoto().path);
        driver.window.resize(room);
        QVERIFY(driver.finish());
        driver.select("Dither", "Ordered");
        driver.choose("Next Swatch");
        inspectPages(driver, "quantize");
        driver.choose("Learn");
        driver.choose("Image");
        QVERIFY(driver.settle());
        inspect(driver.window, "learn photo");
        report();
    }

    void aSmallerScreenScrolls() {
        WindowDriver driver(BackendChoice::Cpu);
        driver.choose("Penguin Table");
        QVERIFY(driver.finish());
        driver.choose("Profiles");
        driver.window.resize(800, 480);
        QVERIFY(driver.settle());
        QCOMPARE(driver.window.minimumSizeHint().expandedTo({800, 480}), QSize(800, 480));
        QTRY_VERIFY(static_cast<QScrollArea*>(driver.window.centralWidget())->horizontalScrollBar()->isVisible());
    }

    void dialogsFit() {
        const ScratchFolder folder;
        const QString photo = folder.filePath("photo.png");
        QVERIFY(flatImage({40, 30}, Qt::red).save(photo));
        WindowDriver driver(BackendChoice::Cpu, photo);
        driver.window.resize(room);
        QVERIFY(driver.finish());
        for (const char* entry : {"Export Image", "Figure", "Share as Web Page", "Explore", "Keyboard Shortcuts",
                                  "Mouse Controls", "About Lloydscope", "Manual"}) {
            driver.choose(entry);
            inspectDialog(driver, entry);
        }
        driver.choose("Quantize Many Files");
        driver.answerFileDialog(photo);
        inspectDialog(driver, "Many Files");
        driver.window.start(sampleTable().path);
        QVERIFY(driver.awaitPreview());
        inspectDialog(driver, "preview");
        report();
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::LayoutTest)
#include "layout_test.moc"
