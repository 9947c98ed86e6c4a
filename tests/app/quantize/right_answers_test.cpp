#include "app/quantize/finish.h"
#include "app/quantize/palette_search.h"
#include "compute/open_backend.h"
#include "tests/app/quantize/test_images.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QRandomGenerator>

#include <lcms2.h>

#include <algorithm>

namespace lloyd::test {

/// What must hold of a quantized image on each backend, in each colour space and with each way of dithering.
class RightAnswersTest : public QObject {
    Q_OBJECT

    struct Quantized {
        std::vector<Argb> palette;
        QImage image;
    };

    static constexpr Argb white = 0xffffffff, black = 0xff000000, red = 0xffff0000, orange = 0xffff8000;

    static void addRows(std::initializer_list<Dither> dithers = {Dither::None, Dither::FloydSteinberg, Dither::Ordered,
                                                                 Dither::Auto}) {
        QTest::addColumn<ColorSpace>("space");
        QTest::addColumn<Dither>("dither");
        for (int space = 0; const char* spaceName : {"sRGB", "CIELAB", "OKLab"}) {
            for (const Dither dither : dithers) {
                const char* ditherName =
                    std::array{"plain", "Floyd-Steinberg", "ordered", "auto"}.at(static_cast<int>(dither));
                QTest::addRow("%s, %s", spaceName, ditherName) << static_cast<ColorSpace>(space) << dither;
            }
            ++space;
        }
    }

    static PaletteSettings withK(int k, std::vector<Argb> locked = {}) {
        PaletteSettings settings;
        settings.options.k = k;
        settings.locked = std::move(locked);
        return settings;
    }

    static PaletteSettings only(std::vector<Argb> palette) {
        PaletteSettings settings = withK(1, std::move(palette));
        settings.onlyLocked = true;
        return settings;
    }

    Quantized quantized(const QImage& input, PaletteSettings settings, double strength = 1) {
        QFETCH(ColorSpace, space);
        QFETCH(Dither, dither);
        const LoadedImage image = adoptImage(input);
        const auto colors = m_backend->loadImage(image.pixels(), m_pacer, space);
        const PlacedImage source{*m_backend, image, *colors};
        const FinishSettings finishing{dither, strength};
        settings.ditherFit = ditherFitFor(finishing);
        const IndexedImage result =
            finish(source, choosePalette(source, settings, m_pacer).palette, finishing, m_pacer);
        const auto colorAt = [&](int x, int y) { return result.palette.at(result.labels[y * input.width() + x]); };
        return {result.palette, painted(input.width(), input.height(), colorAt)};
    }

    std::unique_ptr<Backend> m_backend;
    Pacer m_pacer;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        requireCurrentBackend();
        if (currentBackend() == BackendChoice::Cpu || hasGpu()) m_backend = openBackend(currentBackend()).backend;
    }

    void labIsTunedForCiede2000() {
        const LoadedImage image = adoptImage(colorRamps());
        const auto colors = m_backend->loadImage(image.pixels(), m_pacer, ColorSpace::Lab);
        const auto errorOf = [&](const PaletteSettings& settings) {
            const Quantization result = choosePalette({*m_backend, image, *colors}, settings, m_pacer);
            const Labels labels = result.assignment->pixelLabels(m_pacer);
            double total = 0;
            for (std::size_t i = 0; i < labels.size(); ++i) {
                const std::array pair{image.pixels()[i], result.palette[labels[i]]};
                const std::vector<double> lab = colors->info().toUser(pointsOf(pair, colors->info()));
                const cmsCIELab pixel{lab[0], lab[1], lab[2]}, entry{lab[3], lab[4], lab[5]};
                total += cmsCIE2000DeltaE(&pixel, &entry, 1, 1, 1);
            }
            return total;
        };
        PaletteSettings plain = withK(16);
        plain.automaticEffort = false;
        plain.options.restarts = 16;
        QCOMPARE_LT(errorOf(withK(16)), errorOf(plain)); // The same starts, so only the tuning differs.
    }

    void softEdgeHasNoFringe_data() { addRows(); }
    void softEdgeHasNoFringe() {
        const QImage disc = softDisc();
        for (const int k : {2, 3, 4}) {
            const QImage result = quantized(disc, withK(k)).image;
            for (int i = 0; i < 64 * 64; ++i) {
                const QRgb before = disc.pixel(i % 64, i / 64), after = result.pixel(i % 64, i / 64);
                if (qAlpha(before) == 0 || qAlpha(before) == 255) QCOMPARE(qAlpha(after), qAlpha(before));
                if (qAlpha(after) > 0) QCOMPARE_GE(std::min({qRed(after), qGreen(after), qBlue(after)}), 252);
            }
        }
    }

    void opaquePaletteGivesNoFringe_data() { addRows(); }
    void opaquePaletteGivesNoFringe() {
        const Quantized result = quantized(softDisc(), only({black, grey(150), white}));
        QCOMPARE(colorSet(result.image), (std::set<QRgb>{0, white}));
    }

    void opaqueImageTakesNoTranslucentEntry_data() { addRows(); }
    void opaqueImageTakesNoTranslucentEntry() {
        const std::vector<Argb> palette{0, 0xf0808080, white, red};
        const Quantized result = quantized(colorRamps(), only(palette));
        QCOMPARE(result.palette, palette);
        QCOMPARE(colorSet(result.image), (std::set<QRgb>{white, red}));
    }

    void hiddenColorsTakeNoEntry_data() { addRows(); }
    void hiddenColorsTakeNoEntry() {
        QRandomGenerator random(1);
        const QImage image = painted(60, 30, [&](int x, int y) {
            return y < 8 && x < 16 ? (x < 8 ? red : orange) : random.generate() & 0xffffff;
        });
        QCOMPARE(colorSet(quantized(image, withK(3)).image), (std::set<QRgb>{0, red, orange}));
    }

    void nearlyEqualHalvesStayApart_data() { addRows(); }
    void nearlyEqualHalvesStayApart() {
        const QImage image = painted(32, 8, [](int x, int) { return grey(x / 16); });
        const Quantized result = quantized(image, withK(16));
        QCOMPARE(result.palette.size(), 2U);
        QCOMPARE(result.image, image);
    }

    void faintNeighborsAreKeptExactly_data() { addRows(); }
    void faintNeighborsAreKeptExactly() {
        // Where a level of red changes a colour least.
        const QImage image = painted(16, 16, [](int x, int y) { return qRgba(x, 255, 254 + y % 2, 1 + y / 2); });
        QCOMPARE(quantized(image, withK(256)).image, image);
    }

    void oneColorTooManyUsesEveryEntry_data() { addRows(); }
    void oneColorTooManyUsesEveryEntry() {
        const QImage image = painted(257, 3, [](int x, int) { return x < 256 ? grey(x) : qRgb(0, 0, 1); });
        const Quantized result = quantized(image, withK(256));
        QCOMPARE(result.palette.size(), 256U);
        QCOMPARE(colorSet(result.image).size(), 256U);
    }

    void lockedColorIsKeptAndListedOnce_data() { addRows(); }
    void lockedColorIsKeptAndListedOnce() {
        const QImage image = painted(256, 32, [](int x, int y) { return x / 4 == 9 && y / 4 == 2 ? red : grey(x); });
        const Quantized result = quantized(image, withK(16, {red, red}));
        QCOMPARE(std::ranges::count(result.palette, red), 1);
        QCOMPARE(colorSet(result.image).size(), 16U);
        QCOMPARE(colorSet(result.image.copy(36, 8, 4, 4)), std::set<QRgb>{red});
    }

    void lockedWhiteStaysClean_data() { addRows(); }
    void lockedWhiteStaysClean() {
        const QImage image = painted(256, 64, [](int x, int y) { return y < 32 ? grey(x) : white; });
        const QImage result = quantized(image, withK(4, {white})).image;
        QCOMPARE(colorSet(result.copy(0, 32, 256, 32)), std::set<QRgb>{white});
    }

    void whiteTakesTheWhiteEntry_data() { addRows(); }
    void whiteTakesTheWhiteEntry() {
        const QImage image = painted(9, 9, [](int, int) { return white; });
        QCOMPARE(quantized(image, only({grey(252), white})).image, image);
    }

    void searchOnASampleKeepsThePromises_data() { addRows({Dither::None}); }
    void searchOnASampleKeepsThePromises() {
        QImage image = painted(512, 400, [](int x, int y) { return qRgb(x / 2, y / 2, 100 + x % 2 + y % 2 * 2); });
        image.setPixel(300, 399, 0);
        const Quantized result = quantized(image, withK(8, {grey(90)}));
        QCOMPARE(result.palette.front(), grey(90));
        QCOMPARE(colorSet(result.image).size(), 8U);
        QCOMPARE(result.image.pixel(300, 399), 0U);
    }

    void ditheringMixesByItsStrength_data() { addRows({Dither::FloydSteinberg, Dither::Ordered}); }
    void ditheringMixesByItsStrength() {
        QFETCH(ColorSpace, space);
        const QImage image = painted(64, 64, [](int, int) { return grey(80); });
        const auto whiteShare = [&](double strength) {
            const QImage result = quantized(image, only({black, white}), strength).image;
            return static_cast<double>(std::ranges::count(adoptImage(result).pixels(), white)) / (64 * 64);
        };
        // That grey's lightness in each space.
        const double lightness = std::array{80.0 / 255, 0.3403, 0.4313}.at(static_cast<int>(space));
        QCOMPARE_LE(std::abs(whiteShare(1) - lightness), 0.015);
        QCOMPARE_LT(whiteShare(0.6), whiteShare(1));
        QCOMPARE_GT(whiteShare(0.6), 0);
        QCOMPARE(whiteShare(0), 0);
    }

    void errorDoesNotSmearPastAnUnreachableColor_data() { addRows({Dither::FloydSteinberg, Dither::Auto}); }
    void errorDoesNotSmearPastAnUnreachableColor() {
        const QImage image = painted(32, 400, [](int, int y) { return y < 300 ? white : grey(101); });
        const QImage result = quantized(image, only({grey(100), grey(200)})).image;
        const auto below = adoptImage(result.copy(0, 306, 32, 94));
        QCOMPARE_LT(std::ranges::count(below.pixels(), grey(200)), 32 * 94 / 50);
    }

    void refusesMoreLocksThanK_data() { addRows({Dither::None}); }
    void refusesMoreLocksThanK() {
        const PaletteSettings settings = withK(2, {red, white});
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { quantized(softDisc(), settings); }), "and clear take 3 places");
    }
};

LLOYD_SUITE(RightAnswersTest)

} // namespace lloyd::test

#include "right_answers_test.moc"
