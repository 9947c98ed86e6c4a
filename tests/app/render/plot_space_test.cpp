#include "app/render/points_picture.h"
#include "compute/methods/kmeans/centroids.h"
#include "compute/open_backend.h"
#include "tests/app/quantize/test_images.h"
#include "tests/support/backends.h"
#include "tests/support/suites.h"

#include <QColorSpace>

namespace lloyd::test {

class PlotSpaceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }

    void anEmbeddingPlacesTheRowsAndTheSubjectLabelsThem_data() {
        QTest::addColumn<int>("rows");
        QTest::newRow("markers") << 100;
        QTest::newRow("density") << 130'000;
    }
    void anEmbeddingPlacesTheRowsAndTheSubjectLabelsThem() {
        QFETCH(int, rows);
        Pacer pacer;
        const std::shared_ptr<Backend> backend = openBackend(currentBackend()).backend;
        // The subject has its even rows at 0 and its odd ones at 1. The embedding has them on a falling diagonal.
        std::vector<double> own, mapped;
        for (int row = 0; row < rows; ++row) {
            own.push_back(row % 2);
            mapped.insert(mapped.end(), {row % 2 == 0 ? 7.0 : -3.0, row % 2 == 0 ? 0.0 : 10.0});
        }
        const auto datasetOf = [&](const DataView& view) {
            return std::make_shared<const Dataset>(rowsOf(view), pacer);
        };
        const std::shared_ptr<const Subject> subject =
            Subject::load(Painting(), LoadedTable{datasetOf({own, 1})}, {}, backend, pacer);
        const auto coordinates = datasetOf({mapped, 2});
        const auto space =
            std::make_shared<const PlotSpace>(embeddingAxes(std::make_shared<Embedding>(Embedding{coordinates})));
        QCOMPARE(space->axes.back().name, "Map 2");

        const auto clusters = numbered(subject->info.fromUser(std::vector{0.0, 1.0}), subject->info);
        QVERIFY(space->places(*clusters, subject->info).empty());
        const Viewport viewport{{101, 101}, 1, space->camera().projection({101, 101})};
        const QImage picture =
            PointsArtist(subject).draw({viewport, space, {clusters}, {0xffff0000, 0xff0000ff}}, pacer).image;
        const auto colorAt = [&](const Vec3& place) {
            const QPointF position = viewport.projection.map(place);
            return picture.pixel(static_cast<int>(position.x()), static_cast<int>(position.y()));
        };
        QVERIFY(qRed(colorAt({7, 0})) > 200 && qBlue(colorAt({7, 0})) == 0);
        QVERIFY(qBlue(colorAt({-3, 10})) > 200 && qRed(colorAt({-3, 10})) == 0);
        QCOMPARE(colorAt({1, 0}), 0U);
    }

    void manyColorsOfAWideGamutAreDrawnInSrgb() {
        // All 131,072 colours have a red of about 200. In Display P3, those with little green are 218 in sRGB.
        const QImage image = painted(512, 256, [](int x, int y) { return qRgb(200 + x / 256, x % 256, y); });
        const auto reddestDot = [&](const Gamut& gamut) {
            Pacer pacer;
            const std::shared_ptr<const Subject> subject =
                Subject::load(ImageFile(), LoadedImage{.image = image, .gamut = gamut}, {},
                              openBackend(currentBackend()).backend, pacer);
            const auto space = std::make_shared<const PlotSpace>(leadingAxes(*subject));
            const Viewport viewport{{101, 101}, 1, space->camera().projection({101, 101})};
            int reddest = 0;
            for (const QRgb dot : colorSet(PointsArtist(subject).draw({viewport, space, {}, {}}, pacer).image))
                if (qAlpha(dot) > 128) reddest = std::max(reddest, qRed(qUnpremultiply(dot)));
            return reddest;
        };
        QCOMPARE_LE(std::abs(reddestDot({}) - 201), 2);
        QCOMPARE_LE(std::abs(reddestDot(Gamut(QColorSpace(QColorSpace::DisplayP3).iccProfile())) - 219), 2);
    }
};

LLOYD_SUITE(PlotSpaceTest)

} // namespace lloyd::test

#include "plot_space_test.moc"
