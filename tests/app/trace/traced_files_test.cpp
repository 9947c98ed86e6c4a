#include "tests/app/cli/cli_process.h"
#include "tests/app/quantize/test_images.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QPainter>
#include <QStandardPaths>

#include <random>

namespace lloyd::test {
namespace {

constexpr QRgb white = 0xffffffff, black = 0xff000000, red = 0xffd62828, blue = 0xff1d4e89;

/// A ring that overlaps a tilted square, so that it has curves, corners, a hole and junctions.
QImage logo(bool antialiased, QRgb background = white) {
    QImage image = painted(320, 240, [=](int, int) { return background; });
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing, antialiased);
    painter.setPen(QPen(QColor(red), 30));
    painter.drawEllipse(QPointF(100, 120), 70, 70);
    painter.translate(210, 120);
    painter.rotate(20);
    painter.fillRect(-60, -60, 120, 120, QColor(blue));
    return image;
}

QImage noise(int side) {
    std::minstd_rand random(side);
    return painted(side, side, [&](int, int) { return grey(static_cast<int>(random() % 4) * 80); });
}

int difference(QRgb a, QRgb b) {
    a = qPremultiply(a), b = qPremultiply(b);
    return std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b)),
                     std::abs(qAlpha(a) - qAlpha(b))});
}

int countPixels(const QImage& image, const std::function<bool(int x, int y)>& counts) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) count += counts(x, y);
    return count;
}

int differingPixels(const QImage& a, const QImage& b, int tolerance) {
    if (a.size() != b.size()) return INT_MAX;
    return countPixels(a, [&](int x, int y) { return difference(a.pixel(x, y), b.pixel(x, y)) > tolerance; });
}

} // namespace

/// Traced SVGs and paint-by-numbers sheets from the real command, as librsvg and Poppler draw them.
class TracedFilesTest : public QObject {
    Q_OBJECT

    CliResult run(const QImage& image, const QString& arguments, const char* format = "png") const {
        image.save(m_folder.filePath("in"), format, 80);
        return CliProcess(m_folder, "quantize in --backend cpu " + arguments).finish();
    }

    QByteArray written(const QImage& image, const QString& options, const QString& name = "out.svg",
                       const char* format = "png") const {
        const CliResult result = run(image, options + " -o " + name, format);
        if (result.status != 0) QTest::qFail(qPrintable(result.errors), __FILE__, __LINE__);
        return contentsOf(m_folder.filePath(name));
    }

    QByteArray outputOf(const QString& command) const {
        QProcess tool;
        tool.setWorkingDirectory(m_folder.path());
        tool.startCommand(command);
        tool.waitForFinished(600'000);
        if (tool.exitCode() != 0) QTest::qFail(tool.readAllStandardError(), __FILE__, __LINE__);
        return tool.readAllStandardOutput();
    }

    QImage drawn(double zoom = 1) const {
        return QImage::fromData(outputOf(QString("rsvg-convert -z %1 out.svg").arg(zoom)));
    }

    ScratchFolder m_folder;

private Q_SLOTS:
    void initTestCase() {
        for (const char* tool : {"rsvg-convert", "pdftotext"})
            if (QStandardPaths::findExecutable(tool).isEmpty()) QSKIP("This needs librsvg2-bin and poppler-utils.");
    }

    void tracesALogoInAFewShapes_data() {
        QTest::addColumn<QImage>("image");
        QTest::addColumn<QByteArray>("format");
        QTest::addColumn<int>("k");
        QTest::addColumn<int>("layers");
        QTest::newRow("hard") << logo(false) << QByteArray("png") << 3 << 3;
        QTest::newRow("anti-aliased") << logo(true) << QByteArray("png") << 16 << 3;
        const QList<QRgb> gifColors{white, red, blue, 0xffe47070, 0xfff4b4b8, 0xff6888b0, 0xffb4c4d8, 0xff783c58};
        QTest::newRow("indexed") << logo(true).convertToFormat(QImage::Format_Indexed8, gifColors) << QByteArray("png")
                                 << 8 << 3;
        QTest::newRow("JPEG") << logo(true) << QByteArray("jpeg") << 8 << 3;
        QTest::newRow("on clear") << logo(true, 0) << QByteArray("png") << 8 << 2;
    }
    void tracesALogoInAFewShapes() {
        QFETCH(QImage, image);
        QFETCH(QByteArray, format);
        QFETCH(int, k);
        QFETCH(int, layers);
        const QByteArray svg = written(image, QString("-k %1").arg(k), "out.svg", format);
        QCOMPARE(svg.count("inkscape:groupmode=\"layer\""), layers);
        QCOMPARE_LT(svg.size(), 4000);
        QCOMPARE_LT(differingPixels(drawn(), image, 100), 320 * 240 / 100);
    }

    void findsTheShapesBetweenThePixels() {
        written(logo(true), "-k 3");
        const QImage large = drawn(4);
        const auto isWrong = [&](int x, int y) {
            const QPointF at((x + 0.5) / 4, (y + 0.5) / 4);
            const QPointF inSquare = QTransform().rotate(-20).map(at - QPointF(210, 120));
            const double square = std::max(std::abs(inSquare.x()), std::abs(inSquare.y())) - 60;
            const double ring = std::abs(std::hypot(at.x() - 100, at.y() - 120) - 70) - 15;
            if (std::min(std::abs(square), std::abs(ring)) < 0.5) return false;
            return difference(large.pixel(x, y), square < 0 ? blue : ring < 0 ? red : white) > 40;
        };
        QCOMPARE(countPixels(large, isWrong), 0);
    }

    void showsNoSeamAtAnyZoom_data() {
        QTest::addColumn<double>("zoom");
        QTest::addColumn<QRgb>("background");
        for (const double zoom : {0.3, 1.0, 3.7}) QTest::addRow("%g on white", zoom) << zoom << white;
        for (const double zoom : {0.5, 1.0, 3.7}) QTest::addRow("%g on clear", zoom) << zoom << QRgb{0};
    }
    void showsNoSeamAtAnyZoom() {
        QFETCH(double, zoom);
        QFETCH(QRgb, background);
        written(logo(true, background), "-k 6");
        const QImage image = drawn(zoom);
        // Red meets blue in this box, where neither the background nor its colour may show.
        const QRectF box(QPointF(155, 82) * zoom, QPointF(163, 90) * zoom);
        const auto leaks = [&](int x, int y) {
            const QRgb pixel = image.pixel(x, y);
            return box.contains(x, y) && (qAlpha(pixel) < 255 || qGreen(pixel) > qGreen(blue) + 3);
        };
        QCOMPARE(countPixels(image, leaks), 0);
    }

    void keepsPixelsThatAreThePicture_data() {
        QTest::addColumn<QImage>("image");
        QTest::newRow("one pixel") << painted(1, 1, [](int, int) { return red; });
        QTest::newRow("all clear") << painted(5, 3, [](int, int) { return 0; });
        QTest::newRow("checkerboard") << painted(90, 70, [](int x, int y) { return (x + y) % 2 ? red : 0; });
        QTest::newRow("sprite") << logo(false).scaled(32, 24);
        QTest::newRow("enlarged sprite") << logo(false).scaled(32, 24).scaled(176, 132);
        QTest::newRow("noise") << noise(80);
        QTest::newRow("translucent") << painted(90, 70, [](int x, int) { return x < 40 ? 0x80ff0000 : blue; });
        QTest::newRow("thin lines") << painted(200, 200, [](int x, int y) {
            return x == 20 || y == x / 3 + 100 ? black : y == 50 || (x == 99 && y == 9) ? grey(128) : white;
        });
    }
    void keepsPixelsThatAreThePicture() {
        QFETCH(QImage, image);
        written(image, "-k 8");
        QCOMPARE(differingPixels(drawn(), image, 1), 0);
    }

    void givesTheSameBytesOnAnyThreads() {
        for (const char* name : {"out.svg", "out.pdf"})
            QCOMPARE(written(colorRamps(), "-k 9", name), written(colorRamps(), "-k 9 --threads 1", name));
    }

    void keepsTheSizeInPrint() {
        QImage image = logo(false);
        image.setDotsPerMeterX(10'000);
        image.setDotsPerMeterY(10'000);
        QVERIFY(written(image, "-k 3").contains("width=\"32mm\" height=\"24mm\""));
    }

    void refusesTooManyShapes() {
        const CliResult result =
            run(painted(1001, 1000, [](int x, int y) { return (x + y) % 2 ? red : blue; }), "-k 2 -o many.svg");
        QCOMPARE(result.status, 1);
        LLOYD_VERIFY_CONTAINS(result.errors, "1,001,000 shapes, and the limit is 1,000,000");
        QVERIFY(!QFile::exists(m_folder.filePath("many.svg")));
    }

    void aSizeLimitPassesOverResultsThatCannotBeTraced() {
        // With three colours the greys are one, and with all four there are too many shapes.
        const QImage image = painted(1001, 1000, [](int x, int y) {
            if (y == 0) return x % 2 ? white : black;
            return (x + y) % 2 ? grey(100) : grey(102);
        });
        const CliResult result = run(image, "--max-bytes 1M -o few.svg --json");
        QCOMPARE(result.status, 0);
        QCOMPARE(result.json().value("k"), 3);
        LLOYD_VERIFY_CONTAINS(run(image, "--max-bytes 1M --palette in -o many.svg").errors, "too detailed to trace");
    }

    void aSearchStaysWithinTheColoursOfASheet() {
        for (const QString search : {"--max-bytes 10M", "--psnr 90"})
            QCOMPARE(run(colorRamps(), search + " -o sheet.pdf --json").json().value("k"), 64);
    }

    void numbersWhatCanBePainted() {
        QImage image = logo(true).scaled(960, 720);
        QPainter(&image).fillRect(20, 20, 4, 4, QColor(black));
        QPainter(&image).fillRect(20, 690, 900, 2, QColor(black));
        LLOYD_VERIFY_CONTAINS(run(image, "-k 8 --paper letter -o out.pdf").errors, "4 regions in 3 colours");
        LLOYD_VERIFY_CONTAINS(QString(outputOf("pdfinfo out.pdf")), "792 x 612");
        const QString text = outputOf("pdftotext out.pdf -");
        QCOMPARE(text.count('#'), 3);
        LLOYD_VERIFY_CONTAINS(text, "#ffffff");
    }

    void putsEachNumberOnItsOwnColor() {
        const QImage halves = painted(100, 140, [](int x, int) { return x < 50 ? black : white; });
        const QString svg = written(halves, "-k 2 --paint-by-numbers");
        const QRegularExpression number("<text x=.([0-9.]+)[^>]*#505050.>([0-9])");
        QSet<QString> seen;
        for (const QRegularExpressionMatch& match : number.globalMatch(svg)) {
            QCOMPARE(match.captured(2), match.captured(1).toDouble() < 595 / 2.0 ? "2" : "1");
            seen << match.captured(2);
        }
        QCOMPARE(seen.size(), 2);
        QCOMPARE(drawn().width(), 794); // A4 at 96 dots an inch.
    }

    void refusesSheetOptionsForOtherFiles() {
        QCOMPARE(run(noise(4), "-k 2 --paint-by-numbers -o out.png").status, 2);
        QCOMPARE(run(noise(4), "-k 2 --paper a3 -o out.svg").status, 2);
        LLOYD_VERIFY_CONTAINS(run(noise(4), "-k 65 -o out.pdf").errors, "at most 64 colours");
    }
};

LLOYD_SUITE(TracedFilesTest)

} // namespace lloyd::test

#include "traced_files_test.moc"
