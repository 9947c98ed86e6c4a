#include "tests/app/io/image_files.h"
#include "tests/app/scratch_folder.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QRandomGenerator>

#include <tiffio.h>

namespace lloyd::test {
namespace {

QString errorFromPath(const QString& path) {
    Pacer pacer;
    return errorFrom([&] { readImage(path, pacer); });
}

QString errorFromBytes(const QByteArray& file) {
    return errorFrom([&] { readBytes(file); });
}

void addEveryFormat(QSize size) {
    const QImage image = noiseImage(size);
    const QImage rgb = image.convertToFormat(QImage::Format_RGB32);
    QTest::addColumn<QByteArray>("file");
    QTest::newRow("PNG") << qtFile(image, "png");
    QTest::newRow("JPEG") << qtFile(rgb, "jpeg");
    QTest::newRow("progressive JPEG") << qtFile(rgb, "jpeg", true);
    QTest::newRow("WebP") << losslessWebpFile(image);
    QTest::newRow("TIFF") << tiffFile(image);
    QTest::newRow("BMP") << qtFile(image, "bmp");
    QTest::newRow("GIF") << gifFile(image);
}

} // namespace

class ImageFaultsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void refusesFileCutAnywhere_data() { addEveryFormat({61, 47}); }
    void refusesFileCutAnywhere() {
        QFETCH(QByteArray, file);
        for (qsizetype size = file.size() - 13; size >= 12; size -= 37)
            LLOYD_VERIFY_CONTAINS(errorFromBytes(file.first(size)), "cut short");
    }

    void refusesProgressiveJpegCutBetweenScans() {
        const QByteArray file = qtFile(noiseImage(), "jpeg", true);
        LLOYD_VERIFY_CONTAINS(errorFromBytes(file.first(file.lastIndexOf("\xff\xc4"))), "cut short");
    }

    void refusesDamagedPixels_data() {
        const QImage image = noiseImage();
        QTest::addColumn<QByteArray>("file");
        QTest::newRow("PNG") << qtFile(image, "png").replace(2000, 4, "oops");
        QTest::newRow("JPEG that ends early") << qtFile(image, "jpeg").replace(1000, 2, "\xff\xd9");
        QTest::newRow("TIFF")
            << tiffFile(image, {.tags = {{TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE}}}).replace(8, 4, "oops");
        QTest::newRow("JPEG in TIFF")
            << tiffFile(image, {.tags = {{TIFFTAG_COMPRESSION, COMPRESSION_JPEG}}}).replace(300, 2, "\xff\xd9");
    }
    void refusesDamagedPixels() {
        QFETCH(QByteArray, file);
        LLOYD_VERIFY_CONTAINS(errorFromBytes(file), "is damaged");
    }

    void readsOrNamesFileAfterRandomDamage_data() { addEveryFormat({9, 7}); }
    void readsOrNamesFileAfterRandomDamage() {
        QFETCH(QByteArray, file);
        QRandomGenerator random(1);
        for (int trial = 0; trial < 200; ++trial) {
            QByteArray damaged = file;
            damaged[random.bounded(file.size())] ^= 1 << random.bounded(8);
            const QString error = errorFromBytes(damaged);
            QVERIFY2(error == errorFrom([] {}) || error.contains("image.png\": "), qPrintable(error));
        }
    }

    void refusesEnormousSizeFromHeader_data() {
        const QImage image = noiseImage();
        QByteArray jpeg = qtFile(image, "jpeg");
        QByteArray png = qtFile(image, "png").remove(8, 25);
        QByteArray tiff = tiffFile(image);
        const QByteArray side = littleEndian(2, {60'000});
        tiff.replace(littleEndian(2, {TIFF_SHORT, 1, 0, image.width()}), littleEndian(2, {TIFF_SHORT, 1, 0}) + side);
        tiff.replace(littleEndian(2, {TIFF_SHORT, 1, 0, image.height()}), littleEndian(2, {TIFF_SHORT, 1, 0}) + side);
        QTest::addColumn<QByteArray>("file");
        QTest::newRow("PNG") << withPngChunk(png, png.mid(12, 4), "IHDR",
                                             QByteArray::fromHex("0000ea60 0000ea60 0803000000"));
        QTest::newRow("JPEG") << jpeg.replace(jpeg.indexOf("\xff\xc0") + 5, 4, "\xea\x60\xea\x60");
        QTest::newRow("WebP")
            << losslessWebpFile(image, {.frames = 2}).replace(24, 6, littleEndian(3, {59'999, 59'999}));
        QTest::newRow("TIFF") << tiff;
        QTest::newRow("BMP") << qtFile(image, "bmp").replace(18, 8, littleEndian(4, {60'000, 60'000}));
        QTest::newRow("GIF") << gifFile(image).replace(6, 4, side + side);
    }
    void refusesEnormousSizeFromHeader() {
        QFETCH(QByteArray, file);
        LLOYD_VERIFY_CONTAINS(errorFromBytes(file), "60,000 × 60,000 pixels, and the limit is 500 megapixels");
    }

    void refusesWhatIsNoImage_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("cause");
        QTest::newRow("empty") << QByteArray() << "is empty";
        QTest::newRow("text") << QByteArray("Hello\n") << "holds text, not a PNG";
        QTest::newRow("text that starts as a BMP does") << QByteArray("BMI,age\n21,30\n") << "holds text";
        QTest::newRow("HEIC") << QByteArray("\0\0\0\30ftypheic", 12) << "it is not a PNG, JPEG, WebP, TIFF, BMP or GIF";
    }
    void refusesWhatIsNoImage() {
        QFETCH(QByteArray, file);
        QFETCH(QString, cause);
        LLOYD_VERIFY_CONTAINS(errorFromBytes(file), cause);
    }

    void namesMissingFile() {
        const QString path = ScratchFolder().filePath("gone.png");
        QCOMPARE(errorFromPath(path), "Cannot read \"" + path + "\": there is no such file.");
    }

    void refusesFolder() { LLOYD_VERIFY_CONTAINS(errorFromPath(ScratchFolder().path()), "is a folder"); }

    void namesUnreadableFile() {
        const OrdinaryUser user;
        const ScratchFolder folder;
        const QString path = folder.add("image.png", "data");
        QVERIFY(QFile::setPermissions(path, {}));
        LLOYD_VERIFY_CONTAINS(errorFromPath(path), "no permission");
    }

    void refusesToAdoptNullImage() {
        LLOYD_VERIFY_CONTAINS(errorFrom([] { adoptImage({}); }), "no pixels");
    }

    void stopsPartWayWhenCancelled_data() { addEveryFormat({1000, 600}); }
    void stopsPartWayWhenCancelled() {
        QFETCH(QByteArray, file);
        double done = 0;
        const Pacer pacer([&](const Progress& progress) { return (done = progress.fraction) == 0; });
        QVERIFY_THROWS_EXCEPTION(Cancelled, readBytes(file, pacer));
        QCOMPARE_LT(done, 0.5);
    }
};

LLOYD_SUITE(ImageFaultsTest)

} // namespace lloyd::test

#include "image_faults_test.moc"
