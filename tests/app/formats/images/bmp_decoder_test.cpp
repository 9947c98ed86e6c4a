#include "tests/app/formats/images/image_files.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QColorSpace>

namespace lloyd::test {
namespace {

QByteArray bmpFile(const QByteArray& headers, const char* hexBytes) {
    const QByteArray pixels = QByteArray::fromHex(hexBytes);
    return "BM" + littleEndian(4, {14 + headers.size() + pixels.size(), 0, 14 + headers.size()}) + headers + pixels;
}

/// A header of 40 bytes, followed within its stated length by `more`.
QByteArray info(int width, int height, int bits, int compression, const QByteArray& more = {}) {
    return littleEndian(4, {40 + more.size(), width, height}) + littleEndian(2, {1, bits}) +
           littleEndian(4, {compression, 0, 0, 0, 0, 0}) + more;
}

QByteArray twoColors() {
    return QByteArray::fromHex("33221100 ccbbaa00");
}

} // namespace

class BmpDecoderTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void readsPixels_data() {
        const QByteArray argbMasks = littleEndian(4, {0xff0000, 0xff00, 0xff, 0xff000000});
        const QByteArray linear = QColorSpace(QColorSpace::SRgbLinear).iccProfile();
        const QByteArray version5 =
            argbMasks + "DEBM" + QByteArray(52, '\0') + littleEndian(4, {124, linear.size(), 0});
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("expected");
        QTest::newRow("bottom up") << bmpFile(info(1, 2, 24, 0), "03020100 06050400") << "ff040506 ff010203";
        QTest::newRow("top down") << bmpFile(info(1, -2, 24, 0), "03020100 06050400") << "ff010203 ff040506";
        QTest::newRow("last row unpadded") << bmpFile(info(1, 1, 24, 0), "030201") << "ff010203";
        QTest::newRow("OS/2") << bmpFile(littleEndian(2, {12, 0, 2, 1, 1, 1}) + "321cba", "80000000")
                              << "ff616263 ff313233";
        QTest::newRow("4 bits, short palette")
            << bmpFile(info(2, 1, 4, 0) + twoColors(), "10000000") << "ffaabbcc ff112233";
        QTest::newRow("555") << bmpFile(info(1, 1, 16, 0), "107c0000") << "ffff0084";
        QTest::newRow("565") << bmpFile(info(1, 1, 16, 3) + littleEndian(4, {0xf800, 0x7e0, 0x1f}), "1f040000")
                             << "ff0082ff";
        QTest::newRow("10-bit channels") << bmpFile(info(1, 1, 32, 3) + littleEndian(4, {0x3ff00000, 0xffc00, 0x3ff}),
                                                    "0002f03f")
                                         << "ffff0080";
        QTest::newRow("alpha mask after the header")
            << bmpFile(info(1, 1, 32, 6) + argbMasks, "3264c880") << "80c86432";
        QTest::newRow("2 bits") << bmpFile(info(2, 1, 2, 0) + twoColors(), "40000000") << "ffaabbcc ff112233";
        QTest::newRow("spare byte") << bmpFile(info(1, 1, 32, 0), "03020140") << "ff010203";
        QTest::newRow("alpha") << bmpFile(info(2, 1, 32, 3, argbMasks), "09090900 3264c801") << "00000000 01c86432";
        QTest::newRow("alpha left at zero") << bmpFile(info(1, 1, 32, 3, argbMasks), "03020100") << "ff010203";
        QTest::newRow("profile") << bmpFile(info(1, 1, 32, 3, version5) + linear, "006633ff") << "ff7caa00";
        QTest::newRow("RLE8") << bmpFile(info(3, 2, 8, 1) + twoColors(), "0003 01000100 0000 0300 0001")
                              << "ff112233 ff112233 ff112233 ffaabbcc ff112233 ffaabbcc";
        QTest::newRow("RLE4") << bmpFile(info(3, 1, 4, 2) + twoColors(), "0310 0001") << "ffaabbcc ff112233 ffaabbcc";
        QTest::newRow("RLE with a jump") << bmpFile(info(2, 2, 8, 1) + twoColors(), "0002 0101 0101 0001")
                                         << "00000000 ffaabbcc 00000000 00000000";
    }
    void readsPixels() {
        QFETCH(QByteArray, file);
        QTEST(hexPixels(readBytes(file).image), "expected");
    }

    void refusesRunsCutShort() {
        LLOYD_VERIFY_CONTAINS(errorFrom([] { readBytes(bmpFile(info(3, 2, 8, 1) + twoColors(), "0300 0000")); }),
                              "cut short");
    }

    void refusesPixelsBeyondEndOfPipe() {
        const QByteArray file = bmpFile(info(1, 1, 24, 0), "03020100").replace(10, 4, littleEndian(4, {1000}));
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { readThroughPipe(file); }), "cut short");
    }

    void namesUnsupportedCompression() {
        LLOYD_VERIFY_CONTAINS(errorFrom([] { readBytes(bmpFile(info(1, 1, 0, 4), "00")); }),
                              "not supported (compression 4");
    }
};

LLOYD_SUITE(BmpDecoderTest)

} // namespace lloyd::test

#include "bmp_decoder_test.moc"
