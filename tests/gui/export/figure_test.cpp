#include "gui/export/figure_dialog.h"
#include "gui/pages/page_tabs.h"
#include "gui/paint/figure_ratio.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/pictures.h"
#include "tests/gui/window_driver.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QPointer>
#include <QSpinBox>
#include <QSvgRenderer>

namespace lloyd::test {

class FigureTest : public QObject {
    Q_OBJECT

    /// Saves the figure from its open dialog, and returns the file.
    QByteArray saved(WindowDriver& driver, const QString& name) const {
        driver.click("Save the figure");
        driver.answerFileDialog(m_folder.filePath(name));
        return driver.settle() ? contentsOf(m_folder.filePath(name)) : QByteArray();
    }

    static QImage copied(WindowDriver& driver) {
        QApplication::clipboard()->clear();
        driver.choose("Copy Figure");
        return driver.settle() ? QApplication::clipboard()->image() : QImage();
    }

    static QList<QWidget*> tabOrderOf(QWidget& window) {
        QList<QWidget*> order;
        for (QWidget* next = window.nextInFocusChain(); next != &window; next = next->nextInFocusChain())
            if (next->focusPolicy() & Qt::TabFocus) order << next;
        return order;
    }

    ScratchFolder m_folder;

private Q_SLOTS:
    void cleanup() { applyAppearance(Appearance::System); }

    void doesNotDependOnTheWindow_data() {
        QTest::addColumn<QStringList>("entries");
        QTest::newRow("points") << QStringList();
        QTest::newRow("image") << QStringList{"Coffee Photo"};
        QTest::newRow("side by side") << QStringList{"Pin This Run", "Next Seed"};
        QTest::newRow("choose k") << QStringList{"Try Each k"};
        QTest::newRow("distances") << QStringList{"Distances"};
        QTest::newRow("seeds") << QStringList{"Try 100 Seeds"};
        QTest::newRow("streams") << QStringList{"Streams"};
        QTest::newRow("methods") << QStringList{"Try Every Method"};
        QTest::newRow("profiles") << QStringList{"Penguin Table", "Profiles"};
        QTest::newRow("mixture") << QStringList{"Blobs in 3-D", "Method: Gaussian"};
        QTest::newRow("dbscan") << QStringList{"Method: DBSCAN"};
        QTest::newRow("hdbscan") << QStringList{"Method: HDBSCAN"};
        QTest::newRow("agglomerative") << QStringList{"Penguin Table", "Method: Agglomerative"};
    }
    void doesNotDependOnTheWindow() {
        QFETCH(QStringList, entries);
        applyAppearance(Appearance::Light);
        WindowDriver driver(BackendChoice::Cpu);
        QVERIFY(driver.finish());
        for (const QString& entry : entries) {
            entry.startsWith("Method: ") ? driver.select("Method", entry.section(' ', 1)) : driver.choose(entry);
            QVERIFY(driver.finish());
        }
        const QImage first = copied(driver);
        QCOMPARE(first.size(), QSize(1920, 1080));
        QCOMPARE(first.pixelColor(0, 0), Qt::white);
        QCOMPARE_GT(colorsIn(first.scaled(240, 135)).size(), 20);

        applyAppearance(Appearance::Dark);
        driver.window.resize(1500, 900);
        QVERIFY(driver.settle());
        const QImage second = copied(driver);
        if (const QString folder = qEnvironmentVariable("LLOYD_SCREENSHOTS"); !folder.isEmpty())
            QVERIFY(second.save(folder + "/figure-" + QTest::currentDataTag() + ".png"));
        QCOMPARE(second, first);
    }

    void leavesTheWindowAsItWas() {
        WindowDriver driver(BackendChoice::Cpu);
        QVERIFY(driver.finish());
        Page& page = driver.window.findChild<PageTabs*>()->page();
        const QImage before = page.grab().toImage();
        const QList<QWidget*> order = tabOrderOf(driver.window);
        const QWidget* focused = driver.window.focusWidget();
        QVERIFY(!copied(driver).isNull());
        QCOMPARE(page.grab().toImage(), before);
        QCOMPARE(tabOrderOf(driver.window), order);
        QCOMPARE(driver.window.focusWidget(), focused);
    }

    void theWindowMayCloseWhileItsViewIsBorrowed() {
        QPointer<QWidget> view;
        {
            WindowDriver driver(BackendChoice::Cpu);
            QVERIFY(driver.finish());
            view = driver.find("Points");
            driver.choose("Copy Figure");
            QVERIFY(waitFor([&] { return isInFigure(*view); }));
        }
        QVERIFY(view.isNull());
    }

    void pngHasTheChosenSizeAndLook() {
        WindowDriver driver(BackendChoice::Cpu);
        QVERIFY(driver.finish());
        driver.choose("Figure");
        driver.find<QSpinBox>("Width")->setValue(1001);
        driver.find<QSpinBox>("Height")->setValue(777);
        driver.select("Colours", "Dark");
        QVERIFY(driver.settle());
        const QImage preview = driver.find<QLabel>("Preview of the figure")->pixmap().toImage();
        QCOMPARE(preview.size(), QSize(515, 400));
        const QImage figure = QImage::fromData(saved(driver, "figure.png"));
        QCOMPARE(figure.size(), QSize(1001, 777));
        for (const QImage& image : {preview, figure}) QCOMPARE_LT(qGray(image.pixel(image.rect().bottomRight())), 40);
    }

    void svgAndPdfOfFewPointsAreAllVectors() {
        WindowDriver driver(BackendChoice::Cpu);
        QVERIFY(driver.finish());
        driver.choose("Figure");
        const QByteArray svg = saved(driver, "figure.svg");
        QCOMPARE(QSvgRenderer(svg).defaultSize(), QSize(1920, 1080));
        QCOMPARE_GT(svg.count("<ellipse"), 600);
        QVERIFY(svg.contains(">x</text>") && !svg.contains("<image"));

        driver.choose("Figure");
        driver.select("Format", "PDF");
        const QByteArray pdf = saved(driver, "figure.pdf");
        QVERIFY(pdf.startsWith("%PDF-"));
        QVERIFY(QString::fromLatin1(pdf).contains(QRegularExpression(R"(/MediaBox \[0 0 960(\.0+)? 540(\.0+)?\])")));
        QVERIFY(pdf.contains("/FontFile2") && !pdf.contains("/Subtype /Image"));
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::FigureTest)
#include "figure_test.moc"
