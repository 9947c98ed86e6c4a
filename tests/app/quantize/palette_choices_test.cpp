#include "tests/app/cli/cli_process.h"
#include "tests/app/formats/images/image_files.h"
#include "tests/app/quantize/test_animations.h"
#include "tests/app/quantize/test_images.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"
#include "tests/support/test_data.h"

#include <QJsonDocument>

namespace lloyd::test {
namespace {

constexpr QRgb green = 0xff28e646;
constexpr QPoint spot(130, 126); // It lies near a corner of the tiles that are searched for patches.

/// A dull picture whose colours fill a volume, with `green` wherever `isAccent` holds for the offset from `spot`.
QImage wall(const std::function<bool(QPoint)>& isAccent) {
    return painted(400, 300, [&](int x, int y) {
        const int grey = 30 + x / 2;
        return isAccent(QPoint(x, y) - spot) ? green : qRgb(grey + y / 12, grey, grey + (x * 7 + y * 3) % 24 - 12);
    });
}

bool inDot(QPoint offset) {
    return QPoint::dotProduct(offset, offset) <= 5;
}

} // namespace

/// Accents, the image's own colours, mattes, merged entries and size limits, through the real command.
class PaletteChoicesTest : public QObject {
    Q_OBJECT

    CliResult run(const QString& arguments) const {
        const QString backend = currentBackend() == BackendChoice::Cuda ? "cuda" : "cpu";
        return CliProcess(*m_folder, arguments + " --json --backend " + backend).finish();
    }

    QJsonObject quantize(const QString& arguments) const {
        const CliResult result = run("quantize in.png " + arguments);
        if (result.status != 0) QTest::qFail(qPrintable(result.errors), __FILE__, __LINE__);
        return result.json();
    }

    void take(const QImage& image) const { m_folder->add("in.png", qtFile(image, "png")); }
    QByteArray bytesOf(const QString& name) const { return contentsOf(m_folder->filePath(name)); }
    QImage imageAt(const QString& name) const { return readBytes(bytesOf(name)).image; }

    /// The palette that the scene of an opaque image in sRGB gives.
    std::set<QRgb> replayedColors(const QString& scene) const {
        std::set<QRgb> colors;
        for (const QJsonValue entry : run("replay " + scene).json().value("centroids").toArray())
            colors.insert(qRgb(entry[0].toInt(), entry[1].toInt(), entry[2].toInt()));
        return colors;
    }

    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        m_folder = std::make_unique<ScratchFolder>();
        requireCurrentBackend();
    }

    void keepsAnAccent_data() {
        QTest::addColumn<QImage>("image");
        QTest::addColumn<QString>("options");
        QTest::newRow("a dot") << wall(inDot) << "";
        QTest::newRow("a thin stroke") << wall([](QPoint at) { return at.x() == at.y() && std::abs(at.x()) < 9; })
                                       << "";
        QTest::newRow("tuned in CIELAB") << wall(inDot) << "--space lab";
        QTest::newRow("beside a lock") << wall(inDot) << "--lock #ffffff --dither floyd-steinberg";
        QImage cutOut = wall(inDot).convertToFormat(QImage::Format_ARGB32);
        cutOut.setPixel(0, 0, 0);
        QTest::newRow("with clear pixels") << cutOut << "";
    }
    void keepsAnAccent() {
        QFETCH(QImage, image);
        QFETCH(QString, options);
        take(image);
        const QJsonObject kept = quantize("-k 16 -o kept.png " + options);
        QCOMPARE(imageAt("kept.png").pixel(spot), green);
        QCOMPARE(kept["palette"].toArray().size(), 16);
        const QJsonObject lost = quantize("-k 16 -o lost.png --no-accents " + options);
        // In CIELAB the dot is so far out that k-means finds it unaided.
        QVERIFY(imageAt("lost.png").pixel(spot) != green || options.contains("lab"));
        QCOMPARE_GT(kept["psnr_db"].toDouble(), lost["psnr_db"].toDouble() - 0.6);
    }

    void aSharedPaletteKeepsTheAccentOfOneImage_data() {
        QTest::addColumn<QString>("options");
        for (const char* options : {"--dither none", "--dither auto"}) QTest::newRow(options) << options;
    }
    void aSharedPaletteKeepsTheAccentOfOneImage() {
        QFETCH(QString, options);
        take(wall([](QPoint) { return false; }));
        // The image is larger than its sample, and the stroke is upright, so no row of the sample shows it.
        QImage large = wall([](QPoint) { return false; }).scaled(1600, 1200);
        for (int y = 0; y < 18; ++y) large.setPixel(spot + QPoint(0, y), green);
        m_folder->add("large.png", qtFile(large, "png"));
        const QJsonObject kept = quantize("large.png -k 16 --shared-palette -o kept " + options);
        QCOMPARE(imageAt("kept/large.png").pixel(spot), green);
        QCOMPARE(kept["palette"].toArray().size(), 16);
        quantize("large.png -k 16 --shared-palette --no-accents -o lost " + options);
        QVERIFY(imageAt("lost/large.png").pixel(spot) != green);
    }

    void aLongAnimationKeepsAnAccentOfItsFramesSize() {
        m_folder->add("in.png", apngFile(std::vector<ApngFrame>(60, {wall(inDot)})));
        quantize("-k 16 -o out.gif");
        QCOMPARE(framesOf(readBytes(bytesOf("out.gif"))).back().pixel(spot), green);
    }

    void takesNoHotPixelsForAccents() {
        take(wall([](QPoint at) { return (at.x() + 999) % 150 < 3 && (at.y() + 999) % 200 < 3; }));
        quantize("-k 16 -o out.png");
        quantize("-k 16 -o plain.png --no-accents");
        QVERIFY(bytesOf("out.png") == bytesOf("plain.png"));
    }

    void aSceneWithoutTheKeyKeepsItsPalette() {
        take(wall(inDot));
        quantize("-k 16 -o kept.png --save kept.lloyd");
        quantize("-k 16 -o lost.png --no-accents");
        QJsonObject scene = QJsonDocument::fromJson(bytesOf("kept.lloyd")).object(), image = scene["image"].toObject();
        QCOMPARE(image.take("accents"), true);
        scene["image"] = image;
        m_folder->add("lost.lloyd", QJsonDocument(scene).toJson());
        QCOMPARE(replayedColors("kept.lloyd"), colorSet(imageAt("kept.png")));
        QCOMPARE(replayedColors("lost.lloyd"), colorSet(imageAt("lost.png")));
    }

    void usesOnlyTheImagesColours_data() {
        QTest::addColumn<QString>("options");
        for (const char* options : {"--space srgb", "--space lab", "--restarts 2"}) QTest::newRow(options) << options;
    }
    void usesOnlyTheImagesColours() {
        QFETCH(QString, options);
        const QImage sprite = painted(
            40, 40, [](int x, int y) { return x < 4 ? 0 : qRgb(x / 8 * 50, y / 8 * 50, (x / 8 + y / 8) % 3 * 70); });
        take(sprite);
        quantize("-k 9 -o out.png --own-colors " + options);
        const auto used = colorSet(imageAt("out.png"));
        QCOMPARE(used.size(), 9U);
        QVERIFY(std::ranges::includes(colorSet(sprite), used));
    }

    void blendsSoftEdgesOntoTheMatte() {
        take(painted(
            3, 1, [](int x, int) { return std::array{qRgba(0, 0, 0, 0), qRgba(255, 0, 0, 51), qRgb(255, 0, 0)}[x]; }));
        const QJsonObject json = quantize("-k 4 -o out.gif --matte #0000ff");
        const QImage out = imageAt("out.gif");
        QCOMPARE((QList{out.pixel(0, 0), out.pixel(1, 0), out.pixel(2, 0)}),
                 (QList{0U, qRgb(51, 0, 204), qRgb(255, 0, 0)}));
        QCOMPARE(json["lossless"], false);
        LLOYD_VERIFY_CONTAINS(run("quantize in.png -k 4 -o out.gif --matte #0000ff80").errors, "must be opaque");
    }

    void mergesEntries() {
        take(painted(4, 1, [](int x, int) { return qRgb(x * 0x40, 0, 0); }));
        const QJsonObject json =
            quantize("-k 4 -o out.png --merge #000000=#400000 --merge #400000=#800000 --recolor #800000=#0000ff");
        QCOMPARE(json["palette"].toArray().size(), 2);
        const QImage out = imageAt("out.png");
        for (int x = 0; x < 4; ++x) QCOMPARE(out.pixel(x, 0), x < 3 ? qRgb(0, 0, 255) : qRgb(0xc0, 0, 0));
    }

    void findsTheBestResultUnderASize_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"out.png", "out.gif", "out.webp"}) QTest::newRow(name) << name;
    }
    void findsTheBestResultUnderASize() {
        QFETCH(QString, name);
        take(colorRamps());
        const QJsonObject known = quantize("-k 11 -o " + name);
        const QJsonObject found =
            quantize(QString("--max-bytes %1 -o %2").arg(known["output_bytes"].toInt()).arg(name));
        QCOMPARE_LE(bytesOf(name).size(), known["output_bytes"].toInt());
        QCOMPARE_GE(found["psnr_db"].toDouble(), known["psnr_db"].toDouble());
        QCOMPARE(quantize("-k 5 --max-bytes 1M -o " + name)["k"], 5);
    }

    void saysWhenNothingFits() {
        take(colorRamps());
        m_folder->add("out.png", "earlier");
        const CliResult result = run("quantize in.png --max-bytes 90 -o out.png");
        QCOMPARE(result.status, 1);
        LLOYD_VERIFY_CONTAINS(result.errors, "Nothing fits in 90 bytes: the smallest result, with 2 colours");
        QCOMPARE(bytesOf("out.png"), "earlier");
    }

    void aSceneHoldsAllTheChoices() {
        take(painted(64, 64, [](int x, int y) { return qRgba(x * 4, y * 4, 90, std::min(20 + x * 15, 255)); }));
        quantize("--max-bytes 600 --own-colors --matte #ffffff -o out.png --save all.lloyd");
        QCOMPARE(replayedColors("all.lloyd"), colorSet(imageAt("out.png")));
    }
};

LLOYD_SUITE(PaletteChoicesTest)

} // namespace lloyd::test

#include "palette_choices_test.moc"
