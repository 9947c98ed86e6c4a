#include "app/formats/images/qt_images.h"
#include "tests/app/cli/cli_process.h"
#include "tests/app/formats/images/image_files.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QColorSpace>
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

QByteArray jpegClaiming(int side, bool progressive) {
    QByteArray jpeg = qtFile(noiseImage().convertToFormat(QImage::Format_RGB32), "jpeg", progressive);
    QByteArray sides = littleEndian(2, {side, side});
    std::ranges::reverse(sides);
    return jpeg.replace(jpeg.indexOf(progressive ? "\xff\xc2" : "\xff\xc0") + 5, 4, sides);
}

/// Changes a tag of the type SHORT that has this value.
QByteArray withShort(QByteArray tiff, int before, int after) {
    return tiff.replace(littleEndian(2, {TIFF_SHORT, 1, 0, before}), littleEndian(2, {TIFF_SHORT, 1, 0, after}));
}

/// Small files whose headers claim a square of this side.
void addHeadersClaiming(int side) {
    const QImage image = noiseImage();
    const QByteArray png = qtFile(image, "png").remove(8, 25);
    QByteArray bigEndianSides = littleEndian(4, {side, side});
    std::ranges::reverse(bigEndianSides);
    QTest::addColumn<QByteArray>("file");
    QTest::newRow("PNG") << withPngChunk(png, png.mid(12, 4), "IHDR",
                                         bigEndianSides + QByteArray::fromHex("0803000000"));
    QTest::newRow("JPEG") << jpegClaiming(side, false);
    QTest::newRow("WebP")
        << losslessWebpFile(image, {.frames = 2}).replace(24, 6, littleEndian(3, {side - 1, side - 1}));
    QTest::newRow("TIFF") << withShort(withShort(tiffFile(image), image.width(), side), image.height(), side);
    QTest::newRow("BMP") << qtFile(image, "bmp").replace(18, 8, littleEndian(4, {side, side}));
    QTest::newRow("GIF") << gifFile(image).replace(6, 4, littleEndian(2, {side, side}));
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

    void refusesEnormousSizeFromHeader_data() { addHeadersClaiming(60'000); }
    void refusesEnormousSizeFromHeader() {
        QFETCH(QByteArray, file);
        LLOYD_VERIFY_CONTAINS(errorFromBytes(file), "60,000 × 60,000 pixels, and the limit is 500 megapixels");
    }

    void refusesASizePastAMemoryCap_data() {
        addHeadersClaiming(20'000);
        QTest::newRow("progressive JPEG whose pixels alone would fit") << jpegClaiming(12'000, true);
        QTest::newRow("small TIFF in enormous tiles") << withShort(
            tiffFile(noiseImage(), {.tags = {{TIFFTAG_TILEWIDTH, 80}, {TIFFTAG_TILELENGTH, 80}}}), 80, 32'000);
    }
    void refusesASizePastAMemoryCap() {
        QFETCH(QByteArray, file);
        if (!buildFitsMemoryLimit) QSKIP("The memory of this build cannot be limited.");
        const ScratchFolder folder;
        folder.add("vast", file);
        const CliResult result = CliProcess(folder, "quantize vast -k 2 -o out.png --backend cpu --threads 2", {},
                                            limiting(RLIMIT_AS, 1'000'000'000))
                                     .finish();
        LLOYD_VERIFY_CONTAINS(result.errors, R"(Cannot read "vast": There is not enough memory for )");
        QCOMPARE(result.status, 1);
        QCOMPARE(snapshotOf(folder).size(), 1);
    }

    void qtsCodecsStopPartWayWhenCancelled() {
        const QImage image = noiseImage({1000, 600});
        int polls = 0;
        Pacer pacer([&](const Progress&) { return ++polls % 20 != 0; });
        QVERIFY_THROWS_EXCEPTION(Cancelled, encodePng(image, pacer));
        QVERIFY_THROWS_EXCEPTION(Cancelled, decodeWithQt(qtFile(image, "png"), pacer));
        QCOMPARE(polls, 40);
    }

    void aQtImageComesBackFromItsPng() {
        QImage translucent = noiseImage({37, 5}).convertToFormat(QImage::Format_ARGB32);
        translucent.setPixel(3, 2, 0x80c04020);
        QImage deep = translucent.convertToFormat(QImage::Format_RGBA64);
        deep.setPixelColor(0, 0, QColor::fromRgba64(0x1234, 0x5678, 0x9abc));
        Pacer pacer;
        for (const auto format : {QImage::Format_Mono, QImage::Format_Indexed8, QImage::Format_Grayscale8,
                                  QImage::Format_Grayscale16, QImage::Format_RGB32, QImage::Format_ARGB32,
                                  QImage::Format_ARGB32_Premultiplied, QImage::Format_RGBA64}) {
            for (const QColorSpace& space : {QColorSpace(), QColorSpace(QColorSpace::DisplayP3)}) {
                QImage image = deep.convertToFormat(format);
                image.setColorSpace(space);
                const QImage back = decodeWithQt(encodePng(image, pacer), pacer);
                QVERIFY2(adoptImage(back, pacer).image == adoptImage(image, pacer).image, QByteArray::number(format));
            }
        }
        QCOMPARE(decodeWithQt(encodePng(deep, pacer), pacer), deep);
    }

    void refusesWhatIsNoImage_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("cause");
        QTest::newRow("empty") << QByteArray() << "is empty";
        QTest::newRow("text") << QByteArray("Hello\n") << "holds text, not a PNG";
        QTest::newRow("text that starts as a BMP does") << QByteArray("BMI,age\n21,30\n") << "holds text";
        QTest::newRow("a film") << QByteArray("\0\0\0\30ftypmp42", 12) << "it is not a PNG, JPEG, WebP, TIFF, BMP, GIF";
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
