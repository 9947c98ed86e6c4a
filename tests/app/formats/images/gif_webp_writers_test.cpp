#include "app/formats/images/gif_writer.h"
#include "app/formats/images/image_format.h"
#include "app/formats/images/webp_writer.h"
#include "tests/app/formats/images/image_files.h"
#include "tests/app/quantize/test_images.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QBuffer>
#include <QImageReader>
#include <QRandomGenerator>

namespace lloyd::test {

class GifWebPWritersTest : public QObject {
    Q_OBJECT

    static IndexedImage noise(QSize size, int colors) {
        QRandomGenerator random(colors);
        IndexedImage image{size, Labels(static_cast<std::size_t>(size.width()) * size.height(), colors), {}};
        for (int entry = 0; entry < colors; ++entry) image.palette.push_back(random.generate() | 0xff000000);
        for (std::size_t i = 0; i < image.labels.size(); ++i) image.labels.view().set(i, random.bounded(colors));
        return image;
    }

    static QString hexOf(const IndexedImage& image) {
        const int width = image.size.width();
        return hexPixels(painted(width, image.size.height(),
                                 [&](int x, int y) { return image.palette[image.labels[y * width + x]]; }));
    }

    QByteArray gifOf(const IndexedImage& image) { return encodeGif(image, m_pacer); }

    Pacer m_pacer;

private Q_SLOTS:
    void eachWrittenFormatAloneRecognisesItsOutput() {
        QCOMPARE(writtenImageSuffixes(), (QStringList{"png", "gif", "webp", "svg", "pdf"}));
        for (const ImageFormat& written : writtenImageFormats()) {
            if (written.trace) continue;
            const QByteArray file = written.encode(noise({9, 7}, 5), m_pacer);
            QVERIFY(written.couldHaveEncoded(file.first(64)));
            for (const ImageFormat& format : imageFormats())
                QCOMPARE(format.recognises(file), format.name == written.name);
        }
    }

    void keepEveryPixel_data() {
        QTest::addColumn<int>("colors");
        for (const int colors : {1, 2, 5, 256}) QTest::addRow("%d colours", colors) << colors;
    }
    void keepEveryPixel() {
        QFETCH(int, colors);
        IndexedImage image = noise({131, 70}, colors);
        if (colors > 2) image.palette[3] = 0;
        QCOMPARE(hexPixels(readBytes(gifOf(image)).image), hexOf(image));
        QCOMPARE(hexPixels(readBytes(encodeLosslessWebP(image, m_pacer)).image), hexOf(image));
    }

    void webPHoldsManyColorsAndAlpha() {
        IndexedImage image = noise({50, 40}, 700);
        image.palette[0] = 0x02c87b09;
        QCOMPARE(hexPixels(readBytes(encodeLosslessWebP(image, m_pacer)).image), hexOf(image));
    }

    void gifHardensTranslucentEntries() {
        IndexedImage image = noise({20, 20}, 3);
        image.palette = {0x7f102030, 0x80405060, 0};
        const QImage read = readBytes(gifOf(image)).image;
        image.palette = {0, 0xff405060, 0};
        QCOMPARE(hexPixels(read), hexOf(image));
    }

    void gifAnimatesWithAPaletteForEachFrame() {
        using namespace std::chrono_literals;
        GifEncoder gif({30, 20}, GifEncoder::Kind::Looping);
        for (const int colors : {4, 200}) gif.add(noise({30, 20}, colors), m_pacer, 250ms);
        QByteArray bytes = gif.finish();
        QBuffer buffer(&bytes);
        QImageReader reader(&buffer, "gif");
        for (const int colors : {4, 200}) {
            QCOMPARE(hexPixels(reader.read()), hexOf(noise({30, 20}, colors)));
            QCOMPARE(reader.nextImageDelay(), 250);
        }
        QCOMPARE(reader.loopCount(), -1);
    }

    void nameTheirLimits() {
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { gifOf(noise({9, 9}, 257)); }), "at most 256 colours");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { gifOf(noise({65'536, 1}, 2)); }), "65,535 pixels");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { encodeLosslessWebP(noise({1, 16'384}, 2), m_pacer); }), "16,383 pixels");
    }

    void webPCanBeCancelledWhileItCompresses() {
        int polls = 0;
        Pacer impatient([&](const Progress&) { return ++polls < 3; });
        QVERIFY_THROWS_EXCEPTION(Cancelled, encodeLosslessWebP(noise({1000, 1000}, 16), impatient));
    }
};

LLOYD_SUITE(GifWebPWritersTest)

} // namespace lloyd::test

#include "gif_webp_writers_test.moc"
