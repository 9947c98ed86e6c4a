#include "compute/dither/diffusion.h"
#include "compute/dither/rules/wavefront.h"
#include "compute/methods/kmeans/quantize.h"
#include "tests/compute/fixtures.h"
#include "tests/support/suites.h"

#include <QSize>

#include <algorithm>

namespace lloyd::test {

class DiffusionTest : public BackendSuite {
    Q_OBJECT

    static constexpr Argb grey(unsigned level) { return 0xff000000 | level * 0x010101; }

    Labels nearestOf(Pixels pixels, std::span<const Argb> palette) {
        const auto colors = backend->loadImage(pixels, pacer);
        const Options options{.k = static_cast<int>(palette.size())};
        return quantize(*colors, options, pacer, {}, palette).assignment->pixelLabels(pacer);
    }

    std::vector<std::int32_t> dithered(Pixels pixels, std::size_t width, std::span<const Argb> palette) {
        const Labels labels = nearestOf(pixels, palette);
        Diffusion(palette, ColorSpace::Srgb, 1, pacer).apply(*backend, pixels, width, labels.view(), pacer);
        return widened(labels);
    }

private Q_SLOTS:
    void frontsCoverEachPixelOnceAndInOrder_data() {
        QTest::addColumn<QSize>("size");
        for (const QSize size : {QSize(1, 1), {1, 200}, {300, 1}, {2, 65}, {64, 64}, {129, 128}, {517, 131}})
            QTest::addRow("%d x %d", size.width(), size.height()) << size;
    }
    void frontsCoverEachPixelOnceAndInOrder() {
        QFETCH(QSize, size);
        const std::size_t width = size.width(), height = size.height();
        for (const Wavefront wave :
             {Wavefront{width, height, 64, 64}, {width, height, 32, 128}, {width, height, 5, 3}}) {
            using Place = std::pair<std::size_t, std::size_t>; // A front and one of its tiles.
            std::vector<std::optional<Place>> places(width * height);
            for (std::size_t front = 0; front < wave.fronts(); ++front) {
                QVERIFY(wave.tilesIn(front) >= 1 && wave.tilesIn(front) <= wave.bands());
                for (std::size_t index = 0; index < wave.tilesIn(front); ++index) {
                    const SkewedTile tile = wave.tile(front, index);
                    for (std::size_t y = tile.top; y < tile.bottom; ++y)
                        for (std::size_t step = std::max(tile.firstStep, 2 * y);
                             step < std::min(tile.endStep, width + 2 * y); ++step)
                            QVERIFY(!std::exchange(places.at(y * width + step - 2 * y), Place{front, index}));
                }
            }
            QCOMPARE(std::ranges::count(places, std::optional<Place>()), 0);
            const auto follows = [&](std::size_t pixel, std::size_t needed) {
                return places[needed] == places[pixel] || places[needed]->first < places[pixel]->first;
            };
            for (std::size_t i = 0; i < places.size(); ++i) {
                QVERIFY(i % width == 0 || follows(i, i - 1));
                QVERIFY(i < width || follows(i, i - width + (i % width + 1 < width ? 1 : 0)));
            }
        }
    }

    void tilesGiveTheLabelsOfOneThread_data() {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<bool>("alpha");
        for (const QSize size : {QSize(1, 1), {1, 300}, {300, 1}, {128, 256}, {1001, 65}, {333, 517}})
            for (const bool alpha : {false, true})
                QTest::addRow("%d x %d%s", size.width(), size.height(), alpha ? ", alpha" : "") << size << alpha;
    }
    void tilesGiveTheLabelsOfOneThread() {
        QFETCH(QSize, size);
        QFETCH(bool, alpha);
        std::vector<Argb> pixels = noisyImage(size.width(), size.height(), false);
        if (alpha)
            for (std::size_t i = pixels.size() / 2; i < pixels.size(); ++i)
                pixels[i] = (pixels[i] & 0xffffff) | static_cast<Argb>(i % size.width() % 256) << 24;
        const auto colors = backend->loadImage(pixels, pacer);
        const Quantization plain = quantize(*colors, {.k = 24, .seeding = Seeding::Random, .maxIterations = 2}, pacer);
        const Labels tiled = plain.assignment->pixelLabels(pacer), serial = plain.assignment->pixelLabels(pacer);
        const std::vector<std::int32_t> nearest = widened(serial);
        const Diffusion diffusion(plain.palette, ColorSpace::Srgb, 1, pacer);
        diffusion.apply(*backend, pixels, size.width(), tiled.view(), pacer);
        diffusion.applySerially(pixels, size.width(), serial.view());
        QVERIFY(widened(tiled) == widened(serial));
        QVERIFY(pixels.size() < 1000 || widened(tiled) != nearest);
        for (std::size_t i = 0; i < pixels.size(); ++i)
            QVERIFY(kindOf(pixels[i]) == AlphaKind::Translucent ||
                    kindOf(plain.palette[tiled[i]]) == kindOf(plain.palette[nearest[i]]));
    }

    void aRampHasNoBands() {
        constexpr std::size_t side = 200;
        std::vector<Argb> pixels(side * side);
        for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = grey(100 + i % side / 5);
        const std::array palette{grey(100), grey(120), grey(140)};
        const std::vector<std::int32_t> labels = dithered(pixels, side, palette);
        // Undithered, the mean of a stripe is up to 10 levels off.
        std::vector<double> errors(side / 5);
        for (std::size_t i = 0; i < pixels.size(); ++i)
            errors[i % side / 5] += (1.0 * channelOf(palette[labels[i]], 0) - channelOf(pixels[i], 0)) / (5 * side);
        for (const double error : errors) QCOMPARE_LT(std::abs(error), 1.5);
    }

    void aShadowFadesOutWithoutARim() {
        constexpr std::size_t side = 200;
        std::vector<Argb> pixels(side * side);
        for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = static_cast<Argb>(i % side / 5) << 24;
        const std::array<Argb, 3> palette{0, 20 << 24, 40 << 24};
        const std::vector<std::int32_t> labels = dithered(pixels, side, palette);
        std::vector<double> errors(side / 5);
        for (std::size_t i = 0; i < pixels.size(); ++i)
            errors[i % side / 5] += (1.0 * alphaOf(palette[labels[i]]) - alphaOf(pixels[i])) / (5 * side);
        QCOMPARE(errors.front(), 0);
        for (const double error : errors) QCOMPARE_LT(std::abs(error), 2.5);
    }

    void hardEdgesAreNotDithered() {
        constexpr std::size_t side = 200;
        std::vector<Argb> pixels(side * side);
        for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = grey(i % side % 2 == 0 ? 28 : 208);
        const std::array palette{grey(20), grey(40), grey(200), grey(220)};
        QVERIFY(dithered(pixels, side, palette) == widened(nearestOf(pixels, palette)));
    }
};

LLOYD_SUITE(DiffusionTest)

} // namespace lloyd::test

#include "diffusion_test.moc"
