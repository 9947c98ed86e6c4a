#include "app/formats/images/image_reader.h"
#include "app/formats/images/pixel_limit.h"
#include "app/subjects/row_pictures.h"
#include "compute/open_backend.h"
#include "tests/app/scratch_folder.h"
#include "tests/support/suites.h"

#include <QTest>

#include <sys/stat.h>

namespace lloyd::test {

class RowPicturesTest : public QObject {
    Q_OBJECT

    using Cell = std::function<double(int row, int column)>;

    /// A table of 30 rows. Its columns are `stem` and a number, or have no header if that is empty.
    static QByteArray tableOf(const QString& stem, int columns, const Cell& cell) {
        QString text;
        for (int row = stem.isEmpty() ? 0 : -1; row < 30; ++row)
            for (int column = 0; column < columns; ++column)
                text += (row < 0 ? stem + QString::number(column) : QString::number(cell(row, column))) +
                        (column + 1 < columns ? ',' : '\n');
        return text.toUtf8();
    }

    /// A bright square of 4 × 4 on black, which moves with the row.
    static double patch(int row, int pixel, int side) {
        const auto inside = [](int at, int from) { return at >= from && at < from + 4; };
        return inside(pixel % side, 1 + row % 3) && inside(pixel / side, 2) ? 255 : 0;
    }

    static double noise(int row, int column) { return static_cast<double>(qHashMulti(7, row, column * column) % 251); }

    std::shared_ptr<const RowPictures> open(const QByteArray& text) {
        const TableFile file{{m_folder.add("t.csv", text)}};
        m_subject =
            Subject::load(file, makeContent(file, m_pacer), {}, openBackend(BackendChoice::Cpu).backend, m_pacer);
        return RowPictures::find(*m_subject, m_pacer);
    }

    /// Rows 0 to `rows` - 1 make cluster 0, cluster 1 is empty, and the rest is noise.
    Partition firstRows(std::size_t rows) const {
        Partition partition{Labels(m_subject->info.rows, 3), 2};
        for (std::size_t row = 0; row < m_subject->info.rows; ++row)
            partition.labels.view().set(row, row < rows ? 0 : 2);
        return partition;
    }

    ScratchFolder m_folder;
    Pacer m_pacer;
    std::unique_ptr<const Subject> m_subject;

private Q_SLOTS:
    void aSquareOfPixelsIsFound_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QRgb>("bright");
        const auto grey = [](int row, int j) { return patch(row, j, 8); };
        const auto add = [](const char* name, const QString& stem, int columns, const Cell& cell, QRgb bright = ~0U) {
            QTest::newRow(name) << tableOf(stem, columns, cell) << bright;
        };
        add("named", "pixel", 64, grey);
        add("unnamed, from 0 to 1", "", 64, [&](int row, int j) { return grey(row, j) / 255; });
        add("class first", "", 65, [&](int row, int j) { return j == 0 ? row % 5 : grey(row, j - 1); });
        add("class last", "", 65, [&](int row, int j) { return j == 64 ? row % 5 : grey(row, j); });
        add("interleaved", "v", 192, [&](int row, int j) { return j % 3 == 0 ? grey(row, j / 3) : 0; }, 0xffff0000);
        add("planar", "v", 192, [&](int row, int j) { return j >= 128 ? grey(row, j - 128) : 0; }, 0xff0000ff);
    }
    void aSquareOfPixelsIsFound() {
        QFETCH(QByteArray, text);
        QFETCH(QRgb, bright);
        const auto pictures = open(text);
        QVERIFY(pictures);
        const QImage picture = pictures->ofRow(1, m_pacer);
        QCOMPARE(picture.size(), QSize(8, 8));
        for (int pixel = 0; pixel < 64; ++pixel)
            QCOMPARE(picture.pixel(pixel % 8, pixel / 8), patch(1, pixel, 8) > 0 ? bright : 0xff000000);
    }

    void otherSquareWidthsAreNoPictures() {
        for (const int columns : {9, 16, 64, 768}) QVERIFY(!open(tableOf("m", columns, noise)));
        QVERIFY(!open(tableOf("nm", 256, [](int row, int j) { return 1 + std::sin(j / 40.0 + row); })));
    }

    void aClustersPictureIsTheMeanOfItsRows() {
        const auto pictures = open(tableOf("pixel", 64, [](int row, int j) { return patch(row, j, 8); }));
        const std::vector<QImage> means = pictures->ofClusters(*m_subject, firstRows(3), m_pacer);
        for (const int x : {0, 1, 2, 3}) QCOMPARE(qRed(means[0].pixel(x, 2)), 85 * x);
        QVERIFY(means[1].isNull());
    }

    void onlyRegularLocalImagesAreRead() {
        QImage wide(400, 200, QImage::Format_RGB32);
        wide.fill(0xff204060);
        QVERIFY(wide.save(m_folder.filePath("wide.png")));
        m_folder.add("cut.png", contentsOf(m_folder.filePath("wide.png")).left(30));
        QCOMPARE(mkfifo(qPrintable(m_folder.filePath("pipe.png")), 0600), 0);
        QVERIFY(QFile::resize(m_folder.add("huge.png", contentsOf(m_folder.filePath("wide.png"))), 65 << 20));
        const QStringList names{"missing.png", "wide.png", "cut.png",   "pipe.png",
                                "huge.png",    "",         "/dev/null", "file://" + m_folder.filePath("wide.png")};
        QString text = "file,x,y\n";
        for (int row = 0; row < names.size(); ++row) text += QString("%1,%2.5,0.%2\n").arg(names[row]).arg(row * row);
        const auto pictures = open(text.toUtf8());
        QVERIFY(pictures);
        for (int row = 0; row < names.size(); ++row) QCOMPARE(pictures->ofRow(row, m_pacer).isNull(), row != 1);
        const QImage typical = pictures->ofClusters(*m_subject, firstRows(3), m_pacer)[0];
        QCOMPARE(typical.size(), QSize(192, 96));
        QCOMPARE(typical.pixel(9, 9), 0xff204060);

        QVERIFY(!open("file,x,y\nmissing.png,1,2\npipe.png,3,5\n"));
        const PixelLimit limit(400 * 200 - 1);
        QVERIFY_THROWS_EXCEPTION(Error, readImage(m_folder.filePath("wide.png"), m_pacer));
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::RowPicturesTest)
#include "row_pictures_test.moc"
