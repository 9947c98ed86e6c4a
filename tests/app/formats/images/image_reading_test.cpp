#include "tests/app/formats/images/image_files.h"
#include "tests/app/quantize/test_images.h"
#include "tests/support/suites.h"

#include <QColorSpace>
#include <QTest>

#include <tiffio.h>

namespace lloyd::test {
namespace {

using Chunks = QList<std::pair<QByteArray, QByteArray>>;

/// With its chunks' data in hexadecimal, and without the resolution that Qt adds.
QByteArray pngWith(const QImage& image, const Chunks& chunks) {
    QByteArray png = qtFile(image, "png");
    png.remove(png.indexOf("pHYs") - 4, 21);
    for (const auto& [type, data] : chunks) png = withPngChunk(png, "IDAT", type, QByteArray::fromHex(data));
    return png;
}

QImage pixel(QRgb color) {
    return painted(1, 1, [=](int, int) { return color; });
}

QImage wideGreys(const QList<int>& samples) {
    QImage image(static_cast<int>(samples.size()), 1, QImage::Format_Grayscale16);
    std::ranges::copy(samples, reinterpret_cast<std::uint16_t*>(image.bits()));
    return image;
}

QByteArray cameraExif(int colorSpace, const QByteArray& index) {
    const auto entry = [](int tag, int type, int count, int value) {
        return littleEndian(2, {tag, type}) + littleEndian(4, {count, value});
    };
    const QByteArray end(4, '\0');
    return "II" + littleEndian(2, {42, 8, 0, 1}) + entry(TIFFTAG_EXIFIFD, TIFF_LONG, 1, 26) + end +
           littleEndian(2, {2}) + entry(EXIFTAG_COLORSPACE, TIFF_SHORT, 1, colorSpace) +
           entry(0xa005, TIFF_LONG, 1, 56) + end + littleEndian(2, {1, 1, TIFF_ASCII, 4, 0}) + index + '\0' + end;
}

QByteArray jpegWithExif(const QImage& image, const QByteArray& exif) {
    const QByteArray length = QByteArray::number(exif.size() + 8, 16).rightJustified(4, '0');
    return qtFile(image, "jpeg").insert(20, QByteArray::fromHex("ffe1" + length) + QByteArray("Exif\0\0", 6) + exif);
}

/// A grey TIFF of 1,000 samples that rise evenly from `low` to `high`. `oddities` replace those from the second on.
template <typename Sample>
QByteArray rampTiff(double low, double high, const QList<double>& oddities = {}, std::map<int, int> tags = {},
                    int count = 1000) {
    std::vector<Sample> samples(count);
    for (int i = 0; i < count; ++i)
        samples[i] =
            static_cast<Sample>(i > 0 && i <= oddities.size() ? oddities[i - 1] : low + (high - low) * i / (count - 1));
    tags.emplace(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    tags[TIFFTAG_SAMPLEFORMAT] = std::is_floating_point_v<Sample> ? SAMPLEFORMAT_IEEEFP
                                 : std::is_signed_v<Sample>       ? SAMPLEFORMAT_INT
                                                                  : SAMPLEFORMAT_UINT;
    return tiffFile(QByteArray(reinterpret_cast<const char*>(samples.data()), count * qsizetype{sizeof(Sample)}),
                    {.size = {count, 1}, .bits = 8 * sizeof(Sample), .samplesPerPixel = 1, .tags = tags});
}

/// A colourful disc with a soft edge, whose inside and outside have alphas that vary down from 255 and up from 0.
QImage cutOut(int innerNoise, int outerNoise) {
    return painted(128, 128, [=](int x, int y) {
        const int alpha = qRound(255 * (56 - std::hypot(x - 64, y - 64)) / 3), patch = x / 8 + y / 8;
        const int noisy = alpha > 240 ? 255 - patch % (innerNoise + 1) : alpha < 15 ? patch % (outerNoise + 1) : alpha;
        return qRgba(2 * x, 2 * y, 90, noisy);
    });
}

LoadedImage read(const QByteArray& file, const ImageReading& reading = {}) {
    Pacer pacer;
    return readPastedImage(file, pacer, reading);
}

QString resolutionOf(const LoadedImage& image) {
    if (!image.resolution) return "none";
    const auto [x, y, perMetre] = *image.resolution;
    if (!perMetre) return QString::number(x / y, 'f', 2) + " to 1";
    return QString("%1 x %2").arg(qRound(x * metresPerInch)).arg(qRound(y * metresPerInch));
}

} // namespace

/// What the reader decides about colours, ranges and alphas, and what it keeps and reports beside the pixels.
class ImageReadingTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    // The expected colours were worked out from the standards' formulas and matrices.
    void appliesColorTags_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QRgb>("expected");
        const auto add = [](const char* name, const QByteArray& file, QRgb rgb) { QTest::newRow(name) << file << rgb; };
        const QImage image = pixel(0xff669933);
        const std::pair<QByteArray, QByteArray> linear = {"gAMA", "000186a0"}, srgb = {"sRGB", "00"};
        const std::pair<QByteArray, QByteArray> adobe = {
            "cHRM", "00007a26 00008084 0000fa00 000080e8 00005208 00011558 00003a98 00001770"};
        const std::pair<QByteArray, QByteArray> profile = {
            "iCCP", "6e0000" + qCompress(QColorSpace(QColorSpace::DisplayP3).iccProfile(), 0).mid(4).toHex()};
        constexpr QRgb stored = 0x669933, fromLinear = 0xaacb7c, fromP3 = 0x559b17, fromAdobe = 0x439a22;

        add("gAMA", pngWith(image, {linear}), fromLinear);
        add("gAMA, palette", pngWith(image.convertToFormat(QImage::Format_Indexed8, QList<QRgb>{0xff669933}), {linear}),
            fromLinear);
        add("gAMA, grey", pngWith(pixel(grey(51)).convertToFormat(QImage::Format_Grayscale8), {linear}), 0x7c7c7c);
        add("gAMA, 16-bit grey", pngWith(wideGreys({100}), {linear}), 0x050505);
        add("gAMA of 0", pngWith(image, {{"gAMA", "00000000"}}), stored);
        add("gAMA with a wrong checksum", pngWith(image, {linear}).replace("\x01\x86\xa0", "\x01\x86\xa1"), stored);
        add("cHRM and gAMA", pngWith(image, {adobe, {"gAMA", "0000b18f"}}), fromAdobe);
        add("cHRM of zeros", pngWith(image, {{"cHRM", QByteArray(64, '0')}, linear}), fromLinear);
        add("sRGB before gAMA", pngWith(image, {linear, adobe, srgb}), stored);
        add("iCCP before sRGB", pngWith(image, {srgb, linear, profile}), fromP3);
        add("gAMA after a damaged iCCP", pngWith(image, {linear, {"iCCP", "6e000001"}}), fromLinear);
        add("cICP before iCCP", pngWith(image, {profile, {"cICP", "01080001"}}), fromLinear);
        add("iCCP after an unknown cICP", pngWith(image, {profile, {"cICP", "02020001"}}), fromP3);
        add("Display P3", pngWith(image, {{"cICP", "0c0d0001"}}), fromP3);
        add("BT.709", pngWith(pixel(grey(102)), {{"cICP", "01010001"}}), 0x737373);
        add("narrow range", pngWith(pixel(0xff10eb7e), {{"cICP", "010d0000"}}), 0x00ff80);
        add("narrow range, 16 bits", pngWith(wideGreys({60160}), {{"cICP", "010d0000"}}), 0xffffff);
        add("PQ's reference white", pngWith(wideGreys({38055}), {{"cICP", "09100001"}}), 0xffffff);
        add("PQ's 18% grey", pngWith(wideGreys({26928}), {{"cICP", "09100001"}}), 0x767676);
        add("HLG's reference white", pngWith(wideGreys({49151}), {{"cICP", "09120001"}}), 0xffffff);
        add("HLG's 26 cd/m2", pngWith(wideGreys({24809}), {{"cICP", "09120001"}}), 0x646464);

        const QByteArray dcf = cameraExif(0xffff, "R03");
        add("DCF, JPEG", jpegWithExif(image, dcf), fromAdobe);
        add("DCF, PNG", pngWith(image, {{"eXIf", dcf.toHex()}}), fromAdobe);
        add("DCF, WebP", losslessWebpFile(image, {.exif = dcf}), fromAdobe);
        add("EXIF's colour space 2", losslessWebpFile(image, {.exif = cameraExif(2, "R98")}), fromAdobe);
        add("EXIF's sRGB", losslessWebpFile(image, {.exif = cameraExif(1, "R03")}), stored);
        add("uncalibrated alone", losslessWebpFile(image, {.exif = cameraExif(0xffff, "R98")}), stored);
        add("a profile before DCF", pngWith(image, {{"eXIf", dcf.toHex()}, profile}), fromP3);
    }
    void appliesColorTags() {
        QFETCH(QByteArray, file);
        QFETCH(QRgb, expected);
        const int slack = file.startsWith("\xff\xd8") ? 2 : 1; // JPEG rounds.
        const LoadedImage loaded = read(file);
        const QRgb got = loaded.gamut.toSrgb(loaded.pixels()[0]);
        for (const int shift : {0, 8, 16})
            QVERIFY2(qAbs(qBlue(got >> shift) - qBlue(expected >> shift)) <= slack, QByteArray::number(got, 16));
    }

    void keepsExactColorsUnderTagsThatMeanSrgb() {
        const QImage image = noiseImage().convertToFormat(QImage::Format_RGB32);
        const QByteArray primaries = "00007a26 00008084 0000fa00 000080e8 00007530 0000ea60 00003a98 00001770";
        for (const Chunks& chunks : {Chunks{{"gAMA", "0000b18f"}}, Chunks{{"gAMA", "0000afc8"}, {"cHRM", primaries}},
                                     Chunks{{"cICP", "010d0001"}}}) {
            const LoadedImage loaded = read(pngWith(image, chunks));
            QCOMPARE(loaded.image, image);
            QVERIFY(!loaded.losses);
        }
    }

    void rollsOffHighlights() {
        // 20, 203, 400, 700 and 1,000 cd/m².
        const QByteArray file = pngWith(wideGreys({23397, 38055, 42767, 46727, 49271}), {{"cICP", "09100001"}});
        const LoadedImage loaded = read(file);
        QList<int> levels;
        for (const Argb color : loaded.pixels()) levels << qGreen(color);
        QCOMPARE(levels, QList({88, 229, 250, 255, 255}));
        QVERIFY(loaded.losses.testFlag(Loss::ToneMapping));
        QCOMPARE(read(file, loaded.reading).image, loaded.image);
    }

    void stretchesToTheRangeInUse_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QList<int>>("ends"); // The levels of the first and the last pixel.
        QTest::addColumn<bool>("stretched");
        const auto add = [](const char* name, const QByteArray& file, const QList<int>& ends, bool stretched = true) {
            QTest::newRow(name) << file << ends << stretched;
        };
        using std::int16_t, std::uint16_t;
        add("12 bits in 16", rampTiff<uint16_t>(819, 3686), {51, 230});
        add("12 bits, half used", rampTiff<uint16_t>(0, 2000), {0, 255});
        add("14 bits that saturate", rampTiff<uint16_t>(0, 16383), {0, 255});
        add("14 bits that are declared", rampTiff<uint16_t>(0, 8192, {}, {{TIFFTAG_MAXSAMPLEVALUE, 16383}}), {0, 128});
        add("a thermal image", rampTiff<uint16_t>(7000, 7500), {0, 255});
        add("hot pixels", rampTiff<uint16_t>(0, 4095, {65535, 50000, 41000}), {0, 255});
        add("white is zero", rampTiff<uint16_t>(0, 4095, {}, {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE}}),
            {255, 0});
        add("16 bits in 32", rampTiff<std::uint32_t>(13107, 65535), {51, 255});
        add("signed", rampTiff<int16_t>(-1000, 3000), {0, 255});
        add("signed, none negative", rampTiff<int16_t>(0, 32767), {0, 255});
        add("signed, with a fill value", rampTiff<int16_t>(0, 900, QList<double>(300, -32768)), {0, 224});
        add("floats to 255", rampTiff<float>(22, 240), {22, 240});
        add("floats about 0", rampTiff<double>(-1, 1), {0, 255});
        add("tiny floats", rampTiff<float>(0, 1e-6), {0, 255});
        add("floats with gaps", rampTiff<float>(0, 255, {NAN, INFINITY, -9999, 1e30}), {0, 255});
        add("12 bits on a black level", rampTiff<uint16_t>(200, 4295), {12, 255});
        add("13 bits of grey", rampTiff<uint16_t>(0, 8000), {0, 255});
        add("a dark subject on white", rampTiff<float>(0, 100, QList<double>(300, 255)), {0, 100});
        add("bright marks on black", rampTiff<float>(230, 255, QList<double>(300, 0)), {230, 255});
        add("PNG", pngWith(wideGreys({0, 2000, 4095}), {}), {0, 255});

        add("a dark photo", rampTiff<uint16_t>(0, 10'000), {0, 39}, false);
        add("a dark 8-bit photo", rampTiff<std::uint8_t>(0, 12), {0, 12}, false);
        add("one saved in 16 bits", pngWith(wideGreys({0, 257, 12 * 257}), {}), {0, 12}, false);
        add("one in linear light", pngWith(wideGreys({0, 100, 3000}), {{"gAMA", "000186a0"}}), {0, 60}, false);
        add("a night with lamps", rampTiff<uint16_t>(0, 3000, {5000, 9000, 16000, 30000, 50000, 65535}), {0, 12},
            false);
        QList<double> moon;
        for (int tone = 0; tone < 20; ++tone) moon << 37'000 + 800 * tone;
        add("a night with the moon", rampTiff<uint16_t>(0, 1200, moon, {}, 5000), {0, 5}, false);
        add("dark floats", rampTiff<float>(0, 0.05), {0, 13}, false);
        add("floats to 1", rampTiff<float>(0.2, 0.4), {51, 102}, false);
        add("floats with highlights", rampTiff<float>(0, 1, {1.5, 2.5, 4}), {0, 255}, false);
    }
    void stretchesToTheRangeInUse() {
        QFETCH(QByteArray, file);
        const LoadedImage loaded = read(file);
        QTEST(QList({qGreen(loaded.pixels().front()), qGreen(loaded.pixels().back())}), "ends");
        QTEST(loaded.notes.join(' ').contains("stretched"), "stretched");
        QTEST(loaded.losses.testFlag(Loss::Stretching), "stretched");
        QCOMPARE(read(file, loaded.reading).image, loaded.image);
    }

    void stretchesAlphaOfTheSameDepth() {
        const TiffOptions rgba = {.size = {2, 1}, .bits = 16, .samplesPerPixel = 4};
        for (const int opaque : {4095, 65535})
            QCOMPARE(
                hexPixels(read(tiffFile(littleEndian(2, {4095, 0, 819, opaque, 0, 0, 0, opaque / 5}), rgba)).image),
                "ffff0033 33000000");
    }

    void stretchesPastedPixels() { QCOMPARE(hexPixels(adoptImage(wideGreys({819, 4095})).image), "ff333333 ffffffff"); }

    void snapsNoisyAlphas_data() {
        QTest::addColumn<QImage>("image");
        QTest::addColumn<int>("clear");
        QTest::addColumn<int>("opaque");
        const auto colorful = [](const auto& alphaAt) {
            return painted(128, 128, [&](int x, int y) { return qRgba(2 * x, 2 * y, 90, alphaAt(x, y)); });
        };
        QTest::newRow("253 to 255") << cutOut(2, 0) << 0 << 253;
        QTest::newRow("250 to 255, in a haze") << cutOut(5, 3) << 3 << 250;
        QTest::newRow("248 to 255") << cutOut(7, 0) << 0 << 248;
        QTest::newRow("one alpha throughout") << colorful([](int, int) { return 250; }) << 0 << 255;
        QTest::newRow("a wide spread") << cutOut(14, 0) << 0 << 255;
        QTest::newRow("a clean cut-out") << cutOut(0, 0) << 0 << 255;
        QTest::newRow("a fade") << colorful([](int x, int y) { return 2 * x + y % 2; }) << 0 << 255;
        QTest::newRow("a shadow") << colorful([](int x, int y) {
            return qRound(160 * std::exp(-(x * x + y * y) / 2000.0));
        }) << 0 << 255;
        QTest::newRow("a translucent panel") << colorful([](int x, int) { return x < 64 ? 255 : 242; }) << 0 << 255;
        QTest::newRow("a graphic") << painted(64, 64, [](int x, int) { return qRgba(9, 9, 9, 254 + x % 2); }) << 0
                                   << 255;
    }
    void snapsNoisyAlphas() {
        QFETCH(QImage, image);
        QFETCH(int, clear);
        QFETCH(int, opaque);
        const LoadedImage loaded = read(pngWith(image, {}));
        const AlphaReading limits = loaded.reading.alpha.value_or(AlphaReading{-1, -1});
        QCOMPARE(QList({limits.clear, limits.opaque}), QList({clear, opaque}));
        QCOMPARE(loaded.image, painted(image.width(), image.height(), [&](int x, int y) {
                     const QRgb color = image.pixel(x, y);
                     return qAlpha(color) <= clear ? 0 : qAlpha(color) >= opaque ? color | 0xff000000 : color;
                 }));
        QCOMPARE(loaded.losses.testFlag(Loss::Alpha), clear > 0 || opaque < 255);
    }

    void readsResolution_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("expected");
        QImage image = pixel(0xff669933);
        image.setDotsPerMeterX(11811);
        image.setDotsPerMeterY(5906);
        const QByteArray exif = "II" + littleEndian(2, {42, 8, 0, 2, TIFFTAG_XRESOLUTION, TIFF_RATIONAL, 1, 0, 38, 0}) +
                                littleEndian(2, {TIFFTAG_YRESOLUTION, TIFF_RATIONAL}) +
                                littleEndian(4, {1, 46, 0, 408, 2, 98, 1});
        for (const char* format : {"png", "jpeg", "bmp"}) QTest::newRow(format) << qtFile(image, format) << "300 x 150";
        QTest::newRow("turned") << withPngChunk(qtFile(image, "png"), "IDAT", "eXIf", exifBlock(6)) << "150 x 300";
        QTest::newRow("JFIF before EXIF") << jpegWithExif(image, exif) << "300 x 150";
        QTest::newRow("EXIF before a stock JFIF")
            << jpegWithExif(image, exif).replace(13, 5, QByteArray::fromHex("0100480048")) << "204 x 98";
        QTest::newRow("JPEG's EXIF") << jpegWithExif(image, exif).replace(13, 1, QByteArray(1, 0)) << "204 x 98";
        QTest::newRow("WebP") << losslessWebpFile(image, {.exif = exif}) << "204 x 98";
        for (const char* mode : {"w", "wb8"})
            QTest::addRow("TIFF, %s", mode) << tiffFile(image, {.mode = mode, .dotsPerInch = {204, 98}}) << "204 x 98";
        QTest::newRow("only a shape") << pngWith(image, {{"pHYs", "00000001 00000004 00"}}) << "0.25 to 1";
        QTest::newRow("square, with no unit") << pngWith(image, {{"pHYs", "00000001 00000001 00"}}) << "none";
        QTest::newRow("zero") << pngWith(image, {{"pHYs", "00000000 00000000 01"}}) << "none";
        QTest::newRow("none") << tiffFile(image) << "none";
    }
    void readsResolution() {
        QFETCH(QByteArray, file);
        QTEST(resolutionOf(read(file)), "expected");
    }

    void reportsLosses_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("expected");
        const QImage image = noiseImage();
        QTest::newRow("plain") << qtFile(image, "png") << "";
        QTest::newRow("8 bits saved as 16") << pngWith(wideGreys({257, 65535}), {}) << "";
        QTest::newRow("16 bits") << pngWith(wideGreys({258, 65535}), {}) << "bits";
        QTest::newRow("frames") << gifFile(image, {.frames = 2}) << "frames";
        QTest::newRow("pages") << tiffFile(image, {.pages = 2}) << "pages";
        QTest::newRow("a wide gamut") << tiffFile(image, {.profile = QColorSpace(QColorSpace::DisplayP3).iccProfile()})
                                      << "";
        QTest::newRow("gamut") << tiffFile(image, {.profile = QColorSpace(QColorSpace::SRgbLinear).iccProfile()})
                               << "gamut";
        QTest::newRow("profile") << tiffFile(image, {.profile = QByteArray(200, 'x')}) << "profile";
        QTest::newRow("channels") << tiffFile(QByteArray("abcd"),
                                              {.size = {1, 1}, .samplesPerPixel = 4, .extraSample = 0})
                                  << "channels";
        QTest::newRow("NaN") << rampTiff<float>(0, 1, {NAN}) << "bits clipping";
    }
    void reportsLosses() {
        QFETCH(QByteArray, file);
        QTEST(lossNames(read(file).losses).join(' '), "expected");
    }
};

LLOYD_SUITE(ImageReadingTest)

} // namespace lloyd::test

#include "image_reading_test.moc"
