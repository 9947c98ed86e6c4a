#include "app/tables/prepare/cell_values.h"
#include "app/tables/prepare/survey.h"
#include "app/tables/standardize.h"
#include "tests/app/tables/table_samples.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

namespace lloyd::test {

/// What is decided about a table's columns, and the features that come of it.
class PreparationTest : public QObject {
    Q_OBJECT

    using Cells = std::function<QString(int row)>;
    using Unit = Preparation::Unit;

    /// Spread evenly from 0 to 1, in no order, and never whole.
    static double scattered(int row, int column = 0) {
        return std::fmod(0.113 + row * (0.618034 + column * 0.171717), 1);
    }

    static QByteArray tableOf(const QString& header, const Cells& cells, int rows = 100) {
        QString text = header + '\n';
        for (int row = 0; row < rows; ++row) text += cells(row) + '\n';
        return text.toUtf8();
    }

    /// The measures "a" and "b", of one scale, and a third column.
    static QByteArray besideMeasures(const QString& name, const Cells& cell) {
        return tableOf("a,b," + name, [&](int row) {
            return QString("%1,%2,%3").arg(scattered(row)).arg(scattered(row, 1)).arg(cell(row));
        });
    }

    static Cells numbers(const std::function<double(int)>& value) {
        return [value](int row) { return QString::number(value(row), 'g', 17); };
    }

    static Values featureOf(const Table& table, std::size_t feature) {
        const Values all = valuesOf(table);
        Values values;
        for (std::size_t i = feature; i < all.size(); i += table.source.columns) values.push_back(all[i]);
        return values;
    }

    static double varianceOf(const Table& table, std::size_t feature) {
        return std::pow(deviationOf(featureOf(table, feature)), 2);
    }

    static double distanceOfFirstRows(const Table& table) {
        double length = 0;
        for (std::size_t j = 0; j < table.source.columns; ++j)
            length = std::hypot(length, featureOf(table, j)[0] - featureOf(table, j)[1]);
        return length;
    }

private Q_SLOTS:
    void givesEachColumnItsRole_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("role");
        const auto add = [](const char* name, const char* role, const Cells& cell) {
            QTest::addRow("%s as %s", name, role) << besideMeasures(name, cell) << role;
        };
        const Cells large = numbers([](int row) { return std::round(scattered(row, 2) * 90'000) + 10'000; });
        const Cells few = numbers([](int row) { return row % 3; });
        for (const char* name : {"CustomerID", "user_id", "zip", "Postal Code", "Sample Number", "customerid",
                                 "storeid", "SK_ID_CURR", "Invoice #"})
            add(name, "identifier", large);
        for (const char* name : {"paid", "humid", "number of visits", "price"}) add(name, "measure", large);
        add("n", "identifier", numbers([](int row) { return row * 37 % 100 + 1; }));
        add("name", "identifier", [](int row) { return "person " + QString::number(row); });
        for (const char* name : {"class", "target", "cluster", "cluster_2", "y"}) add(name, "label", few);
        add("y", "measure", numbers([](int row) { return scattered(row, 2); }));
        add("children", "measure", few);
        add("member", "category", numbers([](int row) { return row % 2; }));
        add("active", "category", [](int row) { return row % 2 ? "True" : "False"; });
        add("plan", "category", [](int row) { return row % 3 ? "Basic" : "Pro"; });
        add("seen", "date", [](int row) { return QString("2024-01-%1").arg(10 + row % 20); });
        add("year", "date", numbers([](int row) { return 2007 + row % 3; }));
        add("created_at", "date", numbers([](int row) { return 1.7e12 + std::round(scattered(row) * 1e9); }));
        add("stamp", "date", numbers([](int row) { return 1.7e9 + row * row; }));
        add("NetRevenue", "measure", numbers([](int row) { return 1.2e9 + std::round(scattered(row) * 5e8); }));
        add("OrderDate", "date", numbers([](int row) { return 45'000 + std::round(scattered(row) * 900); }));
        add("ymd", "date", numbers([](int row) { return 20'240'101 + row % 28; }));
        add("respondent", "identifier", numbers([](int row) { return 100 + 3 * row; }));
        add("sorted", "measure", numbers([](int row) { return row + 0.9 * scattered(row); }));
        add("finish_time", "measure", numbers([](int row) { return 200 + row + 0.9 * scattered(row); }));
        add("last_login", "date", numbers([](int row) { return 1.7e9 + std::round(scattered(row) * 1e7); }));
        add("period", "date", numbers([](int row) { return 202'401 + row % 12; }));
        add("birth_year", "date", numbers([](int row) { return 1950 + row % 40; }));
        add("reaction time", "measure", numbers([](int row) { return scattered(row, 2); }));
        add("same", "ignored", numbers([](int) { return 7; }));
        add("sum of shares", "ignored", numbers([](int row) { return row % 2 ? 1 : 1 - 1e-16; }));
        add("sparse", "ignored", [](int row) { return row % 10 ? "" : QString::number(row); });
    }
    void givesEachColumnItsRole() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, role);
        const Table table = preparedFrom(bytes);
        QCOMPARE(std::string(roleNames[static_cast<int>(table.preparation.roles[2].role)]), role.toStdString());
        QCOMPARE(table.used.size(), role == "measure" ? 3U : 2U);
        QCOMPARE(table.source.rows, 100U);
    }

    void scalesOnlyWhereUnitsDiffer_data() {
        QTest::addColumn<QString>("header");
        QTest::addColumn<double>("factor");
        QTest::addColumn<bool>("scaled");
        QTest::newRow("alike") << "a,b,c" << 5.0 << false;
        QTest::newRow("unlike") << "a,b,c" << 20.0 << true;
        QTest::newRow("pixels") << "pixel1,pixel2,pixel10" << 1000.0 << false;
        QTest::newRow("a spectrum") << "400.5nm,410nm,420nm" << 1000.0 << false;
        QTest::newRow("no names") << "0.1,0.2,0.3" << 1000.0 << false;
    }
    void scalesOnlyWhereUnitsDiffer() {
        QFETCH(QString, header);
        QFETCH(double, factor);
        QFETCH(bool, scaled);
        const QByteArray bytes = tableOf(header, [&](int row) {
            return QString("%1,%2,%3").arg(scattered(row)).arg(scattered(row, 1)).arg(factor * scattered(row, 2));
        });
        const auto isScaled = [&](const TableOptions& options) {
            return std::abs(varianceOf(preparedFrom(bytes, options), 2) - 1) < 1e-9;
        };
        QCOMPARE(isScaled({}), scaled);
        QVERIFY(isScaled({.standardize = true}));
        QVERIFY(!isScaled({.standardize = false}));
        QVERIFY(!isScaled({.treatment = Treatment::AsIs}));
    }

    void placeholderNamesShareNoUnitWhereTheValuesDisagree() {
        const auto unitWith = [](const QString& header, double offset) {
            return preparedFrom(tableOf(header,
                                        [&](int row) {
                                            return QString("%1,%2,%3,%4")
                                                .arg(scattered(row))
                                                .arg(scattered(row, 1))
                                                .arg(scattered(row, 2))
                                                .arg(offset + 500 * scattered(row, 3));
                                        }))
                .preparation.unit;
        };
        QCOMPARE(unitWith("V1,V2,V3,V4", 300), Unit::ZScores);
        QCOMPARE(unitWith("0.1,0.2,0.3,400.5", 300), Unit::ZScores);
        QCOMPARE(unitWith("V1,V2,V3,V4", -250), Unit::Own);
        QCOMPARE(unitWith("band1,band2,band3,band4", 300), Unit::Own);
    }

    void aFillValueIsFoundBelowNegativeValues() {
        const Table table = preparedFrom(
            tableOf("height", numbers([](int row) { return row == 7 ? -999 : 3000 * scattered(row) - 50; })));
        QCOMPARE(table.rowMap.leftOut(), std::vector<std::size_t>{7});
    }

    void aPlaceThatIsNotOnEarthIsAGap() {
        const Table table = preparedFrom(tableOf("lat,lon", [](int row) {
            return row == 7 ? "91,181" : QString("%1,%2").arg(50 + scattered(row) / 10).arg(scattered(row, 1));
        }));
        QCOMPARE(table.preparation.unit, Unit::Metres);
        QCOMPARE(table.source.columns, 2U);
        QCOMPARE(table.rowMap.leftOut(), std::vector<std::size_t>{7});
    }

    void naIsALevelAmongOtherCodes() {
        QCOMPARE(joined(preparedFrom("x,c\n1,EU\n2,NA\n3,AS\n", {{"c"}}).centroidNames()), "c=AS|c=EU|c=NA");
        QCOMPARE(joined(preparedFrom("x,c\n1,male\n2,NA\n3,female\n", {{"c"}}).centroidNames()), "c=female|c=male");
    }

    void columnsOfOneUnitAreScaledTogether() {
        const Table table = preparedFrom(tableOf("p1,p2,p3,weight", [](int row) {
            return QString("%1,%2,%3,%4")
                .arg(scattered(row))
                .arg(3 * scattered(row))
                .arg(0)
                .arg(500 * scattered(row, 1));
        }));
        QVERIFY(std::abs(varianceOf(table, 1) / varianceOf(table, 0) - 9) < 1e-3);
        QCOMPARE(varianceOf(table, 0) + varianceOf(table, 1), 3.0);
        QCOMPARE(varianceOf(table, 3), 1.0);
    }

    void takesTheLogarithmOfALongTailAlone() {
        const QByteArray tail =
            besideMeasures("sales", numbers([](int row) { return row == 0 ? 0 : std::exp(12 * scattered(row, 2)); }));
        const Table table = preparedFrom(tail);
        QVERIFY(table.preparation.codings[2].logScale > 0);
        const Values restored = table.features.toUser(valuesOf(table));
        QVERIFY(std::abs(restored[5] / std::exp(12 * scattered(1, 2)) - 1) < 1e-9);
        QCOMPARE(preparedFrom(tail, {.logs = std::vector<std::string>()}).preparation.codings[2].logScale, 0.0);
        const QByteArray farGroup =
            besideMeasures("c", numbers([](int row) { return (row < 8 ? 50 : 10) + scattered(row, 2); }));
        QCOMPARE(preparedFrom(farGroup).preparation.codings[2].logScale, 0.0);
    }

    void roundingNoiseIsNotScaledUp() {
        const QByteArray bytes = besideMeasures("c", numbers([](int row) { return row % 2 ? 1 : 1 + 2e-16; }));
        QVERIFY(varianceOf(preparedFrom(bytes, {.columns = {"a", "c"}, .standardize = true}), 1) < 1e-20);
    }

    void aRowWithHalfOfItsCellsIsClustered() {
        const QByteArray bytes = "a,b,c,d\n1,2,3,4\n3,4,5,6\n8,9,7,9\n2,,NA,5\n,,?,7\n";
        const Table table = preparedFrom(bytes);
        QCOMPARE(valuesOf(table), (Values{1, 2, 3, 4, 3, 4, 5, 6, 8, 9, 7, 9, 2, 4, 5, 5}));
        QCOMPARE(table.rowMap.leftOut(), std::vector<std::size_t>{4});
        QCOMPARE(joined(table.notes), R"(Filled 2 gaps in "b" and "c" with the column's typical value. )"
                                      R"(Left out row 5 for gaps in "a", "b" and "c".)");
        QCOMPARE(preparedFrom(bytes, {.fillsGaps = false}).source.rows, 3U);
        QCOMPARE(preparedFrom(bytes, {.treatment = Treatment::AsIs}).source.rows, 3U);
    }

    void fillValuesAreGaps_data() {
        QTest::addColumn<double>("value");
        QTest::addColumn<double>("largest");
        QTest::addColumn<bool>("gap");
        for (const double value : {-9999.0, -999.0, -99.0, 9999.0, 65535.0, 9.96921e36, -3.4028235e38})
            QTest::addRow("%g", value) << value << 50.0 << true;
        QTest::newRow("a price") << 999.0 << 400.0 << false;
        QTest::newRow("an outlier") << -9876.0 << 50.0 << false;
    }
    void fillValuesAreGaps() {
        QFETCH(double, value);
        QFETCH(double, largest);
        QFETCH(bool, gap);
        // One row in so many is unlikely to be in the sample.
        const QByteArray bytes =
            tableOf("x", numbers([&](int row) { return row == 31'234 ? value : largest * scattered(row); }), 60'000);
        QCOMPARE(preparedFrom(bytes).rowMap.leftOut(),
                 gap ? std::vector<std::size_t>{31'234} : std::vector<std::size_t>());
        QCOMPARE(featureOf(preparedFrom(bytes, {.treatment = Treatment::AsIs}), 0)[31'234], value);
    }

    void aSurveyFindsWhatLiesInAnyStretchOfALongTable() {
        constexpr std::size_t rows = 1'000'000, columns = 11;
        const auto cellAt = [](std::size_t row, std::size_t column) -> double {
            if (row != 99'999 * column) return static_cast<double>(row % 50);
            return column % 3 == 0 ? NAN : column % 3 == 1 ? -9999 : 60;
        };
        const auto read = [&](std::size_t first, std::size_t count, double* out) {
            for (std::size_t row = first; row < first + count; ++row)
                for (std::size_t column = 0; column < columns; ++column) *out++ = cellAt(row, column);
        };
        Pacer pacer;
        const std::vector<ColumnSurvey> surveys = surveyNumbers({rows, columns, read}, true, pacer);
        for (std::size_t column = 0; column < columns; ++column) {
            QCOMPARE(surveys[column].gaps, column % 3 == 2 ? 0U : 1U);
            QCOMPARE(surveys[column].fillValues, column % 3 == 1 ? Values{-9999} : Values());
            QCOMPARE(surveys[column].low, 0);
            QCOMPARE(surveys[column].high, column % 3 == 2 ? 60 : 49);
        }
    }

    void aCategoryCountsAsOneColumn() {
        const QByteArray bytes =
            besideMeasures("plan", [](int row) { return QStringList{"Pro", "None", "Basic", "Pro"}[row % 4]; });
        for (const std::optional<bool> standardize : {std::optional<bool>(), std::optional(false)}) {
            const Table table = preparedFrom(bytes, {.columns = {"a", "plan"}, .standardize = standardize});
            QCOMPARE(joined(table.centroidNames()), "a|plan=Basic|plan=None|plan=Pro");
            QCOMPARE(varianceOf(table, 1) + varianceOf(table, 2) + varianceOf(table, 3), varianceOf(table, 0));
        }
        const TableOptions codes{.columns = {"c"}, .roles = {{"c", Role::Category}}};
        QCOMPARE(joined(preparedFrom("c\n10\n7\n10\n", codes).centroidNames()), "c=10|c=7");
    }

    void booleansAreOneAndZero() {
        QCOMPARE(valuesOf(preparedFrom("x,on\n5,True\n6,no\n", {.columns = {"on"}})), (Values{1, 0}));
    }

    void readsDates_data() {
        QTest::addColumn<QString>("cell");
        QTest::addColumn<QString>("time");
        for (const char* cell :
             {"2024-02-13", "13/02/2024", "2/13/24", "13.02.2024", "13 Feb 2024", "February 13, 2024"})
            QTest::newRow(cell) << cell << "2024-02-13";
        QTest::newRow("with a zone") << "2024-02-13T10:30:05.2+01:00" << "2024-02-13 09:30:05";
        QTest::newRow("after noon") << "2/13/2024 1:05 PM" << "2024-02-13 13:05:00";
        QTest::newRow("a time alone") << "07:45" << "07:45:00";
        QTest::newRow("points put the day first") << "01.02.2024" << "2024-02-01";
    }
    void readsDates() {
        QFETCH(QString, cell);
        QFETCH(QString, time);
        const Table table =
            preparedFrom("x,when\n1,\"" + cell.toUtf8() + "\"\n", {.columns = {"when"}, .header = true});
        QCOMPARE(timeText(valuesOf(table).at(0)), time.toStdString());
    }

    void ambiguousDatesAreRefused() {
        LLOYD_VERIFY_CONTAINS(errorFrom([] { preparedFrom("x,when\n1,01/02/2024\n2,03/04/2024\n", {{"when"}}); }),
                              "the day or the month first");
    }

    void placesAreInMetres_data() {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<double>("metres");
        QTest::newRow("a degree east at 60° north") << QByteArray("60,10,3\n60,11,90\n") << 55'597.0;
        QTest::newRow("across the date line") << QByteArray("0,179.9,3\n0,-179.9,90\n") << 22'239.0;
        QTest::newRow("counted to 360") << QByteArray("0,359.9,3\n0,0.1,90\n") << 22'239.0;
        QTest::newRow("over the pole") << QByteArray("89,0,3\n89,180,90\n-30,20,4\n") << 222'379.0;
    }
    void placesAreInMetres() {
        QFETCH(QByteArray, rows);
        QFETCH(double, metres);
        const Table table = preparedFrom("lat,lon,accuracy\n" + rows);
        QCOMPARE(table.preparation.unit, Unit::Metres);
        QVERIFY2(std::abs(distanceOfFirstRows(table) - metres) < 2,
                 qPrintable(QString::number(distanceOfFirstRows(table))));
        const Values degrees = table.features.toUser(valuesOf(table));
        const QByteArrayList first = rows.split(',');
        QVERIFY(std::abs(degrees[0] - first[0].toDouble()) < 1e-9 && std::abs(degrees[1] - first[1].toDouble()) < 1e-9);
    }

    void choosesColumnsByRangeAndExclusion() {
        const QByteArray bytes = "a,b,c,d\n1,2,3,4\n5,6,7,9\n";
        QCOMPARE(joined(preparedFrom(bytes, {{"2-4"}}).usedNames()), "b|c|d");
        QCOMPARE(joined(preparedFrom(bytes, {.exclude = {"1-2", "d"}}).usedNames()), "c");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { preparedFrom(bytes, {{"3-9"}}); }), "there is no column \"3-9\"");
    }

    void saysWhenDigitsAreBeyondADouble() {
        LLOYD_VERIFY_CONTAINS(joined(preparedFrom("t\n1700000000000000000\n1700000000000000100\n").notes),
                              "first 16 digits");
    }
};

LLOYD_SUITE(PreparationTest)

} // namespace lloyd::test

#include "preparation_test.moc"
