#include "app/formats/images/qt_images.h"
#include "app/formats/palettes/palette_file.h"
#include "tests/app/scratch_folder.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QImage>

namespace lloyd::test {

class PaletteFileTest : public QObject {
    Q_OBJECT

    using Palette = std::vector<Argb>;

    static Palette read(const QByteArray& bytes) { return readPalette(ScratchFolder().add("palette.dat", bytes)); }

    static QByteArray written(const Palette& palette, const QString& suffix) {
        return encodePalette(palette, paletteFormatOf("a." + suffix), "Été");
    }

private Q_SLOTS:
    void writes_data() {
        QTest::addColumn<QByteArray>("expected");
        QTest::newRow("gpl") << QByteArray("GIMP Palette\nName: Été\nColumns: 0\n#\n255   0   0\t#ff0000\n");
        QTest::newRow("hex") << QByteArray("ff0000\n");
        QTest::newRow("CSS") << QByteArray(":root {\n  --color-1: #ff0000;\n}\n");
        QTest::newRow("json") << QByteArray(
            "{\n    \"colors\": [\n        \"#ff0000\"\n    ],\n    \"name\": \"Été\"\n}\n");
        QTest::newRow("ase") << QByteArray::fromHex("41534546 00010000 00000001 0001 00000024 0008 0023 0066 0066 0030 "
                                                    "0030 0030 0030 0000 52474220 3f800000 00000000 00000000 0002");
    }
    void writes() { QTEST(written({0xffff0000}, QTest::currentDataTag()), "expected"); }

    void writesASwatchSheet() {
        Palette palette(17, 0xff102030);
        palette.back() = 0x05c87b09;
        const QImage sheet = QImage::fromData(written(palette, "png"));
        QCOMPARE(sheet.size(), QSize(16 * 32, 2 * 32));
        QCOMPARE(sheet.pixel(511, 31), palette.front());
        QCOMPARE(sheet.pixel(31, 32), palette.back());
        QCOMPARE(sheet.pixel(32, 32), 0U);
    }

    void readsBackEveryLevelAndAlpha() {
        Palette palette{0, 0x80123456};
        for (int level = 0; level < 256; ++level) palette.push_back(qRgb(level, 255 - level, level / 2));
        for (const char* suffix : {"gpl", "ase", "hex"}) QCOMPARE(read(written(palette, suffix)), palette);
    }

    void readsBackColorTablesAndSheets() {
        const Palette opaque{0xff4d4220, 0xff000000, 0xfffffefd};
        for (const char* suffix : {"pal", "act", "png"}) QCOMPARE(read(written(opaque, suffix)), opaque);
        const Palette withClear{0xff010203, 0};
        for (const char* suffix : {"pal", "act"}) QCOMPARE(read(written(withClear, suffix)), withClear);
        LLOYD_VERIFY_CONTAINS(errorFrom([] { written(Palette(257, 0), "act"); }), "at most 256");
    }

    void readsOtherProgramsFiles_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<Palette>("expected");
        QTest::newRow("GPL from Windows")
            << QByteArray("\xef\xbb\xbfGIMP Palette\r\n#c\r\n\r\n1\t2\t3\tSky blue\r\n4 5 6")
            << Palette{0xff010203, 0xff040506};
        QTest::newRow("GPL with alpha") << QByteArray("GIMP Palette\nChannels: RGBA\n1 2 3 4 x\n")
                                        << Palette{0x04010203};
        QTest::newRow("hex with comments") << QByteArray("# Mine\n#FF8800, #abc // two\n; none\n01020380\n")
                                           << Palette{0xffff8800, 0xffaabbcc, 0x80010203};
        QTest::newRow("short hex that looks decimal")
            << QByteArray("000 333 666\n") << Palette{0xff000000, 0xff333333, 0xff666666};
        QTest::newRow("GPL with commas") << QByteArray("GIMP Palette\n1,2, 3\n") << Palette{0xff010203};
        QTest::newRow("JASC, padded") << QByteArray(
                                             "JASC-PAL\r\n0100\r\n4\r\n1 2 3\r\n4 5 6 7\r\n0 0 0\r\n0 0 0\r\n\x1a")
                                      << Palette{0xff010203, 0x07040506, 0xff000000};
        QTest::newRow("RIFF") << "RIFF" + QByteArray(4, 0) + "PAL data" +
                                     QByteArray::fromHex("0c000000 0003 0200 01020300 fffe0000")
                              << Palette{0xff010203, 0xfffffe00};
        QTest::newRow("ACT with no count")
            << QByteArray("\1\2\xf3").leftJustified(768, 0) << Palette{0xff0102f3, 0xff000000};
        QTest::newRow("hex of an ACT's size") << QByteArray("102030\r\n").repeated(96) << Palette(96, 0xff102030);
        QImage strip(3, 1, QImage::Format_RGB32);
        strip.fill(0xff304050);
        strip.setPixel(1, 0, 0xff010203);
        Pacer pacer;
        QTest::newRow("strip, enlarged") << encodePng(strip.scaled(24, 8), pacer) << Palette{0xff304050, 0xff010203};
        QTest::newRow("Paint.NET") << QByteArray("; paint.net Palette File\nFF102030\n") << Palette{0xff102030};
        QTest::newRow("ASE with a group, grey, CMYK and Lab")
            << QByteArray::fromHex("41534546 00010000 00000005 c001 00000006 0002 0041 0000"
                                   "0001 0000000e 0001 0000 47726179 3e4ccccd 0002"
                                   "0001 0000001a 0001 0000 434d594b 3f800000 00000000 00000000 00000000 0002"
                                   "0001 00000016 0001 0000 4c414220 3f000000 00000000 00000000 0002 c002 00000000")
            << Palette{0xff333333, 0xff00ffff, 0xff777777};
    }
    void readsOtherProgramsFiles() {
        QFETCH(QByteArray, bytes);
        QTEST(read(bytes), "expected");
    }

    void refusesWithACause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("no colours") << QByteArray();
        QTest::newRow("line 2 is not a colour") << QByteArray("ff0000\nff00zz\n");
        QTest::newRow("line 3 does not start with 3 numbers") << QByteArray("GIMP Palette\n1 2 3\n1 2 300\n");
        QTest::newRow("line 1 has red, green and blue as decimal") << QByteArray("255,255,255\n128,128,128\n");
        QTest::newRow("has 1 of its 2 colours") << QByteArray("JASC-PAL\n0100\n2\n1 2 3\n");
        QTest::newRow("line 4 is not 3 or 4 numbers") << QByteArray("JASC-PAL\n0100\n1\n1 2\n");
        QTest::newRow("PNG file is cut short") << written({0xffff0000}, "png").chopped(30);
        QTest::newRow("cut short") << written({0xffff0000, 0xff00ff00}, "ase").chopped(5);
    }
    void refusesWithACause() {
        QFETCH(QByteArray, bytes);
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { read(bytes); }), QTest::currentDataTag());
    }
};

LLOYD_SUITE(PaletteFileTest)

} // namespace lloyd::test

#include "palette_file_test.moc"
