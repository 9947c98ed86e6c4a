#include "app/render/markers.h"
#include "tests/support/suites.h"

#include <QLineF>
#include <QTest>

#include <array>
#include <numbers>

namespace lloyd::test {

class MarkersTest : public QObject {
    Q_OBJECT

    /// How many pixels' worth of one disc a picture of 40 by 30 shows, and the centre of that.
    static std::pair<double, QPointF> inkOf(QPointF center, double radius) {
        Pacer pacer;
        const QImage image = paintMarkers(std::array{Marker{center}}, radius, 0, {40, 30}, pacer).image;
        double area = 0;
        QPointF moment;
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x) {
                const double share = qAlpha(image.pixel(x, y)) / (255.0 * Disc::opacity);
                area += share;
                moment += share * QPointF(x + 0.5, y + 0.5);
            }
        return {area, moment / area};
    }

private Q_SLOTS:
    void aDiscHasItsPlaceAndSize() {
        for (const double radius : {0.9, 2.0, 3.3, 10.0})
            for (int step = 0; step < 20; ++step) {
                const QPointF center(19 + 0.07 * step, 15 - 0.11 * step);
                const auto [area, found] = inkOf(center, radius);
                QCOMPARE_LT(QLineF(found, center).length(), 0.2);
                QCOMPARE_LT(std::abs(std::sqrt(area / std::numbers::pi) - radius), 0.1);
            }
    }

    void aDiscIsCutAtTheEdges() {
        const double whole = inkOf({20, 15}, 6).first;
        for (const QPointF corner : {QPointF(0, 0), QPointF(40, 0), QPointF(0, 30), QPointF(40, 30)})
            QCOMPARE_LT(std::abs(inkOf(corner, 6).first / whole - 0.25), 0.015);
    }
};

LLOYD_SUITE(MarkersTest)

} // namespace lloyd::test

#include "markers_test.moc"
