#include "app/document/naming.h"
#include "compute/image/color_spaces.h"
#include "compute/maps/neighbor_map.h"
#include "compute/methods/registry.h"
#include "gui/pages/points/row_card.h"
#include "gui/paint/legend.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/table_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSpinBox>

namespace lloyd::test {

/// The map, colours by column, clusters' labels and thumbnails.
class TableLookTest : public QObject {
    Q_OBJECT

    /// Pictures of 8 × 8 with one of three bright bands, and a weight that grows with the row.
    QString bands() const {
        QString text = "weight";
        for (int pixel = 0; pixel < 64; ++pixel) text += ",pixel" + QString::number(pixel);
        for (int row = 0; row < 90; ++row) {
            text += '\n' + QString::number(100 + row % 89 * 0.5);
            for (int pixel = 0; pixel < 64; ++pixel)
                text += ',' + QString::number((pixel / 24 == row % 3 ? 235 : 0) + qHashMulti(1, row, pixel) % 20);
        }
        return m_folder.add("bands.csv", text.toUtf8());
    }

    static Vec3 placeOf(const TableDriver& driver, std::size_t row) {
        const PlotSpace& space = *driver.view().space();
        Vec3 place{};
        space.placeRows(space.embedding ? *space.embedding->coordinates : *driver.run().subject->dataset(), row,
                        {&place, 1});
        return place;
    }

    /// The label whose stem points at a row.
    static std::optional<ClusterLabel> labelAt(const TableDriver& driver, std::size_t row) {
        const QPointF position = driver.view().viewport().projection.map(placeOf(driver, row));
        for (const QPointF side : {QPointF(0, -1), QPointF(0, 1), QPointF(-1, 0), QPointF(1, 0)})
            if (auto label = driver.view().labels().at(position + 20 * side); label && label->position == position)
                return label;
        return std::nullopt;
    }

    [[nodiscard]] static bool showMap(TableDriver& driver) {
        if (!driver.cluster(3)) return false;
        driver.click("Make a Map");
        return driver.settle() && driver.view().space()->embedding;
    }

    ScratchFolder m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        requireCurrentBackend();
        m_folder = {}; // A file left by the other backend's case would make the save dialog ask before replacing it.
    }

    void theMapOutlastsRunsAndCarriesTheLabels() {
        TableDriver driver(currentBackend(), bands());
        QVERIFY(showMap(driver));
        const auto map = driver.view().space()->embedding;
        QVERIFY(!map->unfolding);
        QVERIFY(!driver.find<QAction>("Add Centroids")->isEnabled());
        for (const Method* method : methods()) {
            driver.document.runWith(driver.document.settingsWith(*method));
            QVERIFY(driver.finish());
            QCOMPARE(driver.view().space()->embedding, map);
            QSet<int> labelled;
            for (std::size_t row = 0; row < 90; ++row)
                if (const auto label = labelAt(driver, row)) labelled << label->number;
            QCOMPARE(labelled.size(), driver.frame().shown->count());
        }
        renameClusters(driver.document, {{driver.frame().shown->ids[0], "Top <b>"}});
        QVERIFY(driver.write("View as SVG", {m_folder.filePath("map.svg")}));
        const QString svg = contentsOf(m_folder.filePath("map.svg"));
        LLOYD_VERIFY_CONTAINS(svg, "Top &lt;b&gt;");
        LLOYD_VERIFY_CONTAINS(svg, "A map keeps neighbours together");
    }

    void aCancelledMapLeavesTheAxesBefore() {
        TableDriver driver(currentBackend(), bands());
        QVERIFY(driver.cluster(3));
        const QStringList components = driver.axisNames();
        driver.select("Axes", "Map");
        QVERIFY(driver.document.activity());
        driver.document.cancel();
        QVERIFY(driver.settle());
        QCOMPARE(driver.axisNames(), components);
        QCOMPARE(driver.find<QComboBox>("Axes")->currentText(), "PCA");

        driver.choose("Map of the Rows");
        QVERIFY(driver.settle());
        const auto map = driver.view().space()->embedding;
        driver.find<QSpinBox>("Map neighbours")->setValue(5);
        QVERIFY(driver.document.activity());
        driver.document.cancel();
        QCOMPARE(driver.view().space()->embedding, map);
        QCOMPARE(driver.find<QSpinBox>("Map neighbours")->value(), 15);
    }

    void aSceneKeepsTheMapItsCameraAndTheColours() {
        const QString path = m_folder.filePath("s.lloyd");
        QPoint seen;
        {
            TableDriver driver(currentBackend(), bands());
            QVERIFY(showMap(driver));
            driver.find<QSpinBox>("Map neighbours")->setValue(7);
            driver.select("Colour", "weight");
            QVERIFY(driver.settle());
            driver.view().zoom(1.5);
            driver.view().nudge({20, 10});
            seen = driver.at(placeOf(driver, 5));
            QVERIFY(driver.write("Save Scene As", {path}));
        }
        TableDriver driver(currentBackend(), path);
        QVERIFY(waitFor([&] { return driver.view().space() && driver.view().space()->embedding; }));
        QVERIFY(driver.settle());
        QCOMPARE(driver.at(placeOf(driver, 5)), seen);
        QCOMPARE(driver.find<QComboBox>("Colour")->currentText(), "weight");
    }

    void theMapIsClusteredOnlyOnRequest() {
        TableDriver driver(currentBackend(), bands());
        QVERIFY(showMap(driver));
        QCOMPARE(driver.run().subject->info.columns, 65U);
        const Vec3 place = placeOf(driver, 4);
        driver.find<QCheckBox>("On the map")->click();
        QVERIFY(driver.finish());
        QCOMPARE(driver.run().subject->info.columns, 2U);
        QCOMPARE(driver.at(placeOf(driver, 4)), driver.at(place));
        QCOMPARE(driver.view().centerPlaces().size(), 3U);
        driver.choose("Undo");
        QVERIFY(driver.finish());
        QVERIFY(!driver.find<QCheckBox>("On the map")->isChecked());
        QCOMPARE(driver.at(placeOf(driver, 4)), driver.at(place));
    }

    void fewerRowsGetTheirOwnMapInTheSameColours() {
        TableDriver driver(currentBackend(), bands());
        QVERIFY(showMap(driver));
        const auto whole = driver.view().space()->embedding;
        driver.select("Colour", "weight");
        QVERIFY(driver.settle());
        driver.document.annotate({RowSet({0xffff'ffffU})}, "Select");
        driver.choose("Leave Out Selection");
        QVERIFY(driver.finish());
        QCOMPARE(driver.view().space()->embedding->coordinates->info().rows, 58U);
        QCOMPARE(driver.find<QComboBox>("Colour")->currentText(), "weight");
        driver.choose("Undo");
        QVERIFY(driver.finish());
        QCOMPARE(driver.view().space()->embedding, whole);
    }

    void aClusteredColumnShadesThePoints() {
        TableDriver driver(currentBackend(), m_folder.add("t.csv", threeGroups()));
        QVERIFY(driver.cluster(1));
        driver.choose("Trails");
        driver.select("Colour", "length");
        QVERIFY(driver.settle());
        const Shading ramp{.groups = std::make_shared<Grouping>(), .stops = {0, 1}};
        const std::vector<Argb> colors = shadingColors(ramp, Theme(driver.view().palette(), {}));
        QVERIFY(isNear(driver.picture("Points").pixel(driver.at({0.1, 1000})), colors[0]));
        QVERIFY(isNear(driver.picture("Points").pixel(driver.at({0.95, 3300})), colors[254]));
    }

    void theRampLightensEvenlyAndStandsOutFromThePaper() {
        const auto lightnessOf = [](QRgb color) {
            return oklabOf({lightOf(qRed(color)), lightOf(qGreen(color)), lightOf(qBlue(color))}).x;
        };
        for (const QColor paper : {QColor(Qt::white), QColor(0x1e1f22)}) {
            Theme theme({}, {});
            theme.paper = paper;
            const std::vector<Argb> colors = shadingColors({std::make_shared<Grouping>(), {}, {0, 1}}, theme);
            const float low = lightnessOf(colors[0]), high = lightnessOf(colors[254]);
            for (int level = 0; level < Shading::rampLevels; ++level) {
                QCOMPARE_LT(std::abs(lightnessOf(colors[level]) - std::lerp(low, high, level / 254.0F)), 0.01);
                QCOMPARE_GT(std::abs(lightnessOf(colors[level]) - lightnessOf(paper.rgb())), 0.15);
            }
        }
    }

    void theCardShowsARowsPictureAndAClustersMean() {
        TableDriver driver(currentBackend(), bands());
        QVERIFY(driver.cluster(3));
        auto* card = driver.find<RowCard>("row card");
        LLOYD_VERIFY_CONTAINS(driver.hover(driver.pin(0)), "Cluster 0\nThe mean of its rows");
        QCOMPARE(card->picture().size(), QSize(8, 8));
        driver.select("Axes", "Columns");
        QVERIFY(driver.settle());
        QVERIFY(driver.hover(driver.at(placeOf(driver, 88))).startsWith("Row 89"));
        QCOMPARE_LT(qGray(card->picture().pixel(0, 0)), 20);
        QCOMPARE_GT(qGray(card->picture().pixel(0, 4)), 230);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::TableLookTest)
#include "table_look_test.moc"
