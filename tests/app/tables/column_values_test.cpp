#include "app/tables/prepare/column_values.h"
#include "tests/app/tables/table_samples.h"
#include "tests/support/suites.h"

#include <QTest>

namespace lloyd::test {

/// Reading any column of a table in the user's units.
class ColumnValuesTest : public QObject {
    Q_OBJECT

    static QString textsOf(const Table& table, std::size_t column) {
        Pacer pacer;
        const ColumnValues read = readColumn(table, column, pacer);
        QStringList texts;
        for (const double value : read.values) texts << valueText(read, value);
        return texts.join('|');
    }

private Q_SLOTS:
    void readsEveryKindForEveryInputRow() {
        const Table table = preparedFrom("x,y,price,day,size,ts\n"
                                         "1,10,$5.50,13/02/2024,b,1700000000\n"
                                         ",20,-9999,01/03/2024,,1700000060\n"
                                         ",,$7,,A,1700000120\n"
                                         "4,40,,02/08/2024,b,1700000180\n",
                                         {.columns = {"x", "y"}, .standardize = true});
        QCOMPARE(table.rowMap.clusteredRows(), 3);
        QCOMPARE(textsOf(table, 0), "1|–|–|4");
        QCOMPARE(textsOf(table, 2), "5.5|–|7|–");
        QCOMPARE(textsOf(table, 3), "2024-02-13|2024-03-01|–|2024-08-02");
        QCOMPARE(textsOf(table, 4), "b|–|A|b");
        QVERIFY(textsOf(table, 5).startsWith("2023-11-14 22:13:20|"));
        Pacer pacer;
        QCOMPARE(joined(readColumn(table, 4, pacer).levels), "A|b");
        QCOMPARE(readColumn(table, 4, pacer, 2).kind, ValueKind::Text);
    }

    void datesWithoutSeparatorsAreDatesClusteredOrNot() {
        for (const char* clustered : {"x", "order_date"})
            QCOMPARE(textsOf(preparedFrom("x,order_date\n1.5,20231220\n2.5,45296\n", {.columns = {clustered}}), 1),
                     "2023-12-20|2024-01-05");
    }

    void keepsEveryDigitOfAnArray() {
        const Table table = preparedFrom(npy<double>({"<f8", {2, 2}}, {0.1, 1e15 + 1, 0.3, NAN}));
        Pacer pacer;
        const ColumnValues column = readColumn(table, 1, pacer);
        QVERIFY(column.values[0] == 1e15 + 1 && column.high == 1e15 + 1 && std::isnan(column.values[1]));
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::ColumnValuesTest)
#include "column_values_test.moc"
