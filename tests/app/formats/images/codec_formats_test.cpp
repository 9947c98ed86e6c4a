#include "app/formats/images/codec_library.h"
#include "app/formats/images/image_fault.h"
#include "app/formats/images/pixel_limit.h"
#include "tests/app/formats/images/image_files.h"
#include "tests/app/scratch_folder.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QTest>

namespace lloyd::test {

/// Reads HEIC, AVIF and JPEG XL. The README beside the fixtures describes them.
class CodecFormatsTest : public QObject {
    Q_OBJECT

    static QByteArray fixture() { return contentsOf(QString(":/fixtures/codecs/") + QTest::currentDataTag()); }

    static QString errorOf(const QByteArray& file) {
        return errorFrom([&] { readBytes(file); });
    }

    static void addOneOfEach() {
        QTest::addColumn<QString>("format");
        QTest::newRow("grid.heic") << "HEIC";
        QTest::newRow("grid.avif") << "AVIF";
        QTest::newRow("lossy.jxl") << "JPEG XL";
    }

private Q_SLOTS:
    void init() {
        if (!QTest::currentDataTag()) return;
        if (const QString error = errorOf(fixture()); error.contains("Install the package")) QSKIP(qPrintable(error));
    }

    void readsUprightInTheRightColors_data() {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<QString>("quarters"); // Which of the stored quarters is seen in each place.
        QTest::addColumn<QString>("losses");
        const QSize lying(96, 64), standing(64, 96);
        for (const char* name : {"grey.avif", "grey.heic", "grey.jxl", "p3.avif", "p3.jxl", "limited.heic",
                                 "premultiplied.heic", "lossy.jxl", "16-bits.jxl", "alpha.jxl"})
            QTest::newRow(name) << lying << "0123" << "";
        for (const char* name : {"limited-10-bits.avif", "12-bits.avif", "premultiplied.avif", "alpha-10-bits.heic"})
            QTest::newRow(name) << lying << "0123" << "bits";
        for (const char* name : {"pq.avif", "pq.heic", "pq.jxl"})
            QTest::newRow(name) << lying << "0123" << "bits gamut";
        for (const char* name : {"animated.avif", "animated.jxl"}) QTest::newRow(name) << lying << "0123" << "frames";
        QTest::newRow("two-images.heic") << lying << "0123" << "pages";
        QTest::newRow("cropped-turned.avif") << QSize(32, 48) << "1302" << "";
        QTest::newRow("turned-mirrored.avif") << standing << "3120" << "";
        QTest::newRow("turned-mirrored-10-bits.heic") << standing << "3120" << "bits";
        QTest::newRow("turned.jxl") << standing << "2031" << "";
        QTest::newRow("grid.avif") << QSize(128, 192) << "2031" << "";
        QTest::newRow("grid.heic") << QSize(100, 160) << "2031" << "";
    }
    void readsUprightInTheRightColors() {
        QFETCH(QSize, size);
        QFETCH(QString, quarters);
        const QString name = QTest::currentDataTag();
        const LoadedImage read = readBytes(fixture());
        QCOMPARE(read.image.size(), size);
        QTEST(lossNames(read.losses).join(' '), "losses");
        QCOMPARE(read.gamut.isWide(), name.startsWith("p3") || name == "grid.heic");

        constexpr QRgb stored[] = {0xffc81e28, 0x8028b43c, 0x401e3cc8, 0x00dcc85a};
        for (int place = 0; place < 4; ++place) {
            QRgb expected = stored[quarters[place].digitValue()];
            if (!name.contains("alpha") && !name.contains("premultiplied")) expected |= 0xff000000;
            if (name.startsWith("grey")) expected = qRgb(qGreen(expected), qGreen(expected), qGreen(expected));
            if (qAlpha(expected) == 0) expected = 0;
            const QRgb found =
                read.image.pixel(size.width() * (1 + place % 2 * 2) / 4, size.height() * (1 + place / 2 * 2) / 4);
            for (const int shift : {0, 8, 16, 24})
                QVERIFY2(std::abs(qBlue(found >> shift) - qBlue(expected >> shift)) <= 6,
                         qPrintable(QString::number(found, 16)));
        }
    }

    void keepsTheResolution_data() {
        QTest::addColumn<long>("dots");
        for (const char* name : {"grid.heic", "turned.jxl"}) QTest::newRow(name) << 300L;
    }
    void keepsTheResolution() {
        QTEST(std::lround(readBytes(fixture()).resolution.value_or(Resolution()).x * metresPerInch), "dots");
    }

    void refusesAFileThatIsCutShort_data() { addOneOfEach(); }
    void refusesAFileThatIsCutShort() {
        QFETCH(QString, format);
        LLOYD_VERIFY_CONTAINS(errorOf(fixture().chopped(10)), format + " file is cut short");
        for (qsizetype size = 0; size < fixture().size(); size += 37) QVERIFY(!errorOf(fixture().left(size)).isEmpty());
    }

    void checksTheSizeBeforeDecoding_data() { addOneOfEach(); }
    void checksTheSizeBeforeDecoding() {
        const PixelLimit limit(1000);
        QByteArray file = fixture();
        LLOYD_VERIFY_CONTAINS(errorOf(file.replace(file.size() - 30, 30, QByteArray(30, '\xff'))), "and the limit is");
    }

    void namesThePackageOfAMissingDecoder() {
        QString message;
        try {
            const CodecLibrary missing("HEIC", "liblloyd-absent.so.1", "libheif1");
        } catch (const ImageFault& fault) {
            message = fault.what();
        }
        LLOYD_VERIFY_CONTAINS(message, "Install the package libheif1");
    }
};

LLOYD_SUITE(CodecFormatsTest)

} // namespace lloyd::test

#include "codec_formats_test.moc"
