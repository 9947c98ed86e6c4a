#include "app/export/image_exporter.h"
#include "compute/methods/kmeans/steps.h"
#include "gui/paint/cluster_colors.h"
#include "gui/views/canvas.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/drop.h"
#include "tests/gui/pictures.h"
#include "tests/gui/window_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QMimeData>
#include <QTableView>

namespace lloyd::test {

class ImageWindowTest : public QObject {
    Q_OBJECT

    QString saveRed(const QString& name = "red.png") const {
        const QString path = m_folder->filePath(name);
        if (!flatImage({40, 30}, Qt::red).save(path, "PNG")) qFatal("Cannot write a test image.");
        return path;
    }

    QImage exported(WindowDriver& driver, const QString& name) const {
        return driver.exportImage(m_folder->filePath(name)) ? QImage(m_folder->filePath(name)) : QImage();
    }

    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        m_folder = std::make_unique<ScratchFolder>();
        requireCurrentBackend();
    }

    void pureRedIsRedInTheViewThePaletteAndTheFile() {
        WindowDriver driver(currentBackend(), saveRed());
        QVERIFY(driver.finish());
        QVERIFY(driver.find("Image")->isVisible());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "only 1 colour");
        QCOMPARE(driver.imageColorAt(0.25), 0xffff0000);
        QCOMPARE(driver.imageColorAt(0.75), 0xffff0000);
        QCOMPARE(driver.picture("Palette").pixel(2, 2), 0xffff0000);
        QCOMPARE(driver.find<QTableView>("Clusters")->model()->index(0, 2).data(), "#ff0000");
        QCOMPARE(colorsIn(exported(driver, "out.png")), QSet<QRgb>{0xffff0000});
    }

    void dividerSeparatesTheOriginalFromTheLabelMap() {
        WindowDriver driver(currentBackend(), saveRed());
        QVERIFY(driver.finish());
        driver.choose("Label Map");
        QVERIFY(driver.settle());
        QCOMPARE(driver.imageColorAt(0.25), 0xffff0000);
        QCOMPARE(driver.imageColorAt(0.75), clusterColor(0));
        const QRect view = driver.find("Image")->rect();
        driver.drag("Image", view.center(), {view.width() / 10, view.center().y()});
        QCOMPARE(driver.imageColorAt(0.25), clusterColor(0));
    }

    void exportsTheFrameOnScreenAtFullSize() {
        WindowDriver driver(currentBackend());
        driver.choose("Coffee Photo");
        QVERIFY(driver.finish());
        const QImage last = exported(driver, "last.png");
        QCOMPARE(last.size(), QSize(600, 400));
        QCOMPARE(last.format(), QImage::Format_Indexed8);
        QCOMPARE(colorsIn(last).size(), 6);
        QVERIFY(colorsIn(driver.picture("Image")).contains(colorsIn(last)));

        driver.choose("Go to Start");
        driver.choose("Step Forward");
        const QImage first = exported(driver, "first.png");
        QVERIFY(colorsIn(first) != colorsIn(last));
        QVERIFY(colorsIn(driver.picture("Palette")).contains(colorsIn(first)));
    }

    void exportDuringPlaybackIsOfTheResult() {
        WindowDriver driver(currentBackend(), ":/samples/coffee.png");
        QVERIFY(driver.finish());
        driver.choose("Play");
        QCOMPARE(driver.moment().index, 0);
        driver.choose("Export Image");
        QCOMPARE(driver.moment().frame()->step, &steps::round);
    }

    void exportNeverOverwritesTheInput() {
        const QString path = saveRed();
        const QByteArray before = contentsOf(path);
        WindowDriver driver(currentBackend(), path);
        QVERIFY(driver.finish());
        ImageExport black;
        black.moment = driver.moment();
        black.colors = {0xff000000};
        driver.window.findChild<ImageExporter*>()->save(black, path, false);
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "red.png");
        QCOMPARE(contentsOf(path), before);
    }

    void opensThroughTheDialog() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.settle());
        QVERIFY(!driver.find<QAction>("Export Image")->isEnabled());
        driver.choose("Open");
        driver.answerFileDialog(saveRed("<b>bold.png"));
        QVERIFY(driver.finish());
        QCOMPARE(driver.text("image description"), "<b>bold.png\n40 × 30 pixels\n1 distinct colour");
        QCOMPARE(driver.find<QLabel>("image description")->textFormat(), Qt::PlainText);
        QVERIFY(!driver.find("Number of points")->isVisible());
    }

    void opensADroppedFile() {
        WindowDriver driver(currentBackend());
        QMimeData mime;
        mime.setUrls({QUrl::fromLocalFile(saveRed())});
        QCOMPARE(dropOn(driver.window, mime), Qt::CopyAction);
        QVERIFY(driver.finish());
        QCOMPARE(driver.imageColorAt(0.75), 0xffff0000);
    }

    void pastes_data() {
        QTest::addColumn<QString>("form");
        for (const char* form : {"pixels", "PNG bytes", "file"}) QTest::newRow(form) << form;
    }
    void pastes() {
        QFETCH(QString, form);
        WindowDriver driver(currentBackend());
        auto* mime = new QMimeData;
        if (form == "pixels") mime->setImageData(flatImage({40, 30}, Qt::red));
        if (form == "PNG bytes") mime->setData("image/png", contentsOf(saveRed()));
        if (form == "file") mime->setUrls({QUrl::fromLocalFile(saveRed())});
        QGuiApplication::clipboard()->setMimeData(mime);
        driver.press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(driver.finish());
        QCOMPARE(driver.imageColorAt(0.75), 0xffff0000);
    }

    void pastingTextSaysThereIsNoImage() {
        WindowDriver driver(currentBackend());
        QGuiApplication::clipboard()->setText("words");
        driver.choose("Paste Image");
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "no image on the clipboard");
    }

    void aBadFileLeavesWhatWasShown_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("cause");
        QTest::newRow("missing") << "missing.png" << "no such file";
        QTest::newRow("text") << "text.png" << "image";
        QTest::newRow("folder") << "." << "folder";
    }
    void aBadFileLeavesWhatWasShown() {
        QFETCH(QString, name);
        QFETCH(QString, cause);
        m_folder->add("text.png", "Only some words.");
        WindowDriver driver(currentBackend(), saveRed());
        QVERIFY(driver.finish());
        const Run* before = &driver.run();
        driver.document.open(ImageFile{{m_folder->filePath(name)}});
        QVERIFY(driver.settle());
        QVERIFY(driver.find("message")->isVisible());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), name);
        LLOYD_VERIFY_CONTAINS(driver.text("message").toLower(), cause);
        QCOMPARE(&driver.run(), before);
        LLOYD_VERIFY_CONTAINS(driver.text("image description"), "red.png");
        QCOMPARE(driver.imageColorAt(0.75), 0xffff0000);
    }

    void aBadArgumentGivesTheErrorAndTheSample() {
        WindowDriver driver(currentBackend(), m_folder->filePath("missing.png"));
        QVERIFY(driver.finish());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "missing.png");
        QCOMPARE(driver.run().subject->info.rows, 600U);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::ImageWindowTest)
#include "image_window_test.moc"
