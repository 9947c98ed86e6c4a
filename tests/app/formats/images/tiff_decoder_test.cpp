#include "tests/app/formats/images/image_files.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <lcms2.h>
#include <tiffio.h>

namespace lloyd::test {
namespace {

QByteArray linearGreyProfile() {
    cmsToneCurve* curve = cmsBuildGamma(nullptr, 1);
    cmsHPROFILE profile = cmsCreateGrayProfile(cmsD50_xyY(), curve);
    QByteArray bytes(4096, '\0');
    cmsUInt32Number size = bytes.size();
    cmsSaveProfileToMem(profile, bytes.data(), &size);
    cmsCloseProfile(profile);
    cmsFreeToneCurve(curve);
    return bytes.first(size);
}

QByteArray floats(std::initializer_list<float> values) {
    return {reinterpret_cast<const char*>(values.begin()), static_cast<qsizetype>(values.size() * sizeof(float))};
}

} // namespace

class TiffDecoderTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void readsSamples_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* name, int photometric, TiffOptions options, const QByteArray& samples,
                            const QString& expected) {
            options.size = {static_cast<int>(expected.count(' ') + 1), 1};
            options.tags[TIFFTAG_PHOTOMETRIC] = photometric;
            QTest::newRow(name) << tiffFile(samples, options) << expected;
        };
        const auto hex = QByteArray::fromHex;
        constexpr int grey = PHOTOMETRIC_MINISBLACK;
        constexpr int rgb = PHOTOMETRIC_RGB;
        constexpr int cmyk = PHOTOMETRIC_SEPARATED;
        constexpr int straight = EXTRASAMPLE_UNASSALPHA;
        const QByteArray wide = littleEndian(2, {128, 129, 65406});

        add("grey and alpha", grey, {.samplesPerPixel = 2, .extraSample = straight}, hex("c801 4080"),
            "01c8c8c8 80404040");
        add("16-bit grey and alpha", grey, {.bits = 16, .samplesPerPixel = 2, .extraSample = straight},
            hex("c8c8 0101"), "01c8c8c8");
        add("grey with a profile", grey, {.samplesPerPixel = 1, .profile = linearGreyProfile()}, hex("01 33"),
            "ff0d0d0d ff7c7c7c");
        add("16-bit grey with a profile", grey, {.bits = 16, .samplesPerPixel = 1, .profile = linearGreyProfile()},
            littleEndian(2, {100}), "ff050505");
        add("fax", PHOTOMETRIC_MINISWHITE,
            {.bits = 1, .samplesPerPixel = 1, .tags = {{TIFFTAG_COMPRESSION, COMPRESSION_CCITTFAX4}}}, hex("40"),
            "ffffffff ff000000 ffffffff");
        add("4 bits", grey, {.bits = 4, .samplesPerPixel = 1}, hex("1e"), "ff111111 ffeeeeee");
        add("12 bits", grey, {.bits = 12, .samplesPerPixel = 1}, hex("333ccc"), "ff333333 ffcccccc");
        add("signed", grey, {.samplesPerPixel = 1, .tags = {{TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_INT}}}, hex("80 7f"),
            "ff000000 ffffffff");
        add("16 bits", rgb, {.bits = 16}, wide, "ff0001fe");
        add("16 bits, big-endian", rgb, {.bits = 16, .mode = "wb"}, wide, "ff0001fe");
        add("16 bits in planes", rgb, {.bits = 16, .tags = {{TIFFTAG_PLANARCONFIG, PLANARCONFIG_SEPARATE}}}, wide,
            "ff0001fe");
        add("floating point", rgb, {.bits = 32, .tags = {{TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP}}},
            floats({0, 0.2F, 1}), "ff0033ff");
        add("faint alpha", rgb, {.samplesPerPixel = 4, .extraSample = straight}, hex("c8643201"), "01c86432");
        add("premultiplied", rgb, {.samplesPerPixel = 4, .extraSample = EXTRASAMPLE_ASSOCALPHA}, hex("33110033"),
            "33ff5500");
        add("a channel that is not alpha", rgb, {.samplesPerPixel = 4, .extraSample = EXTRASAMPLE_UNSPECIFIED},
            hex("c8643200"), "ffc86432");
        add("alpha that is not declared", rgb, {.samplesPerPixel = 4}, hex("c8643280"), "80c86432");
        add("CMYK", cmyk, {.samplesPerPixel = 4}, hex("ff330033"), "ff00a3cc");
        add("CMYK and alpha", cmyk, {.samplesPerPixel = 5, .extraSample = straight}, hex("ff33003380"), "8000a3cc");
        add("palette", PHOTOMETRIC_PALETTE,
            {.bits = 1, .samplesPerPixel = 1, .palette = {0x1111, 0x2222, 0x3333, 0x4444, 0x5555, 0x6666}}, hex("80"),
            "ff224466 ff113355");
        add("palette of 8-bit values", PHOTOMETRIC_PALETTE,
            {.bits = 1, .samplesPerPixel = 1, .palette = {1, 2, 3, 4, 5, 6}}, hex("80"), "ff020406 ff010305");
        add("Lab", PHOTOMETRIC_CIELAB, {}, hex("800000 80ec14"), "ff777777 ff5d8154");
        add("16-bit Lab", PHOTOMETRIC_CIELAB, {.bits = 16}, littleEndian(2, {0x8080, -20 * 256, 20 * 256}), "ff5d8154");
        add("YCbCr", PHOTOMETRIC_YCBCR, {}, hex("408080 4c55ff"), "ff404040 fffe0000");
    }
    void readsSamples() {
        QFETCH(QByteArray, file);
        QTEST(hexPixels(readBytes(file).image), "expected");
    }

    void notesProfileOfAnotherModel() {
        const LoadedImage loaded =
            readBytes(tiffFile(QByteArray("\x10\x20\x30"), {.size = {1, 1}, .profile = linearGreyProfile()}));
        QCOMPARE(hexPixels(loaded.image), "ff102030");
        LLOYD_VERIFY_CONTAINS(loaded.notes.join(' '), "profile");
    }

    void notesWhatItLeavesOut() {
        const auto notesOf = [](TiffOptions options) {
            options.size = {1, 1};
            return readBytes(tiffFile(QByteArray(12, 'a'), options)).notes.join(' ');
        };
        QCOMPARE(notesOf({.samplesPerPixel = 4, .extraSample = EXTRASAMPLE_UNASSALPHA}), "");
        LLOYD_VERIFY_CONTAINS(notesOf({.samplesPerPixel = 4, .extraSample = EXTRASAMPLE_UNSPECIFIED}), "left out");
    }

    void readsTheFullImageAfterAPreview() {
        QByteArray file = tiffFile(
            QByteArray("abc"), {.size = {1, 1}, .tags = {{TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE}}, .pages = 2});
        // The second page becomes a full image of another colour.
        file[file.lastIndexOf(littleEndian(2, {TIFFTAG_SUBFILETYPE, TIFF_LONG})) + 8] = 0;
        file.replace(file.lastIndexOf("abc"), 3, "def");
        const LoadedImage loaded = readBytes(file);
        QCOMPARE(hexPixels(loaded.image), "ff646566");
        QCOMPARE(loaded.notes, QStringList());
    }

    void notesTheBadLinesOfAFax() {
        const QImage noise = noiseImage({64, 64});
        const QByteArray rows(reinterpret_cast<const char*>(noise.constBits()), noise.sizeInBytes());
        for (const int compression : {COMPRESSION_CCITTFAX3, COMPRESSION_CCITTFAX4}) {
            QByteArray file = tiffFile(
                rows, {.size = {512, 64},
                       .bits = 1,
                       .samplesPerPixel = 1,
                       .tags = {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE}, {TIFFTAG_COMPRESSION, compression}}});
            QCOMPARE(readBytes(file).notes, QStringList());
            file.replace(file.size() / 2, 40, QByteArray(40, '\x03'));
            LLOYD_VERIFY_CONTAINS(readBytes(file).notes.join(' '), "damaged lines");
        }
    }

    void refusesARunThatOverflowsItsRow() {
        const QByteArray file =
            tiffFile(QByteArray(60, 'a'), {.size = {10, 2}, .tags = {{TIFFTAG_COMPRESSION, COMPRESSION_PACKBITS}}});
        QCOMPARE(file.sliced(8, 4).toHex(), "e361e361");
        QCOMPARE(readBytes(file).notes, QStringList());
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { readBytes(QByteArray(file).replace(8, 1, "\xd0")); }), "is damaged");
    }

    void neverGivesWrongPixelsPastAChecksum() {
        const QImage image = noiseImage();
        const QByteArray file = tiffFile(image, {.tags = {{TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE}}});
        const QImage whole = readBytes(file).image;
        for (qsizetype at = 10; at < file.size() / 2; at += 13) {
            QByteArray damaged = file;
            damaged[at] ^= 0x55;
            QImage read = whole;
            errorFrom([&] { read = readBytes(damaged).image; });
            QVERIFY2(read == whole, QByteArray::number(at));
        }
    }

    void passesOverAnUnknownTag() {
        QByteArray file = tiffFile(QByteArray("abc"), {.size = {1, 1}, .tags = {{TIFFTAG_ORIENTATION, 1}}});
        const qsizetype tag = file.indexOf(littleEndian(2, {TIFFTAG_ORIENTATION, TIFF_SHORT}));
        QCOMPARE_GT(tag, 0);
        QCOMPARE(hexPixels(readBytes(file.replace(tag, 2, littleEndian(2, {60'000}))).image), "ff616263");
    }

    void refusesOtherInks() {
        const QByteArray file =
            tiffFile(QByteArray("abcd"),
                     {.size = {1, 1},
                      .samplesPerPixel = 4,
                      .tags = {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_SEPARATED}, {TIFFTAG_INKSET, INKSET_MULTIINK}}});
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { readBytes(file); }), "inks other than CMYK");
    }
};

LLOYD_SUITE(TiffDecoderTest)

} // namespace lloyd::test

#include "tiff_decoder_test.moc"
