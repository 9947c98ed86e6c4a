#include "app/rows/row_order.h"
#include "app/rows/row_search.h"
#include "compute/analysis/examples.h"
#include "tests/app/tables/table_samples.h"
#include "tests/support/suites.h"

#include <QTest>

namespace lloyd::test {

/// Searching and sorting a table's rows, and the examples of clusters.
class RowSearchTest : public QObject {
    Q_OBJECT

    static Table customers() {
        return preparedFrom("name;net spend;visits;joined;r and d\n"
                            "Émile 10;1.200,5;3;02.01.2024 09:30;a\n"
                            "emile 9;99,5;10;01.02.2024 00:00;b\n"
                            ";NA;2;31.12.2023 23:59;a=b\n"
                            "Salt and Pepper Limited B;-4;7;02.01.2024 00:00;a\n"
                            "Salt and Pepper Limited A;100;7;03.01.2024 00:00;b\n",
                            {.columns = {"net spend", "visits"}});
    }

    static QString textOf(const auto& rows) {
        QString text;
        for (const auto row : rows) text += QString::number(row);
        return text;
    }

private Q_SLOTS:
    void finds_data() {
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("found");
        QTest::newRow("text in any case, without accents") << "EMILE" << "01";
        QTest::newRow("text with and") << "salt and pepper" << "34";
        QTest::newRow("text with a sign") << "a=b" << "2";
        QTest::newRow("greater") << "net spend > 100" << "0";
        QTest::newRow("at most") << "Net Spend<=100" << "134";
        QTest::newRow("the file's decimal mark") << "net spend = 99,5" << "1";
        QTest::newRow("the other mark") << "net spend = 99.5" << "1";
        QTest::newRow("a gap is not unequal") << "net spend != 100" << "013";
        QTest::newRow("gaps") << "net spend = NA" << "2";
        QTest::newRow("both") << "visits >= 7 and net spend > 0" << "14";
        QTest::newRow("text and a condition") << "salt and pepper and net spend < 0" << "3";
        QTest::newRow("a name with and") << "r and d = A and visits > 3" << "3";
        QTest::newRow("in one column") << "name: 9" << "1";
        QTest::newRow("a whole day") << "joined = 2024-01-02" << "03";
        QTest::newRow("after a day") << "joined > 02.01.2024" << "14";
        QTest::newRow("no such column") << "spent > 3" << "No column is called “spent”";
        QTest::newRow("no value") << "visits >" << "Type a value after >";
        QTest::newRow("no number") << "visits > many" << "Type a number after >";
    }
    void finds() {
        QFETCH(QString, query);
        QFETCH(QString, found);
        Pacer pacer;
        const SearchResult result = searchRows(customers(), query, pacer);
        QString rows;
        for (std::size_t row = 0; row < 5; ++row)
            if (result.rows.contains(row)) rows += QString::number(row);
        QCOMPARE(rows + result.remark, found);
    }

    void sortsWithGapsLast_data() {
        QTest::addColumn<int>("column");
        QTest::addColumn<QString>("ascending");
        QTest::addColumn<QString>("descending");
        QTest::newRow("text") << 0 << "10432" << "34012";
        QTest::newRow("numbers") << 1 << "31402" << "04132";
        QTest::newRow("ties") << 2 << "20341" << "13402";
        QTest::newRow("dates") << 3 << "23041" << "14032";
    }
    void sortsWithGapsLast() {
        QFETCH(int, column);
        Pacer pacer;
        QTEST(textOf(rowsByColumn(customers(), column, false, pacer)), "ascending");
        QTEST(textOf(rowsByColumn(customers(), column, true, pacer)), "descending");
    }

    void reachesEveryBlockOfALongFile() {
        constexpr int rows = 20'011;
        QByteArray text = "a,code\n";
        for (int row = 0; row < rows; ++row)
            text += QByteArray::number(row) + ",a long prefix " + QByteArray::number(row * 7 % rows) + '\n';
        const Table table = tableFrom(text);
        Pacer pacer;
        QCOMPARE(searchRows(table, "PREFIX", pacer).rows.count(), rows);
        const RowNumbers order = rowsByColumn(table, 1, false, pacer);
        for (int place = 0; place < rows; ++place) QCOMPARE(order[place] * 7 % rows, place);
    }

    void examplesGoByStrengthAndThenByDistanceToTheMean() {
        const std::vector<double> values{0, 4, 5, 13, 100, 101, 105, 900};
        Pacer pacer;
        const Dataset points(rowsOf({std::span(values), 1}), pacer);
        Partition partition{Labels(values.size(), 4), 3};
        for (int row = 0; const int label : {0, 0, 0, 0, 2, 2, 2, 3}) partition.labels.view().set(row++, label);
        const auto examples = [&] {
            QStringList texts;
            for (const ClusterExamples& cluster : examplesOf(points.view(), partition, 2, pacer))
                texts << textOf(cluster.typical) + '/' + textOf(cluster.unusual);
            return texts.join(' ');
        };
        QCOMPARE(examples(), "21/30 / 54/64");
        partition.strengths = {"strength", Buffer<float>(values.size())};
        std::ranges::copy(std::array{1.0F, 0.999F, 0.5F, 0.9F, 1.0F, 1.0F, 1.0F, 0.0F},
                          partition.strengths.values.begin());
        QCOMPARE(examples(), "10/23 / 54/64");
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::RowSearchTest)
#include "row_search_test.moc"
