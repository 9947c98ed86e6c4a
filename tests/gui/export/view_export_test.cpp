#include "gui/export/snapshot.h"
#include "gui/pages/page_tabs.h"
#include "gui/views/canvas.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/pictures.h"
#include "tests/gui/window_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QImageReader>
#include <QPainter>
#include <QSvgRenderer>

namespace lloyd::test {

class ViewExportTest : public QObject {
    Q_OBJECT

    /// Chooses an export, names its file, and waits for it.
    QString exported(WindowDriver& driver, const QString& entry, const QString& name) const {
        driver.choose(entry);
        driver.answerFileDialog(m_folder->filePath(name));
        return driver.settle() ? m_folder->filePath(name) : QString();
    }

    QStringList files() const { return QDir(m_folder->path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot); }

    static QImage onScreen(const WindowDriver& driver) {
        return snapshot(driver.window.findChild<PageTabs*>()->page().figure());
    }

    /// The mean difference of a channel over the area of `expected`, in levels.
    static double distance(const QImage& actual, const QImage& expected) {
        double sum = 0;
        for (int y = 0; y < expected.height(); ++y) {
            for (int x = 0; x < expected.width(); ++x) {
                const QRgb a = actual.pixel(x, y), b = expected.pixel(x, y);
                for (const int shift : {0, 8, 16}) sum += std::abs(qBlue(a >> shift) - qBlue(b >> shift));
            }
        }
        return sum / (3.0 * expected.width() * expected.height());
    }

    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        m_folder = std::make_unique<ScratchFolder>();
        requireCurrentBackend();
    }

    void everyTabIsWrittenAsItIsShown_data() {
        QTest::addColumn<QStringList>("entries");
        QTest::newRow("2-D") << QStringList();
        QTest::newRow("3-D") << QStringList{"Blobs in 3-D"};
        QTest::newRow("image") << QStringList{"Coffee Photo"};
        QTest::newRow("side by side") << QStringList{"Pin This Run", "Next Seed"};
        QTest::newRow("seeds") << QStringList{"Try 100 Seeds"};
        QTest::newRow("choose k") << QStringList{"Try Each k"};
    }
    void everyTabIsWrittenAsItIsShown() {
        QFETCH(QStringList, entries);
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        for (const QString& entry : entries) {
            driver.choose(entry);
            QVERIFY(driver.finish());
        }
        const QImage png(exported(driver, "View as PNG", "view.png"));
        QCOMPARE(png, onScreen(driver));
        QSvgRenderer svg(exported(driver, "View as SVG", "view.svg"));
        QVERIFY(svg.isValid());
        QCOMPARE(svg.defaultSize(), png.size());
    }

    void svgOfFewPointsIsAllVectors() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        const QByteArray svg = contentsOf(exported(driver, "View as SVG", "view.svg"));
        QVERIFY(!svg.contains("<image"));
        QVERIFY(svg.count("<ellipse") > 600);
        QVERIFY(svg.contains(">x</text>"));
        const QImage expected = onScreen(driver);
        QImage drawn(expected.size(), QImage::Format_RGB32);
        QPainter painter(&drawn);
        QSvgRenderer(svg).render(&painter);
        QCOMPARE_LT(distance(drawn, expected), 2.0);
    }

    void waitsForTheFullPicture() {
        WindowDriver driver(currentBackend());
        driver.type("Number of points", "2000000");
        QVERIFY(driver.finish());
        driver.choose("View as PNG");
        driver.find<Canvas>("Points")->zoom(2);
        driver.answerFileDialog(m_folder->filePath("view.png"));
        QVERIFY(driver.settle());
        QTest::qWait(200);
        QVERIFY(driver.settle());
        QCOMPARE(QImage(m_folder->filePath("view.png")), onScreen(driver));
    }

    void gifGlidesFromTheFirstFrameToTheLast() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        const QImage last = onScreen(driver);
        driver.document.playback().setSpeed(4);
        driver.press(Qt::Key_Home);
        QImageReader gif(exported(driver, "Run as Animated GIF", "run.gif"));
        QCOMPARE(driver.moment().index, 0);
        QCOMPARE(gif.loopCount(), -1);
        const int count = gif.imageCount();
        QCOMPARE(count, std::ssize(driver.run().frames) + driver.run().iterations() - 1);
        QCOMPARE_LT(distance(gif.read(), onScreen(driver)), 0.2);
        for (int i = 2; i < count; ++i) QVERIFY(!gif.read().isNull());
        const QImage end = gif.read();
        QCOMPARE_LT(distance(end, last), 0.2);
        // Nothing that moved has left a ghost in a flat area.
        for (int y = 0; y < last.height(); y += 3)
            for (int x = 0; x + 16 < last.width(); x += 16)
                if (colorsIn(last.copy(x, y, 16, 1)).size() == 1) QCOMPARE(end.pixel(x, y), last.pixel(x, y));
    }

    void framesAreNumberedInANewFolder() {
        WindowDriver driver(currentBackend());
        driver.type("Iterations", "2");
        QVERIFY(driver.finish());
        const QDir folder(exported(driver, "Run as Numbered Frames", "frames"));
        QCOMPARE(files(), QStringList{"frames"});
        QCOMPARE(folder.entryList(QDir::Files).size(), std::ssize(driver.run().frames));
        QCOMPARE(distance(QImage(folder.filePath("frame-00006.png")), onScreen(driver)), 0.0);
    }

    void stoppedExportLeavesNothing_data() {
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("interruption");
        QTest::newRow("GIF, cancelled") << "Run as Animated GIF" << "Cancel";
        QTest::newRow("frames, cancelled") << "Run as Numbered Frames" << "Cancel";
        QTest::newRow("frames, another run") << "Run as Numbered Frames" << "Next Seed";
    }
    void stoppedExportLeavesNothing() {
        QFETCH(QString, entry);
        QFETCH(QString, interruption);
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        driver.choose(entry);
        driver.answerFileDialog(m_folder->filePath("run"));
        QVERIFY(waitFor([&] { return driver.moment().index == 2; }));
        driver.choose(interruption);
        QVERIFY(driver.settle());
        QTRY_COMPARE(files(), QStringList());
    }

    void failureNamesItsCause() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        QVERIFY(QDir(m_folder->path()).mkdir("gone"));
        driver.choose("View as SVG");
        driver.answerFileDialog(m_folder->filePath("gone/view.svg"));
        QVERIFY(QDir(m_folder->path()).rmdir("gone"));
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "there is no folder");
    }

    void csvHasEachIterationsNumbers() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        const QByteArrayList rows = contentsOf(exported(driver, "Iterations as CSV", "run.csv")).trimmed().split('\n');
        QCOMPARE(rows.size(), driver.run().iterations() + 1);
        const QByteArrayList first = rows[1].split(',');
        QCOMPARE(first.first(3), (QByteArrayList{"1", "6", "600"}));
        QVERIFY(first[3].toDouble() == driver.run().frames[1].objective);
        QVERIFY(first[4].toDouble() == driver.run().frames[2].objective);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::ViewExportTest)
#include "view_export_test.moc"
