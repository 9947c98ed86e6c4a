#include "app/images/frames.h"
#include "tests/app/formats/images/image_files.h"
#include "tests/app/scratch_folder.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QColorSpace>
#include <QTransform>

#include <tiffio.h>

namespace lloyd::test {
namespace {

QImage argb(const QImage& image) {
    return image.convertToFormat(QImage::Format_ARGB32);
}

QImage rowOf(const QList<QRgb>& pixels) {
    QImage image(pixels.size(), 1, QImage::Format_ARGB32);
    for (int x = 0; x < image.width(); ++x) image.setPixel(x, 0, pixels[x]);
    return image;
}

QImage indexedRowOf(const QList<QRgb>& pixels) {
    return rowOf(pixels).convertToFormat(QImage::Format_Indexed8, pixels);
}

QImage tagged(QImage image, const QColorSpace& space) {
    image.setColorSpace(space);
    return image;
}

QByteArray pngWithProfile(const QImage& image, const QByteArray& profile) {
    return withPngChunk(qtFile(image, "png"), "IDAT", "iCCP", QByteArray("name\0\0", 6) + qCompress(profile, 0).mid(4));
}

} // namespace

class ImageReaderTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void readsExactPixelsWhateverTheName_data() {
        const QImage image = noiseImage();
        QTest::addColumn<QByteArray>("file");
        QTest::newRow("PNG") << qtFile(argb(image), "png");
        QTest::newRow("PNG without its end") << qtFile(image, "png").chopped(12);
        QTest::newRow("BMP, 8 bits") << qtFile(image, "bmp");
        QTest::newRow("BMP, 24 bits") << qtFile(argb(image), "bmp");
        QTest::newRow("GIF") << gifFile(image);
        QTest::newRow("GIF, interlaced") << gifFile(image, {.interlaced = true});
        QTest::newRow("GIF without its end") << gifFile(image).chopped(1);
        QTest::newRow("WebP") << losslessWebpFile(image);
        QTest::newRow("TIFF") << tiffFile(image);
        QTest::newRow("BigTIFF") << tiffFile(image, {.mode = "w8"});
        QTest::newRow("TIFF, LZW") << tiffFile(image, {.tags = {{TIFFTAG_COMPRESSION, COMPRESSION_LZW}}});
        QTest::newRow("TIFF, planes") << tiffFile(image, {.tags = {{TIFFTAG_PLANARCONFIG, PLANARCONFIG_SEPARATE}}});
        QTest::newRow("TIFF, tiles") << tiffFile(image, {.tags = {{TIFFTAG_TILEWIDTH, 32}, {TIFFTAG_TILELENGTH, 32}}});
        const QByteArray srgb = QColorSpace(QColorSpace::SRgb).iccProfile();
        QTest::newRow("an sRGB profile") << tiffFile(image, {.profile = srgb});
        QTest::newRow("damaged EXIF") << withPngChunk(qtFile(image, "png"), "IDAT", "eXIf", exifBlock(6).left(20));
    }
    void readsExactPixelsWhateverTheName() {
        QFETCH(QByteArray, file);
        const LoadedImage loaded = readBytes(file);
        QCOMPARE(argb(loaded.image), argb(noiseImage()));
        QCOMPARE(loaded.image.bytesPerLine(), 4 * loaded.image.width());
        QCOMPARE(loaded.notes, QStringList());
    }

    void readsJpegAsQtDoes_data() {
        const QByteArray baseline = qtFile(argb(noiseImage()), "jpeg");
        QTest::addColumn<QByteArray>("file");
        QTest::newRow("baseline") << baseline;
        QTest::newRow("progressive") << qtFile(argb(noiseImage()), "jpeg", true);
        QTest::newRow("grey") << qtFile(noiseImage().convertToFormat(QImage::Format_Grayscale8), "jpeg");
        QTest::newRow("no end marker") << baseline.chopped(2);
        QTest::newRow("data after the end") << baseline + "a video";
        QTest::newRow("long segments") << QByteArray(baseline).insert(
            2, ("\xff\xed\xff\xff" + QByteArray(65533, 'x')).repeated(3));
    }
    void readsJpegAsQtDoes() {
        QFETCH(QByteArray, file);
        QCOMPARE(argb(readBytes(file).image), argb(QImage::fromData(file)));
    }

    void turnsUpright_data() {
        QTest::addColumn<QByteArray>("file");
        const QImage upright = noiseImage();
        const QImage left = upright.transformed(QTransform().rotate(-90));
        const QImage stored[] = {upright,
                                 flipped(upright, Qt::Horizontal),
                                 upright.transformed(QTransform().rotate(180)),
                                 flipped(upright, Qt::Vertical),
                                 flipped(left, Qt::Vertical),
                                 left,
                                 flipped(left, Qt::Horizontal),
                                 upright.transformed(QTransform().rotate(90))};
        for (int value = 1; const QImage& image : stored) {
            const QByteArray png = qtFile(image, "png");
            QTest::addRow("PNG %d", value) << withPngChunk(png, "IDAT", "eXIf", exifBlock(value));
            QTest::addRow("PNG %d, after the pixels", value)
                << withPngChunk(png, "IEND", "eXIf", exifBlock(value, true));
            QTest::addRow("WebP %d", value) << losslessWebpFile(image, {.exif = exifBlock(value)});
            QTest::addRow("TIFF %d", value) << tiffFile(image, {.tags = {{TIFFTAG_ORIENTATION, value}}});
            ++value;
        }
    }
    void turnsUpright() {
        QFETCH(QByteArray, file);
        QCOMPARE(argb(readBytes(file).image), argb(noiseImage()));
    }

    void keepsTransparency_data() {
        const QImage faint = rowOf({0x01c86432, 0x80123456, 0x00abcdef});
        const QImage indexed = indexedRowOf({0xffc86432, 0xff123456});
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("expected");
        QTest::newRow("PNG") << qtFile(faint, "png") << "01c86432 80123456 00000000";
        QTest::newRow("WebP") << losslessWebpFile(faint) << "01c86432 80123456 00000000";
        QTest::newRow("GIF") << gifFile(indexed, {.transparentIndex = 1}) << "ffc86432 00000000";
    }
    void keepsTransparency() {
        QFETCH(QByteArray, file);
        QTEST(hexPixels(readBytes(file).image), "expected");
    }

    // Linear 0.2 is sRGB 124, and 0.4 is 170.
    void appliesProfile_data() {
        const QImage image = rowOf({0xff336600});
        const QByteArray linear = QColorSpace(QColorSpace::SRgbLinear).iccProfile();
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("expected");
        QTest::newRow("PNG with alpha") << pngWithProfile(rowOf({0x02336600}), linear) << "027caa00";
        QTest::newRow("WebP") << losslessWebpFile(image, {.profile = linear}) << "ff7caa00";
        QTest::newRow("TIFF") << tiffFile(image, {.profile = linear}) << "ff7caa00";
        QTest::newRow("16 bits before rounding")
            << tiffFile(littleEndian(2, {100, 20, 13107}), {.size = {1, 1}, .bits = 16, .profile = linear})
            << "ff05017c";
    }
    void appliesProfile() {
        QFETCH(QByteArray, file);
        QTEST(hexPixels(readBytes(file).image), "expected");
    }

    void notesWhatItLeavesOut_data() {
        const QImage image = noiseImage();
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("note");
        QTest::newRow("animated GIF") << gifFile(image, {.frames = 2}) << "first frame";
        QTest::newRow("animated WebP") << losslessWebpFile(image, {.frames = 2}) << "first frame";
        QTest::newRow("animated PNG") << withPngChunk(qtFile(image, "png"), "IDAT", "acTL", QByteArray(8, 1))
                                      << "first frame";
        QTest::newRow("TIFF pages") << tiffFile(image, {.pages = 2}) << "Only the first";
        QTest::newRow("TIFF preview") << tiffFile(image, {.tags = {{TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE}}})
                                      << "preview";
        QTest::newRow("damaged TIFF profile") << tiffFile(image, {.profile = QByteArray(200, 'x')}) << "profile";
        QTest::newRow("damaged PNG profile") << pngWithProfile(argb(image), QByteArray(200, 'x')) << "profile";
    }
    void notesWhatItLeavesOut() {
        QFETCH(QByteArray, file);
        QFETCH(QString, note);
        Pacer pacer;
        const LoadedImage loaded = readPastedImage(file, pacer);
        QCOMPARE(argb(loaded.image), argb(noiseImage()));
        QCOMPARE(loaded.notes.size(), 1);
        LLOYD_VERIFY_CONTAINS(loaded.notes[0], note);
    }

    void leavesCanvasClearAroundFrame_data() {
        const QImage image = indexedRowOf({0xffc86432});
        QTest::addColumn<QByteArray>("file");
        QTest::newRow("GIF") << gifFile(image, {.frames = 2, .offset = {2, 0}});
        QTest::newRow("WebP") << losslessWebpFile(image, {.frames = 2, .offset = {2, 0}});
    }
    void leavesCanvasClearAroundFrame() {
        QFETCH(QByteArray, file);
        QCOMPARE(hexPixels(frameOf(readBytes(file), 0).image), "00000000 00000000 ffc86432");
    }

    void readsLargeImage_data() {
        QTest::addColumn<QSize>("size");
        QTest::newRow("36 megapixels") << QSize(6000, 6000);
        QTest::newRow("wider than a band") << QSize(900'000, 2);
    }
    void readsLargeImage() {
        QFETCH(QSize, size);
        QImage image(size, QImage::Format_Mono);
        image.setColorTable({0xff000000, 0xffffffff});
        image.fill(1);
        image.setPixel(image.rect().bottomRight(), 0);
        const LoadedImage loaded = readBytes(qtFile(image, "png"));
        QCOMPARE(loaded.image.size(), size);
        QCOMPARE(std::ranges::count(loaded.pixels(), 0xffffffff), size.width() * size.height() - 1);
        QCOMPARE(loaded.pixels().back(), 0xff000000);
    }

    void readsUnicodePath() {
        const ScratchFolder folder;
        Pacer pacer;
        QCOMPARE(readImage(folder.add("größe 色 🎨 %1.png", qtFile(noiseImage(), "png")), pacer).image.size(),
                 noiseImage().size());
    }

    void readsPipe() { QCOMPARE(argb(readThroughPipe(tiffFile(noiseImage())).image), argb(noiseImage())); }

    void adoptsImage_data() {
        QTest::addColumn<QImage>("image");
        QTest::addColumn<QString>("expected");
        QTest::newRow("faint") << rowOf({0x01c86432, 0x00abcdef}) << "01c86432 00000000";
        QTest::newRow("premultiplied") << rowOf({0x80ff0000}).convertToFormat(QImage::Format_ARGB32_Premultiplied)
                                       << "80ff0000";
        QTest::newRow("16 bits") << rowOf({0x80123456}).convertToFormat(QImage::Format_RGBA64) << "80123456";
        QTest::newRow("linear") << tagged(rowOf({0xff336600}), QColorSpace::SRgbLinear) << "ff7caa00";
    }
    void adoptsImage() {
        QFETCH(QImage, image);
        QTEST(hexPixels(adoptImage(image).image), "expected");
    }
};

LLOYD_SUITE(ImageReaderTest)

} // namespace lloyd::test

#include "image_reader_test.moc"
