#include "app/render/camera.h"
#include "app/render/color_plan.h"
#include "compute/image/color_point.h"
#include "compute/methods/kmeans/centroids.h"
#include "tests/support/suites.h"

#include <QTest>

#include <set>

namespace lloyd::test {

class ColorPlanTest : public QObject {
    Q_OBJECT

    /// Cells in rows of five, whose ids go up by `stride`.
    static Centroids grid(int count, int stride = 1) {
        Centroids cells;
        for (int cell = 0; cell < count; ++cell) {
            const auto [row, column] = std::div(cell, 5);
            cells.centers.insert(cells.centers.end(), {static_cast<float>(column), static_cast<float>(row)});
            cells.ids.push_back(stride * cell % count);
        }
        return cells;
    }

    /// The least distance in OKLab between cells of a grid of 20 that share a side.
    static double worstNeighbors(const std::vector<int>& ids, std::span<const Argb> planned) {
        const auto lookOf = [&](int cell) {
            return pointOf(colorOfCluster(planned, {}, ids[cell]), ColorSpace::Oklab);
        };
        float worst = INFINITY;
        for (int cell = 0; cell < 20; ++cell) {
            for (const int other : {cell % 5 < 4 ? cell + 1 : 20, cell + 5}) {
                if (other >= 20) continue;
                const ColorPoint a = lookOf(cell), b = lookOf(other);
                worst = std::min(worst, std::hypot(a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]));
            }
        }
        return worst;
    }

    /// How much farther apart the worst neighbours are than in the standard palette, over several orders of the ids.
    /// `place` gives the centre of a cell in the data.
    static double gain(const DataRecipe& data,
                       const std::function<std::vector<float>(int cell, float x, float y)>& place) {
        double planned = 0, standard = 0;
        for (const int stride : {1, 3, 7, 9, 11, 13, 17, 19}) {
            const Centroids flat = grid(20, stride);
            Centroids placed{{}, flat.ids};
            for (int cell = 0; cell < 20; ++cell)
                std::ranges::copy(place(cell, flat.centers[2L * cell], flat.centers[2L * cell + 1]),
                                  std::back_inserter(placed.centers));
            planned += worstNeighbors(flat.ids, planColors(placed, data));
            standard += worstNeighbors(flat.ids, {});
        }
        return planned / standard;
    }

private Q_SLOTS:
    void neighborsInAPlaneDiffer() {
        QCOMPARE_GT(gain(BlobRecipe(), [](int, float x, float y) { return std::vector{x, y}; }), 1.2);
    }

    void neighborsBeforeTheCameraDiffer() {
        const CameraOrientation view = Camera({{}, {1, 1, 1}}, Camera::Kind::Orbit).projection({9, 9}).orientation;
        const auto scatteredInDepth = [&](int cell, float x, float y) {
            std::vector<float> place(3);
            for (std::size_t j = 0; j < 3; ++j)
                place[j] =
                    static_cast<float>(x * view.right[j] + y * view.up[j] + 3 * (cell * 11 % 20) * view.toward[j]);
            return place;
        };
        QCOMPARE_GT(gain(BlobRecipe(), scatteredInDepth), 1.2);
    }

    void neighborsOnATablesComponentsDiffer() {
        const auto afterOtherColumns = [](int cell, float x, float y) {
            std::vector<float> place(20);
            place[cell] = 2;
            place.insert(place.end(), {x, y});
            return place;
        };
        QCOMPARE_GT(gain(TableFile(), afterOtherColumns), 1.2);
    }

    void everyIdHasItsOwnColorAndTheFirstSixStay() {
        const std::vector<Argb> planned = planColors(grid(20, 7), BlobRecipe());
        QCOMPARE(std::set(planned.begin(), planned.end()).size(), 256U);
        for (int id = 0; id < fixedColors; ++id) QCOMPARE(planned[id], clusterColor(id));
        QVERIFY(planColors(grid(6), BlobRecipe()).empty());
    }

    void theUsersColorAndNoiseHold() {
        const std::vector<Argb> planned = planColors(grid(20), BlobRecipe());
        QCOMPARE(colorOfCluster(planned, {{9, {"", 0xff123456}}}, 9), 0xff123456);
        QCOMPARE(colorOfCluster(planned, {{9, {"named"}}}, 9), planned[9]);
        QCOMPARE(colorOfCluster(planned, {}, -1), clusterColor(-1));
    }

    void groupsTakeTheColorOfTheirMatchOrANewOne() {
        // Groups 1 and 2 lie in one reference group, and group 3 in its noise.
        const std::vector own{0, 0, 1, 2, 2, 3, 4}, reference{1, 1, 0, 0, 0, 2, 1};
        const std::vector colors{clusterColor(0), clusterColor(2)};
        QCOMPARE(matchedColors(own, 4, reference, colors),
                 (std::vector{clusterColor(2), clusterColor(1), clusterColor(0), clusterColor(3)}));
    }

    void sampleMeetsGroupsThatTakeTurns() {
        std::set<std::size_t> groups;
        for (const std::size_t row : rowSample(800, 100)) groups.insert(row % 8);
        QCOMPARE(groups.size(), 8U);
        QCOMPARE(rowSample(3, 100), (std::vector<std::size_t>{0, 1, 2}));
    }
};

LLOYD_SUITE(ColorPlanTest)

} // namespace lloyd::test

#include "color_plan_test.moc"
