#include "compute/image/color_point.h"
#include "compute/methods/kmeans/quantize.h"
#include "tests/compute/fixtures.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <algorithm>
#include <map>
#include <set>

namespace lloyd::test {

class ImageTest : public BackendSuite {
    Q_OBJECT

    using Image = std::vector<Argb>;

    struct Quantized {
        Image palette, pixels;
        double psnr;
    };

    Quantized quantized(const Image& image, const Options& options) {
        const auto colors = backend->loadImage(image, pacer);
        const Quantization result = quantize(*colors, options, pacer);
        const Labels labels = result.assignment->pixelLabels(pacer);
        Image pixels(labels.size());
        for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = result.palette.at(labels[i]);
        return {result.palette, pixels, psnr(image, labels, result.palette, pacer)};
    }

    static std::size_t distinctIn(const Image& image) { return std::set(image.begin(), image.end()).size(); }

private Q_SLOTS:
    void findsEachColorAndItsCount_data() {
        QTest::addColumn<bool>("alpha");
        QTest::newRow("opaque") << false;
        QTest::newRow("alpha") << true;
    }
    void findsEachColorAndItsCount() {
        QFETCH(bool, alpha);
        Image image = noisyImage(37, 29, alpha);
        image.insert(image.end(), 100, 0xffffffff);
        image.insert(image.end(), 3, 0xff000000);
        std::map<Argb, std::uint64_t> counts;
        for (const Argb pixel : image) ++counts[visibleColor(pixel)];

        const auto colors = backend->loadImage(image, pacer);
        QCOMPARE(colors->info().rows, counts.size());
        QCOMPARE(colors->info().columns, alpha ? 4U : 3U);
        for (std::size_t row = 0; row < counts.size(); row += row < 5 || row + 20 > counts.size() ? 1 : 13) {
            const std::vector<float> point = colors->rows({&row, 1});
            QCOMPARE(colors->weightAt(point, pacer), counts.at(colorsOf(point, colors->info()).at(0)));
        }
    }

    void colorsClusterAsTheirPixelsDo() {
        const Image image = noisyImage(120, 90, false);
        Values values;
        for (const Argb pixel : image)
            for (int channel = 0; channel < 3; ++channel) values.push_back(channelOf(pixel, channel));
        const Options options{.k = 3, .start = {20, 20, 20, 200, 30, 90, 128, 220, 128}, .tolerance = 1e-4};
        const Result asTable = fitHere(values, 3, options);

        const auto colors = backend->loadImage(image, pacer);
        const Clustering asImage = cluster(*colors, Plan{options}, pacer);
        QCOMPARE(asImage.iterations, asTable.iterations);
        QVERIFY(widened(asImage.assignment->pixelLabels(pacer)) == asTable.labels);
        QCOMPARE_LE(std::abs(asImage.inertia / asTable.inertia - 1), 1e-6);
    }

    void flatImageKeepsItsColor_data() {
        QTest::addColumn<Argb>("color");
        QTest::addColumn<int>("pixels");
        QTest::newRow("12 megapixels of grey 201") << 0xffc9c9c9 << 12'000'000;
        QTest::newRow("pure red") << 0xffff0000 << 5000;
        QTest::newRow("one faint pixel") << 0x01fe8003U << 1;
        QTest::newRow("clear") << 0U << 70;
    }
    void flatImageKeepsItsColor() {
        QFETCH(Argb, color);
        QFETCH(int, pixels);
        const Image image(pixels, color);
        const Quantized result = quantized(image, {.k = 6});
        QCOMPARE(result.palette, Image{color});
        QVERIFY(result.pixels == image);
        QVERIFY(std::isinf(result.psnr));
    }

    void fewColorsAreKeptExactly_data() {
        QTest::addColumn<int>("k");
        QTest::addColumn<bool>("alpha");
        QTest::newRow("one-byte labels") << 256 << false;
        QTest::newRow("two-byte labels, alpha") << 400 << true;
    }
    void fewColorsAreKeptExactly() {
        QFETCH(int, k);
        QFETCH(bool, alpha);
        Image image = noisyImage(k / 16, alpha ? 21 : 16, alpha);
        std::ranges::transform(image, image.begin(), visibleColor);
        QVERIFY(quantized(image, {.k = k}).pixels == image);
    }

    void everyEntryIsUsed() {
        // Neighbouring colours, so that centroids round to the same entry.
        Image image;
        for (Argb i = 0; i < 343; ++i)
            image.insert(image.end(), 1 + i % 5, 0xff000000 | i / 49 << 16 | i / 7 % 7 << 8 | i % 7);
        for (const int k : {100, 256}) {
            const Quantized result = quantized(image, {.k = k});
            QCOMPARE(std::ssize(result.palette), k);
            QCOMPARE(distinctIn(result.pixels), result.palette.size());
        }
    }

    void clearAndOpaqueStaySo() {
        // One pixel of each kind among a great many translucent ones.
        Image image = noisyImage(300, 200, false);
        for (Argb& pixel : image) pixel = (pixel & 0xffffff) | (1 + pixel % 254) << 24;
        image[0] = 0x00123456, image[1] = 0xff808080;
        for (const Seeding seeding : {Seeding::KMeansPlusPlus, Seeding::Random}) {
            const Image pixels = quantized(image, {.k = 4, .seeding = seeding}).pixels;
            QCOMPARE(pixels[0], 0U);
            QCOMPARE(alphaOf(pixels[1]), 255U);
        }
    }

    void psnrIsOfTheEightBitValues() {
        // Both pixels are 10 levels off in one of three channels.
        QCOMPARE(quantized({0xff000000, 0xff140000}, {.k = 1}).psnr, 10 * std::log10(255.0 * 255 * 3 / 100));
    }

    void refusesAnEmptyImage() {
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { backend->loadImage({}, pacer); }), "no pixels");
    }
};

LLOYD_SUITE(ImageTest)

} // namespace lloyd::test

#include "image_test.moc"
