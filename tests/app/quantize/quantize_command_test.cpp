#include "tests/app/cli/cli_process.h"
#include "tests/app/formats/images/image_files.h"
#include "tests/app/quantize/test_images.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"
#include "tests/support/test_data.h"

#include <QDir>

namespace lloyd::test {

/// The real `quantize` command, from files to files, on each backend.
class QuantizeCommandTest : public QObject {
    Q_OBJECT

    CliResult run(const QString& arguments, BackendChoice backend = currentBackend()) const {
        const QString name = backend == BackendChoice::Cuda ? "cuda" : "cpu";
        return CliProcess(*m_folder, "quantize " + arguments + " --json --backend " + name).finish();
    }

    QJsonObject succeed(const QString& arguments, BackendChoice backend = currentBackend()) const {
        const CliResult result = run(arguments, backend);
        if (result.status != 0) QTest::qFail(qPrintable(result.errors), __FILE__, __LINE__);
        return result.json();
    }

    void add(const QString& name, const QImage& image) const { m_folder->add(name, qtFile(image, "png")); }
    QByteArray bytesOf(const QString& name) const { return contentsOf(m_folder->filePath(name)); }
    QImage imageAt(const QString& name) const { return readBytes(bytesOf(name)).image; }
    QStringList filesIn(const QString& folder) const {
        return QDir(m_folder->filePath(folder)).entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
    }

    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        m_folder = std::make_unique<ScratchFolder>();
        add("ramps.png", colorRamps());
        requireCurrentBackend();
    }

    void repeatsToTheByteOnAnyBackend_data() {
        QTest::addColumn<QString>("options");
        QTest::newRow("sRGB") << "--dither ordered";
        QTest::newRow("CIELAB") << "--space lab --dither floyd-steinberg --despeckle 2";
        QTest::newRow("auto") << "--dither auto";
        QTest::newRow("OKLab") << "--space oklab --lock #80504a";
    }
    void repeatsToTheByteOnAnyBackend() {
        QFETCH(QString, options);
        // Enough colours that the palette is searched on a sample.
        add("large.png", painted(512, 300, [](int x, int y) { return qRgb(x / 2, y / 2, x % 2 + y % 2 * 2 + x / 4); }));
        succeed("large.png -k 12 -o first.png " + options);
        succeed("large.png -k 12 -o second.png --threads 1 " + options, BackendChoice::Cpu);
        QVERIFY(bytesOf("first.png") == bytesOf("second.png"));
        QCOMPARE(colorSet(imageAt("first.png")).size(), 12U);
    }

    void autoDitheringFitsThePalette_data() {
        QTest::addColumn<QString>("command");
        QTest::newRow("one image") << "sky.png -o out/sky.png";
        QTest::newRow("a shared palette") << "sky.png dusk.png -o out --shared-palette --force";
    }
    void autoDitheringFitsThePalette() {
        QFETCH(QString, command);
        const QImage sky = painted(96, 160, [](int, int y) { return qRgb(40 + y / 2, 60 + y, 200); });
        add("sky.png", sky);
        add("dusk.png", sky.mirrored());
        QVERIFY(QDir().mkpath(m_folder->filePath("out")));
        // This is the mean squared error in green of stripes of four rows, as the eye averages them.
        const auto errorWith = [&](const QString& options) {
            succeed(command + ' ' + options);
            const QImage result = imageAt("out/sky.png");
            double total = 0;
            for (int top = 0; top < 160; top += 4) {
                double sum = 0;
                for (int i = top * 96; i < (top + 4) * 96; ++i)
                    sum += qGreen(result.pixel(i % 96, i / 96)) - qGreen(sky.pixel(i % 96, i / 96));
                total += std::pow(sum / (4 * 96), 2) / 40;
            }
            return total;
        };
        const double plain = errorWith("-k 4 --palette-out plain.hex");
        const double unfitted = errorWith("--palette plain.hex --dither auto");
        const double fitted = errorWith("-k 4 --dither auto");
        QCOMPARE_LT(unfitted, plain / 2);
        QCOMPARE_LT(fitted, unfitted / 2);
    }

    void writesTheSamePixelsInEachFormat() {
        for (const QString suffix : {"png", "gif", "webp"}) succeed("ramps.png -k 9 -o out." + suffix);
        QVERIFY(bytesOf("out.gif").startsWith("GIF89a") && bytesOf("out.webp").contains("VP8L"));
        QCOMPARE(hexPixels(imageAt("out.gif")), hexPixels(imageAt("out.png")));
        QCOMPARE(hexPixels(imageAt("out.webp")), hexPixels(imageAt("out.png")));
    }

    void keepsTheSizeInPrint() {
        m_folder->add("fax.tif", tiffFile(colorRamps(), {.dotsPerInch = {204, 98}}));
        const auto dotsPerInch = [&](const QString& name) {
            const Resolution found = readBytes(bytesOf(name)).resolution.value_or(Resolution());
            return QPoint(qRound(found.x * metresPerInch), qRound(found.y * metresPerInch));
        };
        const QJsonObject json = succeed("fax.tif -k 2 -o out.png --masks masks");
        QCOMPARE(dotsPerInch("out.png"), QPoint(204, 98));
        QCOMPARE(dotsPerInch(json["masks"][1].toString()), QPoint(204, 98));
        succeed("fax.tif -k 2 -o half.webp --resize 48x48");
        QCOMPARE(dotsPerInch("half.webp"), QPoint(102, 49));
        LLOYD_VERIFY_CONTAINS(run("fax.tif -k 2 -o out.gif").errors, "resolution");
        QCOMPARE(bytesOf("out.gif")[12] + 15, 31); // A pixel is 31/64 as wide as it is high.
    }

    void claimsNoLossOnlyWhereThereIsNone() {
        m_folder->add("still.gif", gifFile(noiseImage()));
        m_folder->add("moving.gif", gifFile(noiseImage(), {.frames = 2}));
        const auto headline = [&](const QString& arguments) {
            return CliProcess(*m_folder, "quantize -k 256 -o out.png --backend cpu " + arguments).finish().output;
        };
        LLOYD_VERIFY_CONTAINS(headline("still.gif"), "with no loss");
        LLOYD_VERIFY_CONTAINS(headline("moving.gif --first-frame --resize 8x8"),
                              "exact but for the other frames and the downscaling.");
        QCOMPARE(succeed("still.gif -k 256 -o out.png")["lossless"], true);
        const QJsonObject json = succeed("moving.gif --first-frame -k 256 -o out.png");
        QCOMPARE(json["lossless"], false);
        QCOMPARE(json["losses"].toArray(), QJsonArray{"frames"});
    }

    void quantizesNoisyAlphasAsCleanOnes() {
        const QImage ramps = colorRamps();
        add("noisy.png", painted(96, 64, [&](int x, int y) { return ramps.pixel(x, y) - (x / 9 % 3 << 24); }));
        succeed("ramps.png -k 16 -o clean.png");
        succeed("noisy.png -k 16 -o out.png");
        QCOMPARE(hexPixels(imageAt("out.png")), hexPixels(imageAt("clean.png")));
    }

    void spendsFewEntriesOnTheEdgeOfACutOut() {
        const QImage ramps = colorRamps(128, 128);
        const QImage input = painted(128, 128, [&](int x, int y) {
            const int alpha = std::clamp(qRound(255 * (56 - std::hypot(x - 64, y - 64)) / 3), 0, 255 - x / 9 % 2);
            return (ramps.pixel(x, y) & 0xffffff) | static_cast<QRgb>(alpha) << 24;
        });
        add("cut-out.png", input);
        const QJsonObject json = succeed("cut-out.png -k 16 -o out.png");
        QCOMPARE(json["k"], 16);
        const QImage output = imageAt("out.png");
        const std::set<QRgb> colors = colorSet(output);
        const auto translucent = std::ranges::count_if(colors, [](QRgb color) { return qAlpha(color) % 255 != 0; });
        QVERIFY2(translucent >= 1 && translucent <= 3, QByteArray::number(translucent));
        for (int y = 0; y < 128; ++y)
            for (int x = 0; x < 128; ++x)
                if (const int alpha = qAlpha(input.pixel(x, y)); alpha == 0 || alpha >= 254)
                    QCOMPARE(qAlpha(output.pixel(x, y)), alpha == 0 ? 0 : 255);
        // Giving the restarts leaves the tuning out.
        succeed("cut-out.png -k 16 --restarts 16 -o untuned.png");
        const auto errorOverGrey = [&](const QImage& image) {
            const auto shown = [](QRgb color, int shift) {
                return (qBlue(color >> shift) - 128) * qAlpha(color) / 255.0;
            };
            double error = 0;
            for (int i = 0; i < 128 * 128; ++i)
                for (const int shift : {0, 8, 16})
                    error += std::pow(
                        shown(image.pixel(i % 128, i / 128), shift) - shown(input.pixel(i % 128, i / 128), shift), 2);
            return error;
        };
        QCOMPARE_LT(errorOverGrey(output), errorOverGrey(imageAt("untuned.png")));
    }

    void writesOver256ColorsAsWebP() {
        succeed("ramps.png -k 512 --dither floyd-steinberg -o out.webp");
        QCOMPARE(colorSet(imageAt("out.webp")).size(), 512U);
    }

    void gifSaysThatEdgesWereHardened() {
        add("disc.png", softDisc());
        LLOYD_VERIFY_CONTAINS(run("disc.png -k 4 -o out.gif").errors, "no translucent pixels");
        QCOMPARE(colorSet(imageAt("out.gif")), (std::set<QRgb>{0, grey(255)}));
    }

    void warnsOfAnOutputLargerThanItsInput() {
        add("smooth.png", painted(256, 256, [](int x, int y) { return qRgb(x, y, 128); }));
        const CliResult result = run("smooth.png -k 64 --dither floyd-steinberg -o out.png");
        QCOMPARE(result.status, 0);
        LLOYD_VERIFY_CONTAINS(
            result.errors,
            QString("%1 bytes against %2 bytes").arg(bytesOf("out.png").size()).arg(bytesOf("smooth.png").size()));
    }

    void reusesItsOwnPaletteFile() {
        const QJsonObject first = succeed("--lock #ff0000 --lock 00f ramps.png -k 7 -o a.png --palette-out p.ase");
        QCOMPARE(first["palette"][0], "#ff0000");
        QCOMPARE(first["palette"][1], "#0000ff");
        succeed("ramps.png --palette p.ase -o b.png");
        QVERIFY(bytesOf("a.png") == bytesOf("b.png"));
    }

    void resizesAndRecolors() {
        add("flat.png", painted(40, 20, [](int, int) { return grey(1); }));
        succeed("flat.png -k 2 --resize 10x10 --recolor #010101=#00ff00 -o out.png");
        QCOMPARE(imageAt("out.png").size(), QSize(10, 5));
        QCOMPARE(colorSet(imageAt("out.png")), std::set<QRgb>{0xff00ff00});
    }

    void writesAMaskForEachVisibleColor() {
        add("three.png", painted(3, 1, [](int x, int) { return std::array{0U, 0xffff0000, 0xff0000ff}.at(x); }));
        succeed("three.png -k 3 --lock #f00 --lock #00f --masks screens/a -o out.png");
        QCOMPARE(filesIn("screens/a"), (QStringList{"out-01-ff0000.png", "out-02-0000ff.png"}));
        QCOMPARE(hexPixels(imageAt("screens/a/out-01-ff0000.png")), "ffffffff ff000000 ffffffff");
    }

    void findsTheFewestColorsForAPsnr() {
        const QJsonObject found = succeed("ramps.png --psnr 27 -o out.png");
        QCOMPARE_GE(found["psnr_db"].toDouble(), 27);
        QCOMPARE_LT(succeed(QString("ramps.png -k %1 -o out.png").arg(found["k"].toInt() - 1))["psnr_db"].toDouble(),
                    27);

        const CliResult tooFew = run("ramps.png -k 5 --psnr 27 -o out.png");
        QCOMPARE(tooFew.json()["k"], 5);
        LLOYD_VERIFY_CONTAINS(tooFew.errors, "27 dB is out of reach");
    }

    void keepsTheBestAttemptAtAPsnrOutOfReach() {
        // With a second colour, the white corner is a speck and becomes black, which is further from it than the mean.
        add("corner.png", painted(4, 4, [](int x, int y) { return grey(x + y == 0 ? 255 : 0); }));
        const QJsonObject json = succeed("corner.png --psnr 40 --despeckle 1 -o out.png");
        QCOMPARE(json["palette"], QJsonArray{"#101010"});
    }

    void notesWhatWasNotAsAsked_data() {
        QTest::addColumn<QString>("note");
        QTest::addColumn<bool>("given");
        QTest::newRow("disc.png --psnr 30 -o out.gif") << "30 dB is out of reach" << true;
        QTest::newRow("disc.png --psnr 30 -o out.png") << "out of reach" << false;
        QTest::newRow("disc.png ramps.png -k 4 --psnr 30 --shared-palette -o out") << "ramps.png: 30 dB is out" << true;
        QTest::newRow("ramps.png -k 4 --recolor #123=#fff -o out.png") << "#112233 is not in the palette" << true;
        QTest::newRow("ramps.png -k 4 --lock #123 --recolor #123=#fff -o out.png") << "not in the palette" << false;
        QTest::newRow("disc.png -k 1 -o out.png") << "clear pixels did not stay clear" << true;
        QTest::newRow("disc.png -k 2 --lock #ffffff80 -o out.png") << "opaque pixels did not stay opaque" << true;
        QTest::newRow("disc.png -k 2 --lock #ffffff80 -o out.gif") << "did not stay" << false;
        QTest::newRow("disc.png -k 2 -o out.png") << "did not stay" << false;
        QTest::newRow("ramps.png -k 1 -o out.png") << "did not stay" << false;
    }
    void notesWhatWasNotAsAsked() {
        QFETCH(QString, note);
        add("disc.png", softDisc());
        const CliResult result = run(QTest::currentDataTag());
        QCOMPARE(result.status, 0);
        QTEST(result.errors.contains(note), "given");
    }

    void notesOlderMasksAndKeepsThem() {
        succeed("ramps.png -k 2 --lock #000 --lock #fff --masks m -o other.png");
        succeed("ramps.png -k 2 --lock #000 --lock #fff --masks m -o out.png");
        QVERIFY(!run("ramps.png -k 2 --lock #000 --lock #fff --masks m -o out.png").errors.contains("older mask"));
        LLOYD_VERIFY_CONTAINS(run("ramps.png -k 1 --lock #000 --masks m -o out.png --force").errors,
                              "1 older mask of this name, such as \"out-02-ffffff.png\"");
        QCOMPARE(filesIn("m").size(), 4);
    }

    void saysThatClearOverfillsAPalette() {
        QByteArray greys;
        for (int level = 0; level < 256; ++level) greys += QByteArray(3, static_cast<char>(level)).toHex() + '\n';
        m_folder->add("greys.hex", greys);
        add("disc.png", softDisc());
        succeed("ramps.png --palette greys.hex -o out.png");
        const CliResult result = run("disc.png --palette greys.hex -o out.png");
        QCOMPARE(result.status, 1);
        LLOYD_VERIFY_CONTAINS(result.errors, "clear is one more colour");
    }

    void goesOnPastABadFile_data() {
        QTest::addColumn<QString>("options");
        QTest::newRow("own palettes") << "";
        QTest::newRow("shared palette") << "--shared-palette";
    }
    void goesOnPastABadFile() {
        QFETCH(QString, options);
        m_folder->add("bad.png", "text");
        add("ramps.jpg", softDisc());
        const CliResult result = run("ramps.png bad.png ramps.jpg -k 6 --format webp -o out " + options);
        QCOMPARE(result.status, 1);
        QCOMPARE(result.errors.count("Error: Cannot read \"bad.png\""), 1);
        QCOMPARE(result.json()["failures"][0]["input"], "bad.png");
        QCOMPARE(result.json()["images"].toArray().size(), 2);
        QCOMPARE(filesIn("out"), (QStringList{"ramps-2.webp", "ramps.webp"}));
    }

    void sharesOnePalette() {
        add("disc.png", softDisc());
        const QJsonObject json = succeed("ramps.png disc.png -k 8 --shared-palette --palette-out p.hex -o out");
        QCOMPARE(json["images"][0]["palette"], json["palette"]);
        QCOMPARE(json["images"][1]["palette"], json["palette"]);
        QCOMPARE(bytesOf("p.hex").count('\n'), 8);
        std::set<QRgb> used = colorSet(imageAt("out/ramps.png"));
        used.merge(colorSet(imageAt("out/disc.png")));
        QCOMPARE(used.size(), 8U);
    }

    void refusesWithACauseAndWritesNothing_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        QTest::newRow("half.png -k 4 -o out.png --palette-out p.gpl") << 1 << "cut short";
        QTest::newRow("half.jpg -k 4 -o out.png") << 1 << "cut short";
        QTest::newRow("text.png -k 4 -o out.png") << 1 << "it holds text";
        QTest::newRow("ramps.png -k 512 -o folder/") << 1 << "at most 256 colours";
        QTest::newRow("ramps.png -k 512 -o out.gif") << 1 << "at most 256 colours";
        QTest::newRow("ramps.png -k 4 -o out.png --palette-out p.doc") << 1 << ".gpl";
        QTest::newRow("ramps.png -k 4 -o out.png --palette-out ramps.png") << 1 << "overwrite the input";
        QTest::newRow("ramps.png -k 4 -o out.png --palette-out out.png") << 2 << "Two outputs";
        QTest::newRow("ramps.png -k 4 -o out.png --masks text.png") << 1 << "a folder is needed";
        QTest::newRow("ramps.png -k 4 -o .") << 1 << "overwrite the input";
        QTest::newRow("ramps.png --palette text.png -o out.png") << 1 << "line 1";
        QTest::newRow("ramps.png -o out.png") << 2 << "-k is required";
        QTest::newRow("ramps.png half.png -k 4 -o out.png") << 2 << "names a folder";
        QTest::newRow("ramps.png -k 4 -o out.png --space hsv") << 2 << "srgb, lab or oklab";
        QTest::newRow("ramps.png -k 4 -o out.png --lock reddish") << 2 << "--lock needs a colour";
        QTest::newRow("ramps.png -k 4 -o out.png --resize 80") << 2 << "800x600";
        QTest::newRow("ramps.png -k 4 -o out.png --dither ordered --dither-strength 2") << 2 << "from 0 to 1";
    }
    void refusesWithACauseAndWritesNothing() {
        QFETCH(QString, cause);
        const QByteArray png = qtFile(noiseImage(), "png"), jpeg = qtFile(noiseImage(), "jpeg");
        m_folder->add("half.png", png.left(png.size() / 2));
        m_folder->add("half.jpg", jpeg.left(jpeg.size() / 2));
        m_folder->add("text.png", "Some words.");
        const QStringList before = filesIn(".");
        const CliResult result = run(QTest::currentDataTag());
        QTEST(result.status, "status");
        LLOYD_VERIFY_CONTAINS(result.errors, cause);
        QCOMPARE(filesIn("."), before);
    }

    void beatsPngquantOnEveryPhoto_data() {
        QTest::addColumn<QString>("k");
        for (const char* k : {"6", "16", "64", "256"}) QTest::newRow(k) << k;
    }
    void beatsPngquantOnEveryPhoto() {
        LLOYD_REQUIRE_TEST_DATA();
        QFETCH(QString, k);
        QList<double> gains;
        for (const QString& line : QString(contentsOf(testData("photos/peers.csv"))).split('\n')) {
            const QStringList cells = line.split(',');
            if (cells.value(4) != k || cells.value(5) != "pngquant") continue;
            const QString photo = QFileInfo(testData("photos/" + cells[0])).absoluteFilePath();
            gains << succeed('"' + photo + "\" -o out.png -k " + k)["psnr_db"].toDouble() - cells[8].toDouble();
            QCOMPARE_GT(gains.back(), 0);
        }
        QCOMPARE_GE(std::accumulate(gains.begin(), gains.end(), 0.0) / static_cast<double>(gains.size()), 0.25);
    }
};

LLOYD_SUITE(QuantizeCommandTest)

} // namespace lloyd::test

#include "quantize_command_test.moc"
