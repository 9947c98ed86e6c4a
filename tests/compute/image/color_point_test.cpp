#include "compute/core/parallel.h"
#include "compute/image/color_point.h"
#include "tests/support/suites.h"

#include <QTest>

#include <atomic>

namespace lloyd::test {

class ColorPointTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tableFollowsTheSrgbCurve() {
        for (unsigned level = 0; level < 256; ++level) {
            const double v = level / 255.0;
            QCOMPARE(lightOf(level), static_cast<float>(v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4)));
        }
    }

    void matchesPublishedValues_data() {
        QTest::addColumn<ColorSpace>("space");
        QTest::addColumn<Argb>("color");
        QTest::addColumn<QList<double>>("expected");
        QTest::newRow("CIELAB white") << ColorSpace::Lab << 0xffffffff << QList{100.0, 0.0, 0.0};
        QTest::newRow("CIELAB red") << ColorSpace::Lab << 0xffff0000 << QList{53.241, 80.092, 67.203};
        QTest::newRow("CIELAB blue") << ColorSpace::Lab << 0xff0000ff << QList{32.297, 79.188, -107.860};
        QTest::newRow("CIELAB dark grey") << ColorSpace::Lab << 0xff0a0a0a << QList{2.742, 0.0, 0.0};
        QTest::newRow("OKLab red") << ColorSpace::Oklab << 0xffff0000 << QList{0.62796, 0.22486, 0.12585};
        QTest::newRow("OKLab green") << ColorSpace::Oklab << 0xff00ff00 << QList{0.86644, -0.23389, 0.17950};
        QTest::newRow("OKLab grey") << ColorSpace::Oklab << 0xff808080 << QList{0.59987, 0.0, 0.0};
    }
    void matchesPublishedValues() {
        QFETCH(ColorSpace, space);
        QFETCH(Argb, color);
        QFETCH(QList<double>, expected);
        for (int j = 0; j < 3; ++j)
            QCOMPARE_LE(std::abs(pointOf(color, space).at[j] - std::ldexp(expected[j], exponentOf(space))), 0.01);
    }

    void everyColorComesBackExactly_data() {
        QTest::addColumn<ColorSpace>("space");
        QTest::newRow("sRGB") << ColorSpace::Srgb;
        QTest::newRow("CIELAB") << ColorSpace::Lab;
        QTest::newRow("OKLab") << ColorSpace::Oklab;
    }
    void everyColorComesBackExactly() {
        QFETCH(ColorSpace, space);
        std::atomic<int> changed = 0;
        parallelFor(1 << 24, 1 << 16, [&](std::size_t begin, std::size_t end) {
            for (std::size_t rgb = begin; rgb < end; ++rgb) {
                const auto faintest = static_cast<Argb>(1 << 24 | rgb); // Whose points lie closest together.
                if (colorAt(pointOf(faintest, space).at, 4, space) != faintest) ++changed;
            }
        });
        QCOMPARE(changed.load(), 0);
    }
};

LLOYD_SUITE(ColorPointTest)

} // namespace lloyd::test

#include "color_point_test.moc"
