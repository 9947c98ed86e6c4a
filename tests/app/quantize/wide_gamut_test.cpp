#include "app/formats/images/qt_images.h"
#include "app/subjects/recipe.h"
#include "tests/app/cli/cli_suite.h"
#include "tests/app/formats/images/image_files.h"
#include "tests/app/quantize/test_images.h"
#include "tests/support/suites.h"

#include <QColorSpace>

namespace lloyd::test {

class WideGamutTest : public CliSuite {
    Q_OBJECT

    /// Three reds that sRGB cannot tell apart, and a brown that is #d75d2f in sRGB.
    static QImage reds(const QColorSpace& space = QColorSpace::DisplayP3) {
        constexpr QRgb colors[] = {0xffff0000, 0xfff5140a, 0xfff02010, 0xffc8643c};
        QImage image = painted(16, 4, [&](int x, int) { return colors[x / 4]; });
        image.setColorSpace(space);
        return image;
    }

    static QByteArray pngOf(const QImage& image) {
        Pacer pacer;
        return encodePng(image, pacer);
    }

    LoadedImage output(const QString& name) const { return readBytes(contents(name)); }

    static bool lists(const QJsonValue& list, const QString& item) { return list.toArray().contains(item); }

private Q_SLOTS:
    void keepsPixelsAndProfile() {
        folder->add("in.png", pngOf(reds()));
        for (const QString name : {"out.png", "out.webp"}) {
            const QJsonObject report = run("quantize in.png -k 4 --palette-out out.hex -o " + name);
            QCOMPARE(hexPixels(output(name).image), hexPixels(reds()));
            QCOMPARE(output(name).gamut.profile(), reds().colorSpace().iccProfile());
            QVERIFY(report["lossless"].toBool());
            QVERIFY(lists(report["palette"], "#d75d2f") && lists(report["wide_gamut_palette"], "#c8643c"));
            QVERIFY(contents("out.hex").contains("d75d2f"));
        }
        // The second run knows the first one's file as its own.
        for (int time = 0; time < 2; ++time) run("quantize in.png -k 4 --format webp -o folder/");
    }

    void convertsWhereTheGamutCannotStay() {
        folder->add("in.png", pngOf(reds()));
        folder->add("given.hex", "d75d2f\nff0000\n");
        for (const QString rest :
             {"-o out.gif", "--srgb -o out.png", "--lock #d75d2f -o out.png", "--palette given.hex -o out.png"}) {
            QVERIFY(lists(run("quantize in.png -k 2 " + rest)["losses"], "gamut"));
            const LoadedImage written = output(rest.section(' ', -1));
            QVERIFY(!written.gamut.isWide());
            QCOMPARE(colorSet(written.image), (std::set<QRgb>{0xffff0000, 0xffd75d2f}));
        }
        run("quantize in.png -k 2 -o out.svg");
        QVERIFY(contents("out.svg").contains("#d75d2f"));
        run("quantize in.png -k 5 --lock #ffffff -o out.png");
        QVERIFY(output("out.png").gamut.isWide());
    }

    void recolorsByHexValuesInSrgb() {
        folder->add("in.png", pngOf(reds()));
        run("quantize in.png -k 4 --recolor #d75d2f=#ff0000 -o out.png");
        QCOMPARE(output("out.png").image.pixel(15, 0), 0xffea3323); // sRGB's red, in Display P3.
        run("quantize in.png -k 4 --merge #ff0000=#d75d2f -o out.png");
        QCOMPARE(colorSet(output("out.png").image), std::set<QRgb>{0xffc8643c});
    }

    void sharesAPaletteInOneSpace() {
        folder->add("a.png", pngOf(reds()));
        folder->add("b.png", pngOf(reds()));
        folder->add("plain.png", pngOf(reds({})));
        run("quantize a.png b.png -k 8 --shared-palette -o alike");
        QVERIFY(output("alike/b.png").gamut.isWide());
        QCOMPARE(hexPixels(output("alike/b.png").image), hexPixels(reds()));
        for (const QString order : {"a.png plain.png", "plain.png a.png"}) {
            run("quantize " + order + " -k 8 --shared-palette --force -o mixed");
            QVERIFY(!output("mixed/a.png").gamut.isWide());
            QCOMPARE(output("mixed/a.png").image.pixel(15, 0), 0xffd75d2f);
            QCOMPARE(hexPixels(output("mixed/plain.png").image), hexPixels(reds()));
        }
    }

    void makesAProfileOnlyForColorsThatNeedIt() {
        const auto tagged = [](const QImage& image) {
            return readBytes(withPngChunk(qtFile(image, "png"), "IDAT", "cICP", QByteArray::fromHex("0c0d0001")));
        };
        const LoadedImage vivid = tagged(reds({})), dull = tagged(reds({}).copy(12, 0, 4, 4));
        QCOMPARE(hexPixels(vivid.image), hexPixels(reds()));
        QVERIFY(vivid.gamut.matches(Gamut(reds().colorSpace().iccProfile())));
        QCOMPARE(vivid.gamut.profile().mid(24, 2).toHex(), "07d0"); // Its date is fixed, so that outputs repeat.
        QVERIFY(!dull.gamut.isWide());
        QCOMPARE(dull.image.pixel(0, 0), 0xffd75d2f);
    }

    void givesLinearLightAnOrdinaryCurve() {
        QImage image = reds();
        image.setPixel(0, 0, grey(55)); // This light is 128 in sRGB.
        image.setColorSpace({QColorSpace::Primaries::DciP3D65, QColorSpace::TransferFunction::Linear});
        const LoadedImage read = readBytes(pngOf(image));
        QVERIFY(read.gamut.isWide());
        QCOMPARE(read.image.pixel(0, 0), grey(128));
    }

    void replaysScenesInTheirSpace() {
        folder->add("in.png", pngOf(reds()));
        const auto clustersOf = [&](const QString& scene) {
            run("replay " + scene + " --labels labels.txt");
            const QList<QByteArray> labels = contents("labels.txt").trimmed().split('\n');
            return std::set(labels.begin(), labels.end()).size();
        };
        run("quantize in.png -k 4 -o out.png --save wide.lloyd");
        run("quantize in.png -k 4 -o out.gif --save converted.lloyd");
        folder->add("older.lloyd", contents("wide.lloyd").replace("keep_gamut", "unknown"));
        QCOMPARE(clustersOf("wide.lloyd"), 4U);
        QCOMPARE(clustersOf("converted.lloyd"), 2U);
        QCOMPARE(clustersOf("older.lloyd"), 2U);
    }

    void storesAPastedImageWithItsGamut() {
        Pacer pacer;
        const DataRecipe pasted = PastedImage{.encoded = pngOf(reds())};
        const auto stored = std::get<PastedImage>(withDecisions(pasted, makeContent(pasted, pacer)));
        const LoadedImage again = readPastedImage(pngOf(stored.image), pacer, stored.reading);
        QVERIFY(again.gamut.isWide());
        QCOMPARE(hexPixels(again.image), hexPixels(reds()));
    }
};

LLOYD_SUITE(WideGamutTest)

} // namespace lloyd::test

#include "wide_gamut_test.moc"
