#include "app/io/number_text.h"
#include "app/render/camera.h"
#include "app/render/renderer.h"
#include "app/render/resample.h"
#include "app/render/ticks.h"
#include "gui/methods/kmeans/voronoi.h"
#include "gui/paint/cluster_colors.h"
#include "tests/gui/pictures.h"
#include "tests/gui/window_driver.h"
#include "tests/support/suites.h"

#include <QRandomGenerator>
#include <QTest>

#include <algorithm>

namespace lloyd::test {
namespace {

QImage resampled(const std::vector<Argb>& pixels, QSize size, double scale, QPointF corner, QSize pictureSize) {
    Pacer pacer;
    const auto read = [&](std::size_t first, std::span<Argb> out) {
        std::copy_n(&pixels[first], out.size(), out.begin());
    };
    return resample(size, read, scale, corner, pictureSize, pacer);
}

struct CountingArtist {
    struct Request {
        int number = 0;
        bool overtakes(const Request&) const { return false; }
        bool operator==(const Request&) const = default;
    };
    explicit CountingArtist(const std::shared_ptr<const Subject>&) {}
    Drawing draw(const Request&, Pacer& pacer) {
        pacer.poll();
        return {};
    }
};

} // namespace

class DrawingTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aBurstOfRequestsDrawsTheFirstAndTheLast() {
        WindowDriver driver(BackendChoice::Cpu);
        QVERIFY(driver.settle());
        QList<int> drawn;
        Renderer<CountingArtist> renderer(driver.document.engine(),
                                          [&] { drawn << renderer.picture()->request.number; });
        renderer.setSubject(driver.run().subject);
        for (const int number : {1, 2, 3, 4, 4}) renderer.request({number});
        QVERIFY(driver.settle());
        QCOMPARE(drawn, (QList{1, 4}));
    }

    void reducingAveragesByArea() {
        const QImage picture = resampled({0xff000000, 0xff5a5a5a, 0xffb4b4b4}, {3, 1}, 2.0 / 3, {}, {2, 1});
        QCOMPARE(picture.pixel(0, 0), qRgb(30, 30, 30));
        QCOMPARE(picture.pixel(1, 0), qRgb(150, 150, 150));
    }

    void clearPixelsLendNoColor() {
        const QImage picture = resampled({0xffff0000, 0x0000ff00}, {2, 1}, 0.5, {}, {1, 1});
        QCOMPARE(*reinterpret_cast<const Argb*>(picture.constBits()), 0x80800000);
    }

    void enlargingKeepsTrueColorsAndIsClearOutside() {
        const QImage picture = resampled({0xffff0000, 0xff0000ff}, {2, 1}, 7.3, {2.4, 1.2}, {20, 10});
        QCOMPARE(colorsIn(picture), (QSet<QRgb>{0, 0xffff0000, 0xff0000ff}));
        QCOMPARE(picture.pixel(9, 4), 0xffff0000);
        QCOMPARE(picture.pixel(10, 4), 0xff0000ff);
    }

    void aHairlineImageStaysVisible() {
        const QImage picture = resampled(std::vector<Argb>(1000, 0xffff0000), {1000, 1}, 0.01, {0, 4.995}, {10, 10});
        QVERIFY(colorsIn(picture).contains(0xffff0000));
    }

    void zoomKeepsThePointUnderThePointer_data() {
        QTest::addColumn<Camera::Kind>("kind");
        QTest::newRow("plane") << Camera::Kind::Plane;
        QTest::newRow("image") << Camera::Kind::Image;
        QTest::newRow("orbit") << Camera::Kind::Orbit;
    }
    void zoomKeepsThePointUnderThePointer() {
        QFETCH(Camera::Kind, kind);
        const QSizeF size(800, 500);
        const Vec3 point{7, -3, 2}, other{-5, 4, 9};
        Camera camera({{-10, -20, 0}, {30, 20, 10}}, kind);
        const ScreenProjection before = camera.projection(size);
        camera.zoom(3, before.map(point), size);
        const ScreenProjection after = camera.projection(size);
        QCOMPARE(after.scale, 3 * before.scale);
        QCOMPARE(after.map(point), before.map(point));
        QCOMPARE(before.transformTo(after).map(before.map(other)), after.map(other));
    }

    void eachCellHoldsThePlacesNearestToItsSite() {
        QRandomGenerator random(1);
        const auto anywhere = [&] { return QPointF{random.bounded(100.0), random.bounded(100.0)}; };
        std::vector<QPointF> sites(20);
        std::ranges::generate(sites, anywhere);
        sites[7] = sites[2];
        const std::vector<QPolygonF> cells = voronoiCells(sites, {0, 0, 100, 100});
        for (int trial = 0; trial < 500; ++trial) {
            const QPointF place = anywhere();
            const auto nearest =
                std::ranges::min_element(sites, {}, [&](QPointF site) { return QLineF(site, place).length(); });
            for (std::size_t i = 0; i < sites.size(); ++i)
                QCOMPARE(cells[i].containsPoint(place, Qt::OddEvenFill), &sites[i] == &*nearest);
        }
    }

    void ticksAreRoundAndIncludeTheEnds() {
        QCOMPARE(tickStep(70, 8), 10);
        QCOMPARE(tickStep(0.3, 8), 0.05);
        QCOMPARE(ticksBetween(-0.1, 0.3, 0.1).size(), 5U);
    }

    void clusterColorsAllDiffer() {
        QSet<Argb> colors;
        for (int id = 0; id < 256; ++id) colors << clusterColor(id);
        QCOMPARE(colors.size(), 256);
    }

    void durationsHaveThreeDigitsAndAUnit_data() {
        QTest::addColumn<double>("milliseconds");
        QTest::addColumn<QString>("text");
        QTest::newRow("microseconds") << 0.008234 << "8.23 µs";
        QTest::newRow("rounds up into the next unit") << 0.9999 << "1 ms";
        QTest::newRow("milliseconds") << 123.4 << "123 ms";
        QTest::newRow("long") << 1234567.0 << "1,235 s";
    }
    void durationsHaveThreeDigitsAndAUnit() {
        QFETCH(double, milliseconds);
        QTEST(formatDuration(milliseconds), "text");
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::DrawingTest)
#include "drawing_test.moc"
