#include "app/explore/shading.h"
#include "app/formats/table_reader.h"
#include "tests/support/suites.h"

#include <QTest>

namespace lloyd::test {

/// How a column's values become colours.
class ShadingTest : public QObject {
    Q_OBJECT

    /// Colours by a column beside two measures, which alone are clustered.
    static ColumnColoring colorBy(const QStringList& cells, std::size_t column = 0) {
        QString text = "value,x,y\n";
        for (int row = 0; row < cells.size(); ++row) text += QString("%1,%2,1.5\n").arg(cells[row]).arg(row % 3);
        Pacer pacer;
        return coloringOf(parseTable(text.toStdString(), {.columns = {"x", "y"}}, pacer), column, pacer);
    }

    static std::vector<int> labelsOf(const ColumnColoring& coloring) {
        return widened(coloring.shading->groups->labels);
    }

private Q_SLOTS:
    void numbersRunAlongTheRampAndGapsAreGrey() {
        const ColumnColoring coloring = colorBy({"-1.5", "NA", "0.5", "2.5", ""});
        QCOMPARE(coloring.shading->stops, (std::vector{-1.5, 2.5}));
        QCOMPARE(labelsOf(coloring), (std::vector{0, 255, 127, 254, 255}));
        QCOMPARE(coloring.shading->rest, "no value");
    }

    void datesAreTimes() {
        const ColumnColoring coloring = colorBy({"2024-01-21", "2024-01-01", "2024-01-11"});
        QVERIFY(coloring.shading->dates);
        QCOMPARE(labelsOf(coloring), (std::vector{254, 0, 127}));
    }

    void skewedValuesStillUseTheWholeRamp_data() {
        QTest::addColumn<QStringList>("cells");
        QStringList doubling, outlier, sparse;
        for (int row = 0; row < 101; ++row) {
            doubling << QString::number(std::pow(1.2, row));
            outlier << QString::number(row < 100 ? row + 0.5 : 1e9);
            sparse << QString::number(row + 0.5);
        }
        QTest::newRow("exponential") << doubling;
        QTest::newRow("an outlier") << outlier;
        QTest::newRow("mostly zero") << sparse + QStringList(2000, "0");
    }
    void skewedValuesStillUseTheWholeRamp() {
        QFETCH(QStringList, cells);
        const ColumnColoring coloring = colorBy(cells);
        QVERIFY(coloring.shading->byRank());
        for (const int row : {25, 50, 75, 100}) QCOMPARE_LT(std::abs(labelsOf(coloring)[row] - 2.54 * row), 8);
    }

    void aConstantOrEmptyColumnHasOneColour() {
        QCOMPARE(labelsOf(colorBy({"0.5", "0.5"})), (std::vector{127, 127}));
        QCOMPARE(labelsOf(colorBy({"1", "2"}, 2)), (std::vector{127, 127}));
        const ColumnColoring empty = colorBy({"", ""});
        const Grouping& groups = empty.grouping ? *empty.grouping : *empty.shading->groups;
        QCOMPARE(groups.labels[0], groups.labels[1]);
    }

    void onlyClassesThatAreNotClusteredAreCompared() {
        QCOMPARE(colorBy({"7", "3", "7", "3"}).grouping->names, (QStringList{"3", "7"}));
        QCOMPARE(labelsOf(colorBy({"a", "b", "c"}, 1)), (std::vector{0, 127, 254}));
    }

    void manyTextsGiveTheCommonestAndOther() {
        QStringList cells;
        for (int row = 0; row < 400; ++row) cells << "n" + QString::number(row);
        const ColumnColoring coloring = colorBy(cells + QStringList(5, "Oslo") + QStringList(9, "Paris"));
        QCOMPARE(coloring.shading->groups->names.first(2), (QStringList{"Paris", "Oslo"}));
        QCOMPARE(coloring.shading->rest, "other");
        QCOMPARE(labelsOf(coloring)[399], Shading::restLabel);
        QCOMPARE(labelsOf(coloring)[400], 1);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::ShadingTest)
#include "shading_test.moc"
