#include "tests/app/formats/images/image_files.h"
#include "tests/app/scratch_folder.h"
#include "tests/support/suites.h"
#include "tests/support/test_data.h"

#include <zlib.h>

namespace lloyd::test {
namespace {

LoadedImage readSample(const QString& name, const ImageReading& reading = {}) {
    Pacer pacer;
    return readImage(testData("formats/" + name), pacer, reading);
}

/// A row for each line of a folder's expected.csv, named by its first `nameFields` fields.
void addExpectedRows(const QString& folder, int nameFields) {
    QTest::addColumn<QStringList>("fields");
    const QStringList lines =
        QString(contentsOf(testData("formats/" + folder + "/expected.csv"))).trimmed().split('\n');
    QVERIFY(lines.size() > 1);
    for (const QString& line : lines.sliced(1)) {
        const QStringList fields = line.trimmed().split(',');
        QTest::newRow(qPrintable(fields.first(nameFields).join(' '))) << fields;
    }
}

} // namespace

/// Public sample files with known answers.
class ImageSamplesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void initTestCase() { LLOYD_REQUIRE_TEST_DATA(); }

    void readsPngSuite_data() { addExpectedRows("pngsuite", 1); }
    void readsPngSuite() {
        QFETCH(QStringList, fields);
        // The expected values are those before any conversion.
        const LoadedImage loaded = readSample("pngsuite/" + fields[0], ImageReading::asStored());
        const QImage rgba = loaded.image.convertToFormat(QImage::Format_RGBA8888);
        QCOMPARE(rgba.size(), QSize(fields[1].toInt(), fields[2].toInt()));
        QCOMPARE(crc32(0, rgba.constBits(), rgba.sizeInBytes()), fields[5].toULong(nullptr, 16));
        QCOMPARE(readSample("pngsuite/" + fields[0]).notes, QStringList());
    }

    void turnsJpegUpright_data() {
        QTest::addColumn<int>("orientation");
        for (int orientation = 1; orientation <= 8; ++orientation) QTest::addRow("%d", orientation) << orientation;
    }
    void turnsJpegUpright() {
        QFETCH(int, orientation);
        const QImage expected = QImage(testData("formats/exif/Landscape_1.jpg")).convertToFormat(QImage::Format_RGB32);
        const QImage image = readSample(QStringLiteral("exif/Landscape_%1.jpg").arg(orientation)).image;
        QCOMPARE(image.size(), QSize(1800, 1200));
        double difference = 0;
        for (qsizetype i = 0; i < image.sizeInBytes(); ++i)
            difference += std::abs(image.constBits()[i] - expected.constBits()[i]);
        QCOMPARE_LT(difference / (3 * 1800 * 1200), 4.0);
    }

    void convertsChartToSrgb_data() { addExpectedRows("colour", 3); }
    void convertsChartToSrgb() {
        QFETCH(QStringList, fields);
        const LoadedImage chart = readSample("colour/" + fields[0]);
        const QColor color = chart.gamut.toSrgb(chart.image.pixel(fields[1].toInt(), fields[2].toInt()));
        // Versions of Little CMS round differently.
        QCOMPARE_LE(std::abs(color.red() - fields[4].toInt()), 1);
        QCOMPARE_LE(std::abs(color.green() - fields[5].toInt()), 1);
        QCOMPARE_LE(std::abs(color.blue() - fields[6].toInt()), 1);
    }
};

LLOYD_SUITE(ImageSamplesTest)

} // namespace lloyd::test

#include "image_samples_test.moc"
