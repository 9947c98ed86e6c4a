#include "app/quantize/despeckle.h"
#include "app/quantize/downscale.h"
#include "app/quantize/palette_nudging.h"
#include "app/quantize/pixel_sample.h"
#include "app/quantize/quick_ciede2000.h"
#include "compute/core/random.h"
#include "compute/image/colors.h"
#include "tests/app/formats/images/image_files.h"
#include "tests/app/quantize/test_images.h"
#include "tests/support/suites.h"

#include <QTest>

#include <lcms2.h>

namespace lloyd::test {

/// The steps of quantizing that need no backend.
class QuantizeStepsTest : public QObject {
    Q_OBJECT

    Pacer m_pacer;

private Q_SLOTS:
    void quickCiede2000IsNearTheExact() {
        const Random random(1);
        std::uint64_t draw = 0;
        const auto within = [&](double reach) { return reach * (2 * random.uniform(draw++) - 1); };
        for (const double chroma : {0, 5, 100}) {
            for (int i = 0; i < 20'000; ++i) {
                const double apart = i % 30;
                const cmsCIELab from{50 + within(50), within(chroma), within(chroma)};
                const cmsCIELab to{from.L + within(apart), from.a + within(apart), from.b + within(apart)};
                const double exact = cmsCIE2000DeltaE(&from, &to, 1, 1, 1);
                const double quick = quickCiede2000({from.L, from.a, from.b}, {to.L, to.a, to.b});
                QCOMPARE_LE(std::abs(quick - exact), 0.005 * exact + 1e-5);
            }
        }
    }

    /// An error that is not squared is least at the median of each group of greys, and not at its mean.
    void nudgingFindsTheMediansAndKeepsWhatIsLocked() {
        std::vector<double> pixels;
        for (const double lightness : {20, 20, 20, 32, 50, 50, 50, 58, 80, 90, 90, 90})
            pixels.insert(pixels.end(), {lightness, 0, 0});
        const std::vector<double> means{23, 0, 0, 52, 0, 0, 87.5, 0, 0}, expected{23, 0, 0, 50, 0, 0, 90, 0, 0};
        const std::vector<double> nudged = nudgedPalette(pixels, means, 1, m_pacer);
        QCOMPARE(nudged[0], means[0]);
        for (std::size_t i = 0; i < expected.size(); ++i) QCOMPARE_LT(std::abs(nudged.at(i) - expected[i]), 0.4);
    }

    void fitsInABox_data() {
        QTest::addColumn<QSize>("box");
        QTest::addColumn<QSize>("expected");
        QTest::newRow("no box") << QSize() << QSize(3000, 20);
        QTest::newRow("never larger") << QSize(6000, 40) << QSize(3000, 20);
        QTest::newRow("by width") << QSize(300, 300) << QSize(300, 2);
        QTest::newRow("by height") << QSize(3000, 10) << QSize(1500, 10);
        QTest::newRow("at least a pixel") << QSize(10, 10) << QSize(10, 1);
    }
    void fitsInABox() {
        QFETCH(QSize, box);
        QTEST(fittedSize({3000, 20}, box), "expected");
    }

    void downscalesByArea_data() {
        QTest::addColumn<QList<QRgb>>("row");
        QTest::addColumn<QString>("expected");
        QTest::newRow("a pixel is shared") << QList{grey(0), grey(90), grey(30)} << "ff1e1e1e ff323232";
        QTest::newRow("clear lends no colour") << QList<QRgb>{0, 0, 0, 0xffffffff} << "00000000 80ffffff";
        QTest::newRow("faint colours last") << QList<QRgb>(7, 0x02c87b09) << "02c87b09 02c87b09";
    }
    void downscalesByArea() {
        QFETCH(QList<QRgb>, row);
        const QImage image = painted(static_cast<int>(row.size()), 1, [&](int x, int) { return row[x]; });
        QTEST(hexPixels(downscaled(adoptImage(image), {2, 1}, m_pacer).image), "expected");
    }

    void despeckles_data() {
        QTest::addColumn<int>("most");
        QTest::addColumn<QString>("before"); // Rows of labels, of which 3 is clear.
        QTest::addColumn<QString>("after");
        QTest::newRow("a speck goes, a larger patch stays") << 1 << "01000 00022" << "00000 00022";
        QTest::newRow("a near colour beats a longer border") << 1 << "0011 0211 0011" << "0011 0111 0011";
        QTest::newRow("unless it barely touches") << 1 << "0001 0011 0200 0000" << "0001 0011 0000 0000";
        QTest::newRow("a slanting line stays") << 2 << "100 010 001" << "100 010 001";
        QTest::newRow("specks that touch") << 2 << "00000 01200 00000" << "00000 00000 00000";
        QTest::newRow("alpha is kept") << 1 << "33300 31303 33300" << "33300 31303 33300";
        QTest::newRow("an image smaller than a speck") << 9 << "01" << "11";
    }
    void despeckles() {
        QFETCH(int, most);
        QFETCH(QString, before);
        QStringList rows = before.split(' ');
        const QString digits = rows.join("");
        IndexedImage image{QSize(static_cast<int>(rows[0].size()), static_cast<int>(rows.size())),
                           Labels(digits.size(), 4),
                           {grey(0), grey(100), grey(200), 0}};
        for (qsizetype i = 0; i < digits.size(); ++i) image.labels.view().set(i, digits[i].digitValue());
        despeckle(image, most, ColorSpace::Srgb, m_pacer);
        for (std::size_t i = 0; QString & row : rows)
            for (QChar& digit : row) digit = QChar('0' + image.labels[i++]);
        QTEST(rows.join(' '), "after");
    }

    void despecklingCanBeCancelledWithinAPatch() {
        IndexedImage image{QSize(1000, 1000), Labels(1'000'000, 2), {grey(0), grey(200)}};
        for (std::size_t i = 0; i < image.labels.size(); ++i)
            image.labels.view().set(i, i + 1 < image.labels.size() ? 0 : 1);
        int polls = 0;
        Pacer impatient([&](const Progress&) { return ++polls < 2; });
        QVERIFY_THROWS_EXCEPTION(Cancelled, despeckle(image, 999'999, ColorSpace::Srgb, impatient));
        QCOMPARE(image.labels[0], 0);
    }

    void despecklingSpreadsNoColor_data() {
        QTest::addColumn<int>("most");
        QTest::addColumn<int>("black");
        QTest::newRow("first pixel") << 1 << 0;
        QTest::newRow("second pixel") << 1 << 1;
        QTest::newRow("inside, larger specks") << 4 << 68;
    }
    void despecklingSpreadsNoColor() {
        QFETCH(int, most);
        QFETCH(int, black);
        // A pale gradient in steps of 2, where every pixel is a speck.
        IndexedImage image{QSize(16, 16), Labels(256, 256), {}};
        for (int i = 0; i < 256; ++i) {
            image.labels.view().set(i, i);
            image.palette.push_back(i == black ? grey(0) : qRgb(200 + i % 16 * 2, 200 + i / 16 * 2, 200));
        }
        despeckle(image, most, ColorSpace::Srgb, m_pacer);
        for (int i = 0; i < 256; ++i) {
            const int from = image.labels[i];
            QCOMPARE_NE(from, black);
            QCOMPARE_LE(std::max(std::abs(from % 16 - i % 16), std::abs(from / 16 - i / 16)), most);
        }
    }

    void psnrCountsAlphaOnlyWherePixelsHaveIt() {
        // One of 100 pixels is 10 levels off in one channel, and another is not quite opaque.
        std::vector<Argb> pixels(100, grey(0));
        pixels[0] = 0xfe000000, pixels[1] = qRgb(10, 0, 0);
        const Labels labels(pixels.size(), 2);
        for (std::size_t i = 0; i < pixels.size(); ++i) labels.view().set(i, i == 0 ? 1 : 0);
        QCOMPARE(psnr(pixels, labels, std::array{grey(0), pixels[0]}, m_pacer),
                 10 * std::log10(255.0 * 255 * 301 / 100));
    }

    void sampleKeepsRareColorsAndAlphas() {
        std::vector<Argb> pixels(600'000, grey(9));
        pixels[5] = grey(1), pixels[70'000] = grey(2), pixels[300'000] = 0, pixels[599'999] = 0x80123456;
        const std::vector<Argb> sample = samplePixels(pixels, 100, 3, m_pacer);
        QCOMPARE_LE(sample.size(), 106U);
        QCOMPARE(std::set(sample.begin(), sample.end()), std::set(pixels.begin(), pixels.end()));
    }
};

LLOYD_SUITE(QuantizeStepsTest)

} // namespace lloyd::test

#include "quantize_steps_test.moc"
