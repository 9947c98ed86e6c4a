#include "compute/methods/kmeans/steps.h"
#include "gui/paint/cluster_colors.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/pictures.h"
#include "tests/gui/table_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QTextDocumentFragment>
#include <QXmlStreamReader>

namespace lloyd::test {

/// A table's axes, colours, rows and profiles.
class TableViewsTest : public QObject {
    Q_OBJECT

    /// Four columns of which the first two are the same. The variances along (1, 1, 0, 0), c and d are 8, 1 and 0.25.
    QString fourColumns() const {
        QByteArray text = "a,b,c,d\n";
        for (int row = 0; row < 8; ++row)
            text += QByteArray(row & 1 ? "12,12," : "8,8,") + (row & 2 ? "1," : "-1,") + (row & 4 ? "0.5\n" : "-0.5\n");
        return m_folder->add("four.csv", text);
    }

    static int clusterNear(TableDriver& driver, const Vec3& place) {
        const std::vector<Vec3> places = driver.view().centerPlaces();
        const auto distance = [&](const Vec3& other) {
            return (driver.at(other) - driver.at(place)).manhattanLength();
        };
        return static_cast<int>(std::ranges::min_element(places, {}, distance) - places.begin());
    }

    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        m_folder = std::make_unique<ScratchFolder>();
        requireCurrentBackend();
    }

    void everythingIsInTheOriginalUnits_data() {
        QTest::addColumn<bool>("standardize");
        QTest::newRow("raw") << false;
        QTest::newRow("standardized") << true;
    }
    void everythingIsInTheOriginalUnits() {
        QFETCH(bool, standardize);
        TableDriver driver(currentBackend(), m_folder->add("t.csv", threeGroups()));
        QVERIFY(driver.awaitPreview());
        driver.find<QCheckBox>("Standardize")->setChecked(standardize);
        QVERIFY(driver.cluster(3));
        QCOMPARE(driver.axisNames(), (QStringList{"length", "mass"}));
        const QPoint diagonal = driver.at({0.95, 1000}) - driver.at({0.1, 9060});
        QCOMPARE_GT(diagonal.x(), driver.view().viewportRect().width() * 0.85);
        QCOMPARE_GT(diagonal.y(), driver.view().viewportRect().height() * 0.85);

        const int bees = clusterNear(driver, {0.53, 9030});
        QCOMPARE_LT((driver.pin(bees) - driver.at({0.53, 9030})).manhattanLength(), 2);
        QCOMPARE(driver.row("Clusters", bees, 1), "4|0.53; 9,030");
        driver.choose("Profiles");
        QVERIFY(driver.settle());
        const auto massOfBees = [&] { return driver.row("Profiles", 2).section('|', bees + 1, bees + 1); };
        QCOMPARE(massOfBees(), "9,030");
        driver.select("Show", "Mean ±");
        QCOMPARE(massOfBees(), "9,030 ± 22.4");
        driver.select("Show", "Range");
        QCOMPARE(massOfBees(), "9,000 to 9,060");
    }

    void extremeValuesFillTheView_data() {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<double>("x");
        QTest::addColumn<double>("y");
        QTest::newRow("huge") << QByteArray("1e30,1e30\n2e30,2e30\n3e30,4e30\n") << 3e30 << 4e30;
        QTest::newRow("tiny") << QByteArray("1e-30,1e-30\n2e-30,2e-30\n3e-30,4e-30\n") << 3e-30 << 4e-30;
        QTest::newRow("timestamps") << QByteArray("1700000000,1\n1700000001,2\n1700000003,4\n") << 1700000003.0 << 4.0;
        QTest::newRow("a constant") << QByteArray("1,2e30\n2,2e30\n3,2e30\n") << 3.0 << 2e30;
    }
    void extremeValuesFillTheView() {
        QFETCH(QByteArray, rows);
        QFETCH(double, x);
        QFETCH(double, y);
        TableDriver driver(currentBackend(), m_folder->add("t.csv", "x,y\n" + rows));
        QVERIFY(driver.awaitPreview());
        QAbstractItemModel& columns = driver.model("Columns to cluster");
        columns.setData(columns.index(1, 0), Qt::Checked, Qt::CheckStateRole); // A constant is not ticked unasked.
        QVERIFY(driver.cluster(1));
        QCOMPARE_GT(driver.at({x, y}).x(), driver.view().viewportRect().right() - 40);
        QVERIFY(isNear(driver.picture("Points").pixel(driver.at({x, y})), clusterColor(0)));
        QVERIFY(driver.hover(driver.at({x, y})).startsWith("Row 3"));
    }

    void cellsFollowTheDatasDistanceAndNotTheScreens() {
        TableDriver driver(currentBackend(), m_folder->add("t.csv", "x,y\n0,0\n1,1000\n"));
        QVERIFY(driver.awaitPreview());
        driver.find<QCheckBox>("Standardize")->setChecked(false);
        QVERIFY(driver.cluster(2));
        const QImage picture = driver.picture("Points");
        // On the screen this is far nearer to the upper right point, but in the data y decides.
        QCOMPARE(picture.pixel(driver.at({0.98, 450})), picture.pixel(driver.at({0.2, 50})));
        QCOMPARE_NE(picture.pixel(driver.at({0.98, 450})), picture.pixel(driver.at({0.98, 550})));
    }

    void cellsAreNotDrawnForPartOfTheColumns() {
        TableDriver driver(currentBackend(), fourColumns());
        QVERIFY(driver.cluster(2));
        QVERIFY(!driver.find<QAction>("Voronoi Cells")->isVisible());
        QCOMPARE(driver.picture("Points").pixelColor(driver.at({1, 0.5})),
                 driver.view().palette().color(QPalette::Base));
    }

    void wideTablesOpenOnComponentsAndOfferAnyColumns() {
        TableDriver driver(currentBackend(), fourColumns());
        QVERIFY(driver.cluster(2));
        QCOMPARE(driver.axisNames(), (QStringList{"PC1 (86.5%)", "PC2 (10.8%)"}));
        QCOMPARE(float(std::abs(driver.view().centerPlaces()[0][0])), std::sqrt(8.0F));
        driver.select("z", "PC3");
        QCOMPARE(driver.axisNames().last(), "PC3 (2.7%)");
        driver.select("Axes", "Columns");
        driver.select("y", "d");
        QCOMPARE(driver.axisNames(), (QStringList{"a", "d", "c"}));
        driver.select("x", "c");
        QCOMPARE(driver.axisNames(), (QStringList{"c", "d", "a"}));
        driver.select("z", "None");
        driver.choose("Trails"); // One starts on a row, and would hide it.
        driver.type("k", "1");
        QVERIFY(driver.finish());
        QCOMPARE(driver.axisNames(), (QStringList{"c", "d"}));
        QVERIFY(isNear(driver.picture("Points").pixel(driver.at({1, -0.5})), clusterColor(0)));
    }

    void aDraggedCentroidKeepsWhatIsNotShown_data() {
        QTest::addColumn<QString>("axes");
        for (const char* axes : {"Columns", "PCA"}) QTest::newRow(axes) << axes;
    }
    void aDraggedCentroidKeepsWhatIsNotShown() {
        QFETCH(QString, axes);
        TableDriver driver(currentBackend(), fourColumns());
        QVERIFY(driver.cluster(2));
        driver.select("Axes", axes);
        QVERIFY(driver.settle());
        const double hidden = driver.centroids()[3];
        const QPoint target = driver.view().viewportRect().center() + QPoint(30, 50);
        driver.drag("Points", driver.pin(0), target);
        QVERIFY(driver.settle());
        QCOMPARE(driver.frame().step, &steps::edit);
        QCOMPARE_LT((driver.pin(0) - target).manhattanLength(), 3);
        QCOMPARE_LT(std::abs(driver.centroids()[3] - hidden), 1e-6);
    }

    void hoverShowsTheRowAsItWasSaved() {
        TableDriver driver(currentBackend(), m_folder->add("t.csv", threeGroups("kind,length,mass\ngap,,5")));
        QVERIFY(driver.cluster(3));
        QCOMPARE(
            driver.hover(driver.at({0.5, 9000}) - QPoint(3, 0)),
            QString("Row 6 · cluster %1\nkind\tbee\nlength\t0.50\nmass\t9000").arg(clusterNear(driver, {0.5, 9000})));
        QCOMPARE(driver.hover(driver.at({0.3, 5000})), "");
    }

    void manyRowsAreDrawnColoredAndFound() {
        QByteArray text = "kind,x,y,z,w\n";
        for (int row = 0; row < 130'000; ++row) text += row % 2 ? "p,1,10,0,0\n" : "q,3,30,0,1\n";
        TableDriver driver(currentBackend(), m_folder->add("t.csv", text + "r,2,15,0,0\n"));
        QVERIFY(driver.awaitPreview());
        driver.find<QCheckBox>("Standardize")->click();
        QVERIFY(driver.cluster(1));
        driver.choose("Trails");
        driver.select("Axes", "Columns");
        driver.select("Colour", "kind");
        QVERIFY(driver.settle());
        const QRect around(driver.at({3, 30}) - QPoint(2, 2), QSize(5, 5));
        QVERIFY(std::ranges::any_of(colorsIn(driver.picture("Points").copy(around)),
                                    [](QRgb color) { return isNear(color, clusterColor(1)); }));
        QVERIFY(driver.hover(driver.at({2, 15})).startsWith("Row 130,001"));
    }

    void aColumnColorsThePointsAndIsComparedWithTheClusters() {
        TableDriver driver(currentBackend(), m_folder->add("t.csv", threeGroups()));
        QVERIFY(driver.cluster(2)); // By mass, ants and flies go together.
        driver.select("Colour", "kind");
        QVERIFY(driver.settle());
        QVERIFY(isNear(driver.picture("Points").pixel(driver.at({0.95, 3300})), clusterColor(2)));
        const bool beesFirst = clusterNear(driver, {0.53, 9030}) == 0;
        driver.choose("Profiles");
        QVERIFY(driver.settle());
        QCOMPARE(driver.model("Cross-table").headerData(1, Qt::Vertical).toString(), "bee");
        QCOMPARE(driver.row("Cross-table", 1), beesFirst ? "4|4|0" : "4|0|4");
        // (18 - 18 × 34 / 66) / (26 - 18 × 34 / 66)
        QCOMPARE(driver.text("agreement"), "Adjusted Rand index 0.522");
        driver.type("k", "3");
        QVERIFY(driver.finish());
        QCOMPARE(driver.text("agreement"), "Adjusted Rand index 1.000");
        driver.choose("Go to Start");
        QVERIFY(driver.settle());
        QCOMPARE(driver.text("profile key"), "The rows have no clusters yet.");
    }

    void aColumnOfNamesIsNoGrouping() {
        QByteArray text = "name,x,y\n";
        for (int row = 0; row < 300; ++row)
            text += "n" + QByteArray::number(row) + ",1," + QByteArray::number(row) + '\n';
        TableDriver driver(currentBackend(), m_folder->add("t.csv", text));
        QVERIFY(driver.cluster(2));
        driver.select("Colour", "name");
        QVERIFY(driver.settle());
        QCOMPARE(driver.find<QComboBox>("Colour")->currentText(), "name");
        driver.choose("Profiles");
        QVERIFY(driver.settle());
        driver.select("Compare with", "name");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "more than 256 different values");
    }

    void rawAndStandardizedPlaySideBySide() {
        TableDriver driver(currentBackend(), m_folder->add("t.csv", threeGroups()));
        QVERIFY(driver.cluster(3));
        driver.choose("Pin This Run");
        driver.find<QCheckBox>("Standardize the columns")->click();
        QVERIFY(driver.finish());
        QCOMPARE(driver.text("Pinned heading"), "Pinned: standardized");
        for (const char* name : {"Pinned points", "Current points"})
            QVERIFY(std::ranges::any_of(driver.find<ScatterView>(name)->centerPlaces(),
                                        [](const Vec3& place) { return std::abs(place[1] - 9030) < 0.01; }));
    }

    void theUsersTextStaysText() {
        const QByteArray text = threeGroups("%1,<b>x</b>,a&b").replace("ant", "<i>%2</i>");
        TableDriver driver(currentBackend(), m_folder->add("<u>%1&t.csv", text));
        const auto toolTip = [](const QVariant& tip) {
            return QTextDocumentFragment::fromHtml(tip.toString()).toPlainText();
        };
        const auto markupLabels = [&] {
            return std::ranges::count_if(driver.window.findChildren<QLabel*>(), [](const QLabel* label) {
                return label->text().contains(QRegularExpression("<b>x|<i>%2|<u>%1")) &&
                       label->textFormat() != Qt::PlainText;
            });
        };
        QVERIFY(driver.awaitPreview());
        QCOMPARE(toolTip(driver.model("First rows").index(0, 0).data(Qt::ToolTipRole)), "<i>%2</i>");
        QCOMPARE(toolTip(driver.model("First rows").headerData(1, Qt::Horizontal, Qt::ToolTipRole)), "<b>x</b>");
        QCOMPARE(toolTip(driver.model("Columns to cluster").index(1, 0).data(Qt::ToolTipRole)), "<b>x</b>");
        QCOMPARE(markupLabels(), 0);
        QVERIFY(driver.cluster(1));
        driver.select("Colour", "%1");
        QVERIFY(driver.settle());
        LLOYD_VERIFY_CONTAINS(driver.text("image description"), "<b>x</b>, a&b");
        LLOYD_VERIFY_CONTAINS(driver.hover(driver.at({0.1, 1000})), "%1\t<i>%2</i>\n<b>x</b>\t");
        QVERIFY(toolTip(driver.model("Clusters").index(0, 2).data(Qt::ToolTipRole)).startsWith("<b>x</b>: "));

        for (const char* tab : {"Points", "Profiles"}) {
            driver.choose(tab);
            QVERIFY(driver.settle());
            const QString path = m_folder->filePath(QString(tab) + ".svg");
            QVERIFY(driver.write("View as SVG", {path}));
            QStringList texts;
            QXmlStreamReader svg(contentsOf(path));
            while (!svg.atEnd())
                if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text")
                    texts << svg.readElementText();
            QVERIFY(!svg.hasError());
            for (const char* wanted : {"<b>x</b>", "a&b", "<i>%2</i>"}) LLOYD_VERIFY_CONTAINS(texts.join(""), wanted);
        }
        QCOMPARE(toolTip(driver.model("Cross-table").headerData(0, Qt::Vertical, Qt::ToolTipRole)), "<i>%2</i>");
        QCOMPARE(markupLabels(), 0);
    }

    void thousandsOfColumnsAreMarkersOnComponents() {
        QByteArray text;
        for (int row = 0; row < 1000; ++row)
            text += QByteArray(row % 2 ? "1," : "5,").repeated(4096) + (row % 4 < 2 ? "0\n" : "9\n");
        TableDriver driver(currentBackend(), m_folder->add("t.csv", text));
        QVERIFY(driver.cluster(1));
        QVERIFY(isNear(driver.picture("Points").pixel(driver.at({128, 4.5}) + QPoint(1, 1)), clusterColor(0)));
        LLOYD_VERIFY_CONTAINS(driver.hover(driver.at({128, 4.5})), " more");
        driver.choose("Profiles");
        QVERIFY(driver.settle());
        QCOMPARE(driver.row("Profiles", 4097), "4.5|4.5");
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::TableViewsTest)
#include "table_views_test.moc"
