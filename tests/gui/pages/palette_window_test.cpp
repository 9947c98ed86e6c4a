#include "app/formats/palettes/palette_file.h"
#include "compute/core/text.h"
#include "compute/methods/kmeans/steps.h"
#include "tests/app/cli/cli_process.h"
#include "tests/gui/pictures.h"
#include "tests/gui/window_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QClipboard>
#include <QColorDialog>
#include <QComboBox>
#include <QDir>
#include <QGuiApplication>
#include <QPointer>
#include <QPushButton>
#include <QTableView>
#include <QTreeWidget>

#include <QApplication>
#include <QDoubleSpinBox>
#include <QMenu>
#include <ranges>

namespace lloyd::test {

/// The quantizer's controls in the real window.
class PaletteWindowTest : public QObject {
    Q_OBJECT

    static constexpr QRgb red = 0xffff0000, blue = 0xff0000ff;

    /// Red on the left and blue on the right.
    QString saveHalves(const QString& name = "halves.png") const {
        QImage image = flatImage({40, 30}, Qt::red);
        for (int i = 0; i < 20 * 30; ++i) image.setPixel(20 + i % 20, i / 20, blue);
        return saved(image, name);
    }

    QString savePhoto() const { return saved(QImage(":/samples/coffee.png").scaledToWidth(150), "photo.png"); }

    QString saved(const QImage& image, const QString& name) const {
        if (!image.save(path(name))) qFatal("Cannot write a test image.");
        return path(name);
    }

    QString path(const QString& name) const { return m_folder->filePath(name); }

    static void select(const WindowDriver& driver, const QString& box, const QString& choice) {
        driver.find<QComboBox>(box)->setCurrentText(choice);
    }

    /// Selects the swatch of `color` with the keyboard, in a palette of two.
    static void selectSwatch(const WindowDriver& driver, QRgb color) {
        driver.press(driver.picture("Palette").pixel(1, 20) == color ? Qt::Key_Period : Qt::Key_Comma,
                     Qt::ControlModifier);
    }

    std::unique_ptr<ScratchFolder> m_folder;

    /// Returns the size and the colour in each row that the Clusters table shows.
    static QStringList listedClusters(const WindowDriver& driver) {
        const auto* table = driver.find<QTableView>("Clusters");
        const auto cell = [&](int row, int column) { return table->model()->index(row, column).data().toString(); };
        QStringList rows;
        for (int row = 0; row < table->model()->rowCount(); ++row)
            if (!table->isRowHidden(row)) rows << cell(row, 1) + ' ' + cell(row, 2);
        return rows;
    }

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        m_folder = std::make_unique<ScratchFolder>();
        requireCurrentBackend();
    }

    void writesTheSameBytesAsTheCommandLine_data() {
        QTest::addColumn<QString>("space");
        QTest::addColumn<QString>("dither");
        QTest::addColumn<QString>("suffix");
        QTest::addColumn<QString>("options");
        QTest::newRow("plain") << "sRGB" << "None" << "png" << "";
        QTest::newRow("lab") << "CIELAB" << "Floyd-Steinberg" << "gif" << "--space lab --dither floyd-steinberg";
        QTest::newRow("oklab") << "OKLab" << "Ordered" << "webp" << "--space oklab --dither ordered";
        QTest::newRow("auto") << "sRGB" << "Auto" << "png" << "--dither auto";
    }
    void writesTheSameBytesAsTheCommandLine() {
        QFETCH(QString, space);
        QFETCH(QString, dither);
        QFETCH(QString, suffix);
        QFETCH(QString, options);
        WindowDriver driver(currentBackend(), savePhoto());
        QVERIFY(driver.finish());
        select(driver, "Space", space);
        select(driver, "Dither", dither);
        driver.type("Shrink to", "120");
        driver.type("Despeckle", "2");
        driver.type("k", "9");
        QVERIFY(driver.settle());
        QCOMPARE(driver.moment().frame()->step, &steps::round); // Tuning stays at the result.
        QCOMPARE(driver.text("caption").contains("fitted for dithering"), dither == "Auto");
        QVERIFY(driver.exportImage(path("window." + suffix)));

        const QString command =
            "quantize photo.png -k 9 --resize 120x120 --despeckle 2 --save s.lloyd -o cli." + suffix + ' ' + options;
        QCOMPARE(CliProcess(*m_folder, command).finish().status, 0);
        QVERIFY(!contentsOf(path("cli." + suffix)).isEmpty());
        QCOMPARE(contentsOf(path("window." + suffix)), contentsOf(path("cli." + suffix)));

        WindowDriver reopened(currentBackend(), path("s.lloyd"));
        QVERIFY(reopened.settle());
        QCOMPARE(reopened.find<QComboBox>("Dither")->currentText(), dither);
        QVERIFY(reopened.exportImage(path("scene." + suffix)));
        QCOMPARE(contentsOf(path("scene." + suffix)), contentsOf(path("cli." + suffix)));
    }

    void aPresetGivesTheFileWhoseSizeIsShown() {
        WindowDriver driver(currentBackend(), savePhoto());
        QVERIFY(driver.finish());
        const auto sizeOf = [&](const QString& options) {
            CliProcess(*m_folder, "quantize photo.png -o cli.png " + options).finish();
            return QString::fromStdString(byteSize(static_cast<double>(contentsOf(path("cli.png")).size()))) + ", ";
        };
        driver.select("Preset", "Pixel art");
        QVERIFY(driver.settle());
        QString size = sizeOf("-k 16 --own-colors");
        QTRY_VERIFY(driver.text("live size").startsWith(size));
        QVERIFY(driver.exportImage(path("window.png")));
        QCOMPARE(contentsOf(path("window.png")), contentsOf(path("cli.png")));

        driver.type("Despeckle", "9");
        QVERIFY(!driver.text("live size").startsWith(size));
        QCOMPARE(driver.find<QComboBox>("Preset")->currentIndex(), -1);
        size = sizeOf("-k 16 --own-colors --despeckle 9");
        QTRY_VERIFY(driver.text("live size").startsWith(size));

        driver.choose("Undo");
        QCOMPARE(driver.find<QComboBox>("Preset")->currentText(), "Pixel art");
        QVERIFY(driver.settle());
        driver.choose("Undo");
        QVERIFY(!driver.document.settings().image.ownColors && driver.document.settings().k() != 16);
    }

    void findsTheBestFileUnderASize() {
        WindowDriver driver(currentBackend(), savePhoto());
        QVERIFY(driver.finish());
        driver.choose("Export Image");
        driver.find<QDoubleSpinBox>("Size limit")->setValue(0.1);
        driver.click("Find the Best That Fits");
        QTRY_VERIFY(driver.text("export search").startsWith("Nothing fits in 100 bytes"));
        driver.find<QDoubleSpinBox>("Size limit")->setValue(6);
        driver.click("Find the Best That Fits");
        QTRY_VERIFY_WITH_TIMEOUT(driver.text("export search").startsWith("The best that fits"), 60'000);
        QCOMPARE(driver.document.settings().k(),
                 CliProcess(*m_folder, "quantize photo.png --max-bytes 6k -o cli.png --json")
                     .finish()
                     .json()
                     .value("k")
                     .toInt());
    }

    void findsTheBestSheetUnderASize() {
        WindowDriver driver(currentBackend(), savePhoto());
        QVERIFY(driver.finish());
        select(driver, "Save as", "Paint-by-numbers sheet, A4");
        driver.choose("Export Image");
        driver.find<QDoubleSpinBox>("Size limit")->setValue(10'000);
        driver.click("Find the Best That Fits");
        QTRY_COMPARE_WITH_TIMEOUT(driver.text("export search"), "The best that fits has 64 colours.", 60'000);
    }

    void mergesSwatches_data() {
        QTest::addColumn<bool>("byKeys");
        QTest::newRow("by dragging") << false;
        QTest::newRow("by keys") << true;
    }
    void mergesSwatches() {
        QFETCH(bool, byKeys);
        WindowDriver driver(currentBackend(), saveHalves());
        QVERIFY(driver.finish());
        const int width = driver.find("Palette")->width();
        const QRgb kept = driver.picture("Palette").pixel(width - 2, 20);
        if (byKeys) {
            driver.press(Qt::Key_Period, Qt::ControlModifier);
            driver.press(Qt::Key_J, Qt::ControlModifier);
            QVERIFY(QApplication::activePopupWidget());
            QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        } else {
            driver.drag("Palette", {20, 20}, {width - 20, 20});
        }
        QVERIFY(driver.settle());
        QCOMPARE(driver.picture("Palette").pixel(1, 20), kept);
        QCOMPARE(driver.imageColorAt(0.75), kept);
        QVERIFY(driver.exportImage(path("out.png")));
        QCOMPARE(colorsIn(QImage(path("out.png"))), QSet{kept});
        // Qt pads a one-bit table to two entries, so the length is read from the file.
        QVERIFY(contentsOf(path("out.png")).contains(QByteArrayView("\0\0\0\3PLTE", 8)));
        QCOMPARE(listedClusters(driver), QStringList{"1,200 " + QColor(kept).name()});
        LLOYD_VERIFY_CONTAINS(driver.text("caption"), "Merging then left 1 colour.");

        driver.choose("Save Scene");
        driver.answerFileDialog(path("merged.lloyd"));
        QVERIFY(driver.settle());
        driver.choose("Undo");
        QVERIFY(driver.settle());
        QVERIFY(driver.picture("Palette").pixel(1, 20) != kept);
        QCOMPARE(listedClusters(driver).size(), 2);
        QVERIFY(!driver.text("caption").contains("Merging"));

        WindowDriver reopened(currentBackend(), path("merged.lloyd"));
        QVERIFY(reopened.settle());
        QCOMPARE(reopened.picture("Palette").pixel(1, 20), kept);
    }

    void aMatteBlendsSoftEdges() {
        WindowDriver driver(currentBackend(), saved(flatImage({40, 30}, QColor(255, 0, 0, 51)), "soft.png"));
        QVERIFY(driver.finish());
        driver.select("Matte", "Black");
        QVERIFY(driver.settle());
        QCOMPARE(driver.imageColorAt(0.75), qRgb(51, 0, 0));
    }

    void imageSettingsLeaveAsTheBlobFieldsCome() {
        WindowDriver driver(currentBackend(), saveHalves());
        QVERIFY(driver.finish());
        QVERIFY(driver.find("Space")->isVisible());
        driver.choose("Blobs in 3-D");
        QVERIFY(!driver.find("Space")->isVisible());
        QVERIFY(driver.finish());
        QVERIFY(driver.find("Number of points")->isVisible());
        QCOMPARE(driver.window.height(), 720);
    }

    void aPickedColorIsKeptExactly() {
        WindowDriver driver(currentBackend(), saveHalves());
        driver.type("k", "1");
        QVERIFY(driver.finish());
        QCOMPARE(qBlue(driver.imageColorAt(0.75)), 128);
        driver.press(Qt::Key_L, Qt::ControlModifier);
        driver.click("Image", driver.find("Image")->rect().center() - QPoint(60, 0));
        QVERIFY(driver.settle());
        QCOMPARE(driver.imageColorAt(0.75), red);
        QCOMPARE(driver.text("locked colours"), "1 locked");

        driver.choose("Unlock All");
        QVERIFY(driver.settle());
        QCOMPARE(qBlue(driver.imageColorAt(0.75)), 128);
    }

    void aClickedSwatchShowsItsPixelsAndCopies() {
        WindowDriver driver(currentBackend(), saveHalves());
        QVERIFY(driver.finish());
        const bool redFirst = driver.picture("Palette").pixel(1, 20) == red;
        driver.click("Palette", {redFirst ? 5 : driver.find("Palette")->width() - 5, 20});
        QVERIFY(driver.settle());
        QVERIFY(driver.imageColorAt(0.75) != blue);
        driver.click("Copy Hex Value");
        QCOMPARE(QGuiApplication::clipboard()->text(), "#ff0000");
        driver.click("Show All Colours");
        QVERIFY(driver.settle());
        QCOMPARE(driver.imageColorAt(0.75), blue);
    }

    void aRecoloredSwatchIsInTheViewTheFileAndTheScene() {
        constexpr QRgb green = 0xff00c000;
        WindowDriver driver(currentBackend(), saveHalves());
        QVERIFY(driver.finish());
        selectSwatch(driver, blue);
        driver.choose("Recolour Swatch");
        auto* dialog = driver.window.findChild<QColorDialog*>();
        dialog->setCurrentColor(QColor(green));
        dialog->accept();
        QVERIFY(driver.settle());
        QCOMPARE(driver.imageColorAt(0.75), green);
        QVERIFY(driver.exportImage(path("out.png")));
        QCOMPARE(colorsIn(QImage(path("out.png"))), (QSet{red, green}));

        driver.choose("Save Scene");
        driver.answerFileDialog(path("s.lloyd"));
        driver.choose("Restore Swatch");
        QVERIFY(driver.settle());
        QCOMPARE(driver.imageColorAt(0.75), blue);
        driver.window.start(path("s.lloyd"));
        QVERIFY(driver.settle());
        QCOMPARE(driver.imageColorAt(0.75), green);
    }

    void exportsTheResultsPaletteWhileTheRunPlays() {
        WindowDriver driver(currentBackend(), savePhoto());
        QVERIFY(driver.finish());
        driver.choose("Export Palette");
        driver.answerFileDialog(path("result.hex"));
        driver.document.playback().seek(0);
        driver.document.playback().play();
        driver.choose("Export Palette");
        driver.answerFileDialog(path("playing.hex"));
        QCOMPARE(readPalette(path("playing.hex")), readPalette(path("result.hex")));
    }

    void refusesANameThatPromisesAnotherFormat() {
        WindowDriver driver(currentBackend(), saveHalves());
        QVERIFY(driver.finish() && driver.exportImage(path("out.JPG")));
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "cannot be saved as .jpg. End the name in .png");
        driver.choose("Iterations as CSV");
        driver.answerFileDialog(path("out.xlsx"));
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "cannot be saved as .xlsx");
        QVERIFY(driver.exportImage(path("out.gif")));
        QCOMPARE(snapshotOf(*m_folder).keys(), (QStringList{"halves.png", "out.gif"}));
    }

    void saysThatTheRunsPsnrIsBeforeDithering() {
        WindowDriver driver(currentBackend(), savePhoto());
        QVERIFY(driver.finish());
        QVERIFY(driver.text("outcome").endsWith(" dB"));
        select(driver, "Dither", "Ordered");
        LLOYD_VERIFY_CONTAINS(driver.text("outcome"), "dB before dithering");
    }

    void palettesGoOutAndComeIn() {
        WindowDriver driver(currentBackend(), saveHalves());
        QVERIFY(driver.finish());
        driver.choose("Export Palette");
        driver.answerFileDialog(path("two.ase"));
        QCOMPARE(readPalette(path("two.ase")).size(), 2U);

        driver.window.start(savePhoto());
        QVERIFY(driver.finish());
        driver.choose("Import Palette");
        driver.answerFileDialog(path("two.ase"));
        QVERIFY(driver.finish() && driver.exportImage(path("out.png")));
        QCOMPARE(colorsIn(QImage(path("out.png"))), (QSet{red, blue}));

        m_folder->add("bad.gpl", "GIMP Palette\n12 oops 3\n");
        driver.choose("Import Palette");
        driver.answerFileDialog(path("bad.gpl"));
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "bad.gpl");
        QCOMPARE(driver.text("locked colours"), "2 locked");
    }

    void exportDialogMeasuresFindsTheFewestColorsAndWritesMasks() {
        WindowDriver driver(currentBackend(), savePhoto());
        QVERIFY(driver.finish());
        driver.choose("Export Image");
        driver.find("Target PSNR")->setFocus();
        driver.type("Target PSNR", "28");
        QVERIFY(driver.settle());
        driver.click("Find the Fewest Colours"); // Again, with the answer already shown.
        QVERIFY(driver.settle());
        const QJsonObject cli = CliProcess(*m_folder, "quantize photo.png --psnr 28 -o cli.png --json").finish().json();
        QCOMPARE(driver.document.settings().k(), cli["k"].toInt());
        QCOMPARE(driver.text("export quality"), QString::number(cli["psnr_db"].toDouble(), 'f', 2) + " dB");
        LLOYD_VERIFY_CONTAINS(driver.text("export size"), "of the original's");

        driver.click("Masks", {6, 8});
        QVERIFY(driver.exportImage(path("out.png")));
        QCOMPARE(QDir(path("out-masks")).entryList(QDir::Files).size(), cli["k"].toInt());
    }

    void exportDialogClosesWhenOtherDataArrives() {
        WindowDriver driver(currentBackend(), savePhoto());
        QVERIFY(driver.finish());
        driver.choose("Export Image");
        const QPointer dialog = driver.find("Target PSNR")->window();
        driver.document.open(BlobRecipe{});
        QVERIFY(driver.finish());
        QVERIFY(!dialog || !dialog->isVisible());
    }

    void exportDialogSearchesBeforeARunsFirstFrame() {
        WindowDriver driver(currentBackend(), savePhoto());
        QVERIFY(driver.finish());
        driver.choose("Export Image");
        driver.document.playback().show(std::make_shared<const Run>(Run{driver.run().subject, driver.run().settings}));
        driver.click("Find the Fewest Colours");
        driver.click("Find the Best That Fits");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("export search"), "The best that fits has");
    }

    void aGifHardensEachPixelByItsOwnAlpha() {
        QImage ramp(256, 4, QImage::Format_ARGB32);
        for (int i = 0; i < 256 * 4; ++i) ramp.setPixel(i % 256, i / 256, qRgba(255, 255, 255, i % 256));
        WindowDriver driver(currentBackend(), saved(ramp, "ramp.png"));
        driver.type("k", "3");
        QVERIFY(driver.finish() && driver.exportImage(path("out.gif")));
        Pacer pacer;
        const QImage gif = readImage(path("out.gif"), pacer).image;
        QCOMPARE(gif.pixel(127, 0), 0U);
        QCOMPARE(gif.pixel(128, 0), 0xffffffff);
    }

    void aClearLockAddsNoColorToAnOpaqueImage() {
        m_folder->add("sprite.hex", "00000000\nff000080\nffffff\n");
        WindowDriver driver(currentBackend(), savePhoto());
        QVERIFY(driver.finish());
        driver.choose("Import Palette");
        driver.answerFileDialog(path("sprite.hex"));
        QVERIFY(driver.finish() && driver.exportImage(path("out.png")));
        QCOMPARE(colorsIn(QImage(path("out.png"))), QSet<QRgb>{0xffffffff});
    }

    void aLockedCentroidIsNeitherMovedNorRemoved_data() {
        QTest::addColumn<QString>("entry");
        for (const char* entry : {"Pointer Left", "Remove Selected Centroid"}) QTest::newRow(entry) << entry;
    }
    void aLockedCentroidIsNeitherMovedNorRemoved() {
        QFETCH(QString, entry);
        WindowDriver driver(currentBackend(), savePhoto());
        QVERIFY(driver.finish());
        RunSettings settings = driver.document.settings();
        settings.image.locked = {blue};
        driver.document.runWith(settings);
        QVERIFY(driver.finish());
        const std::vector<double> before = driver.centroids();
        driver.choose("Select Next Centroid");
        driver.choose(entry);
        QVERIFY(driver.finish());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "locked colour");
        QCOMPARE(driver.centroids(), before);

        for (int turn = entry == "Pointer Left" ? 1 : 0; turn < 2; ++turn) driver.choose("Select Next Centroid");
        driver.choose(entry);
        QVERIFY(driver.finish());
        QCOMPARE(driver.run().edits.size(), 1U);
        QVERIFY(std::ranges::equal(driver.centroids() | std::views::take(3), before | std::views::take(3)));
    }

    void aCentroidInCielabKeepsItsSignsWhenMoved() {
        WindowDriver driver(currentBackend(), saved(flatImage({8, 8}, QColor(40, 140, 200)), "sky.png"));
        QVERIFY(driver.finish());
        driver.select("Space", "CIELAB");
        QVERIFY(driver.finish());
        driver.choose("Select Next Centroid");
        driver.choose("Pointer Left");
        QVERIFY(driver.settle());
        QCOMPARE(driver.moment().frame()->step, &steps::edit);
        QCOMPARE_LT(driver.centroids()[2], -30); // This blue has a b* of -39.
    }

    void anExportWarnsOfOlderMasksAndLostAlpha() {
        QImage sprite = flatImage({8, 8}, Qt::red);
        for (int x = 0; x < 8; ++x) sprite.setPixel(x, 0, 0);
        WindowDriver driver(currentBackend(), saved(sprite, "sprite.png"));
        driver.type("k", "1");
        QVERIFY(driver.finish() && QDir().mkdir(path("out-masks")));
        m_folder->add("out-masks/out-07-123456.png", "");
        driver.choose("Export Image");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("export notes"), "The palette has no");
        driver.click("Masks", {6, 8});
        QVERIFY(driver.exportImage(path("out.png")));
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "1 older mask");
    }

    void tooManyColorsForTheFormatAreRefused() {
        WindowDriver driver(currentBackend(), savePhoto());
        driver.type("k", "300");
        QVERIFY(driver.finish());
        driver.choose("Export Image");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("export notes"), "256");
        QVERIFY(!driver.find("Save")->isEnabled());
        select(driver, "Format", "Lossless WebP");
        QVERIFY(driver.settle());
        QVERIFY(driver.find("Save")->isEnabled());
    }

    void aBatchReportsItsBadFileAndSharesAPalette() {
        m_folder->add("text.png", "Only some words.");
        saveHalves();
        savePhoto();
        WindowDriver driver(currentBackend(), path("photo.png"));
        QVERIFY(driver.finish());
        driver.choose("Quantize Many Files");
        driver.answerFileDialog(R"("halves.png" "text.png" "photo.png")");
        driver.click("One palette for all", {6, 8});
        driver.click("Start Batch");
        QVERIFY(driver.settle());

        QCOMPARE(driver.text("batch status"), "Wrote 2 files; 1 failed.");
        LLOYD_VERIFY_CONTAINS(driver.find<QTreeWidget>("Files")->topLevelItem(1)->text(1), "text.png");
        const auto* files = driver.find<QTreeWidget>("Files");
        QTRY_VERIFY(files->visualItemRect(files->topLevelItem(1)).height() >= 2 * files->fontMetrics().height());
        QCOMPARE(QDir(path("quantized")).entryList(QDir::Files), (QStringList{"halves.png", "photo.png"}));
        QCOMPARE(QImage(path("quantized/halves.png")).colorTable(), QImage(path("quantized/photo.png")).colorTable());
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::PaletteWindowTest)

#include "palette_window_test.moc"
