#include "app/portrait/figures.h"
#include "app/portrait/suggested_names.h"
#include "app/portrait/traits.h"
#include "tests/app/tables/table_samples.h"
#include "tests/support/suites.h"

#include <QTest>

namespace lloyd::test {

/// What is said of groups of rows: their figures, their traits and their names.
class PortraitTest : public QObject {
    Q_OBJECT

    /// Makes a table of 90 rows, and portrays the groups that the rows take in turn.
    void portray(const QString& header, const std::function<QString(int row)>& cells, int groups = 3,
                 const TableOptions& options = {}) {
        QString text = header.isEmpty() ? "" : header + '\n';
        Partition partition{Labels(90, groups), groups};
        for (int row = 0; row < 90; ++row) {
            text += cells(row) + '\n';
            partition.labels.view().set(row, row % groups);
        }
        m_table = preparedFrom(text.toUtf8(), options);
        ColumnStore store(m_table);
        m_portrait = portraitOf(store, partition, false, m_pacer);
    }

    void portrayShoppers() {
        const auto cells = [](int row) {
            const int group = row % 3, step = row / 3;
            return QString("%1,%2,%3,%4,%5,u%6@example.org,%7")
                .arg(1000 * group + step)
                .arg((group == 0 ? 900.25 : 100.25) + step)
                .arg((group == 1 ? 40 : 2) + step % 5)
                .arg(group == 2 ? "Free"
                     : step % 2 ? "Pro"
                                : "Team")
                .arg(step == 0 ? "" : QString::number(step))
                .arg(group)
                .arg(step % 7);
        };
        portray("customer_id,spend,visits,plan,tip,who,noise", cells, 3, {.columns = {"spend", "visits"}});
    }

    QStringList names() { return suggestNames(m_table, m_portrait, static_cast<int>(m_portrait.groups()), m_pacer); }

    Pacer m_pacer;
    Table m_table;
    Portrait m_portrait;

private Q_SLOTS:
    void peopleAreNotDescribed_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("values"); // They take turns.
        QTest::addColumn<QString>("lines");
        QTest::newRow("a person") << "Manager Name" << "ann|bo|cy" << "";
        QTest::newRow("full names") << "who" << "Ann Berg|Bo Dahl|Cy van Eide|D. Foss|Éva Gran" << "";
        QTest::newRow("phones") << "contact info" << "+47 912 34 560|(555) 010-2340" << "";
        QTest::newRow("IPv6") << "origin" << "2001:db8::1|2001:db8::2" << "";
        QTest::newRow("an address") << "Address Line 1" << "1 Elm Road|2 Elm Road|3 Elm Road" << "";
        QTest::newRow("mostly empty numbers") << "ssn" << "466787673|||366787673|" << "";
        QTest::newRow("phone numbers") << "mobile" << "4794784126|4794784999|4791114126" << "";
        QTest::newRow("a flag") << "member" << "no|yes" << "member = no|member = yes";
        QTest::newRow("ranges") << "band" << "10000-20000|20000-30000" << "band = 10000-20000|band = 20000-30000";
        QTest::newRow("one address") << "via" << "post|shop|a@example.org"
                                     << "via = post|via = shop|via = (other values)";
    }
    void peopleAreNotDescribed() {
        QFETCH(QString, name);
        QFETCH(QString, values);
        const QStringList cells = values.split('|');
        portray("x,y," + name,
                [&](int row) { return QString("%1.5,%2.5,").arg(row % 7).arg(row % 11) + cells[row % cells.size()]; },
                3, {.columns = {"x", "y"}});
        QStringList titles;
        for (const ProfileLine& line : linesOf(m_portrait)) titles << line.title();
        QTEST(titles.mid(2).join('|'), "lines");
    }

    void figuresAreExactAlsoInColumnsThatWereNotClustered() {
        using enum Statistic;
        portrayShoppers();
        const std::vector<ProfileLine> lines = linesOf(m_portrait);
        QStringList titles;
        for (const ProfileLine& line : lines) titles << line.title();
        QCOMPARE(titles.join('|'), "spend|visits|plan = Free|plan = Pro|plan = Team|tip|noise");
        QCOMPARE(figureOf(m_portrait, lines[0], 0, Sum), 30 * 900.25 + 435);
        QCOMPARE(figureOf(m_portrait, lines[0], 1, Median), 114.75);
        QCOMPARE(figureOf(m_portrait, lines[1], 1, Share), 42.0 / 50);
        QCOMPARE(figureText(m_portrait, lines[3], 0, Mean), "50.0%");
        QCOMPARE(figureText(m_portrait, lines[3], 0, Sum), "15");
        QCOMPARE(figureOf(m_portrait, lines[5], 2, Mean), 15); // The gap is left out.
    }

    void traitsAreRankedAndMakeTheNames() {
        portrayShoppers();
        const std::vector<Trait> traits = traitsOf(m_portrait, 2);
        QCOMPARE(traits.size(), 3U);
        QCOMPARE(leanText(traits[0], 2), "always Free");
        QCOMPARE(evidenceText(m_portrait, traits[0], 2), "100.0%, against 0.0% of the rest");
        QCOMPARE(names().join('|'), "high spend|many visits|plan Free");
        portray(
            "spend,visits",
            [](int row) { return QString("%1.5,%2").arg(row % 2 * 900 + row).arg(row % 5 + 40 - row % 2 * 38); }, 2);
        QCOMPARE(names().join('|'), "low spend, many visits|high spend, few visits");
    }

    void theSelectionIsSetAgainstTheRest() {
        portrayShoppers();
        ColumnStore store(m_table);
        const Portrait portrait =
            portraitOf(store, RowSet::where(90, m_pacer, [](std::size_t row) { return row % 3 == 1; }), m_pacer);
        QCOMPARE(evidenceText(portrait, traitsOf(portrait, 0).front(), 0), "median 42, against 4 in the rest");
    }

    void namesDifferWhereClustersLeanAlike() {
        portray("mass_kg,same", [](int row) { return QString("%1,1").arg(row % 15 * 10 + 0.5); }, 15);
        QStringList all = names();
        QCOMPARE(all[0], "lowest mass");
        QCOMPARE(all[7], "mass around 70.5");
        QCOMPARE(all.removeDuplicates(), 0);
    }

    void placesAreNamedByWhereTheyLieAcrossTheDateLine() {
        portray(
            "lat,lon",
            [](int row) {
                return row % 2 ? QString("-17.5,%1").arg(row % 6 == 1 ? 179.9 : -179.8) : QString("-18.25,178.5");
            },
            2);
        QCOMPARE(names().join('|'), "near 18.250° S, 178.500° E|near 17.500° S, 179.800° W");
        QCOMPARE(figureText(m_portrait, linesOf(m_portrait)[1], 1, Statistic::Mean), "−179.90000");
    }

    void pixelsMakeNoNames() {
        portray("", [](int row) { return QString("%1,").arg(row % 2 * 255).repeated(63) + '0'; }, 2);
        QCOMPARE(names().join('|'), "largest group|2nd largest group");
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::PortraitTest)
#include "portrait_test.moc"
