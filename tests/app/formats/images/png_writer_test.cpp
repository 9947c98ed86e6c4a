#include "app/formats/images/png_writer.h"

#include "compute/core/parallel.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QImage>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace lloyd::test {
namespace {

/// Random labels in runs of about `runLength`.
struct Picture : IndexedImage {
    Picture(QSize imageSize, int colors, int runLength = 3)
        : IndexedImage{imageSize, Labels(imageSize.width() * imageSize.height(), colors), {}} {
        QRandomGenerator random(colors);
        for (int i = 0; i < colors; ++i) palette.push_back(random.generate() | 0xff000000);
        for (std::size_t i = 0; i < labels.size(); ++i)
            labels.view().set(i, i == 0 || random.bounded(runLength) == 0 ? random.bounded(colors) : labels[i - 1]);
    }

    QByteArray encode(Pacer pacer = Pacer()) const { return encodeIndexedPng(*this, pacer); }

    QImage image() const {
        QImage result(size, QImage::Format_ARGB32);
        for (std::size_t i = 0; i < labels.size(); ++i) reinterpret_cast<Argb*>(result.bits())[i] = palette[labels[i]];
        return result;
    }
};

QImage decodedByQt(const QByteArray& png) {
    return QImage::fromData(png).convertToFormat(QImage::Format_ARGB32);
}

} // namespace

class PngWriterTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void usesLeastDepthAtAnyWidth_data() {
        QTest::addColumn<int>("colors");
        QTest::addColumn<int>("depth");
        for (const auto& [colors, depth] :
             {std::pair(1, 1), {2, 1}, {3, 2}, {4, 2}, {5, 4}, {16, 4}, {17, 8}, {256, 8}})
            QTest::addRow("%d colours", colors) << colors << depth;
    }
    void usesLeastDepthAtAnyWidth() {
        QFETCH(int, colors);
        for (int width = 1; width <= 17; ++width) {
            const Picture picture({width, 5}, colors);
            const QByteArray png = picture.encode();
            QTEST(static_cast<int>(png[24]), "depth");
            QCOMPARE(decodedByQt(png), picture.image());
        }
    }

    void joinsPieces_data() {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<int>("colors");
        QTest::addColumn<int>("runLength");
        QTest::newRow("two, at the higher effort") << QSize(1023, 513) << 100 << 3;
        QTest::newRow("many") << QSize(3001, 3000) << 100 << 3;
        QTest::newRow("incompressible") << QSize(2000, 1500) << 256 << 1;
        QTest::newRow("flat") << QSize(3001, 3000) << 16 << 1'000'000;
        QTest::newRow("rows longer than a piece") << QSize(700'000, 4) << 100 << 20;
    }
    void joinsPieces() {
        QFETCH(QSize, size);
        QFETCH(int, colors);
        QFETCH(int, runLength);
        const Picture picture(size, colors, runLength);
        QTest::failOnWarning(QRegularExpression("libpng"));
        QCOMPARE(decodedByQt(picture.encode()), picture.image());
    }

    void givesSameBytesOnOneThread() {
        const Picture picture({2000, 1500}, 100);
        QByteArray alone;
        withThreads(1, [&] { alone = picture.encode(); });
        QCOMPARE(alone, picture.encode());
    }

    void keepsAlpha() {
        Picture picture({20, 20}, 5);
        picture.palette = {0xff102030, 0x00000000, 0x01c86432, 0xfeffffff, 0xffff0000};
        QCOMPARE(decodedByQt(picture.encode()), picture.image());
    }

    void writesNoAlphaForOpaquePalette() { QVERIFY(!Picture({20, 20}, 5).encode().contains("tRNS")); }

    void refusesTooManyColors() {
        LLOYD_VERIFY_CONTAINS(errorFrom([] { Picture({20, 20}, 257).encode(); }), "at most 256 colours");
    }

    void canBeCancelled() {
        QVERIFY_THROWS_EXCEPTION(Cancelled, Picture({20, 20}, 5).encode(Pacer([](const Progress&) { return false; })));
    }
};

LLOYD_SUITE(PngWriterTest)

} // namespace lloyd::test

#include "png_writer_test.moc"
