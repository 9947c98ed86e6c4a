#include "tests/app/scratch_folder.h"
#include "tests/gui/table_driver.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

namespace lloyd::test {

/// What the Profiles page says of clusters and of a selection, and what it hands over.
class ProfilesPageTest : public QObject {
    Q_OBJECT

    /// Two groups of 40 rows, which take turns.
    QString shoppers() const {
        QByteArray text = "spend,visits,plan\n";
        for (int row = 0; row < 80; ++row)
            text += QByteArray::number(row % 2 * 100 + row % 7) + ',' +
                    QByteArray::number((1 - row % 2) * 50 + row % 5) + (row < 20 ? ",Pro\n" : ",Free\n");
        return m_folder.add("t.csv", text);
    }

    static QStringList column(const TableDriver& driver, int index) {
        QStringList texts;
        const QAbstractItemModel& model = driver.model("Clusters to describe");
        for (int row = 0; row < model.rowCount(); ++row) texts << model.index(row, index).data().toString();
        texts.sort();
        return texts;
    }

    ScratchFolder m_folder;

private Q_SLOTS:
    void suggestedNamesAreTakenInOneStepAndReachTheReport() {
        TableDriver driver(BackendChoice::Cpu, shoppers());
        QVERIFY(driver.cluster(2));
        driver.choose("Profiles");
        QVERIFY(driver.settle());
        QCOMPARE(column(driver, 1).join('|'), "high spend, few visits|low spend, many visits");
        QCOMPARE(column(driver, 3).join('|'), "1.00 stable|1.00 stable");
        LLOYD_VERIFY_CONTAINS(driver.text("verdict"), "has real clusters");
        QVERIFY(driver.document.annotations().styles.empty());

        QAbstractItemModel& list = driver.model("Clusters to describe");
        QVERIFY(list.setData(list.index(0, 1), "<i>Mine</i>"));
        QTRY_COMPARE(driver.document.annotations().styles.size(), 1U);
        driver.choose("Points");
        driver.choose("Use Suggested Names");
        QVERIFY(driver.settle());
        QCOMPARE(driver.document.annotations().styles.size(), 2U);
        QCOMPARE(column(driver, 1).first(), "<i>Mine</i>");

        QVERIFY(driver.write("Export Report", {m_folder.filePath("r.html")}));
        const QString page = QString::fromUtf8(contentsOf(m_folder.filePath("r.html")));
        for (const char* wanted :
             {"<bdi>&lt;i&gt;Mine&lt;/i&gt;</bdi>", "lloydscope-cli cluster t.csv --method kmeans -k 2"})
            LLOYD_VERIFY_CONTAINS(page, wanted);
        driver.choose("Undo");
        QVERIFY(driver.settle());
        QCOMPARE(driver.document.annotations().styles.size(), 1U);
    }

    void theSelectionIsProfiledAgainstTheRest() {
        TableDriver driver(BackendChoice::Cpu, shoppers());
        QVERIFY(driver.cluster(2));
        driver.document.annotate({RowSet({0xfffff})}, "Select");
        driver.choose("Profile Selection");
        QVERIFY(driver.settle());
        QCOMPARE(driver.text("chosen cluster"), "Selection: 20 rows, 25.0%");
        QVERIFY(driver.row("What sets it apart", 0).startsWith("plan: always Pro\n100.0%, against 0.0% of the rest"));
        driver.select("Show", "Sum");
        QCOMPARE(driver.row("Profiles", 4), "20|20|10|10");
        driver.document.annotate({}, "Select");
        QVERIFY(driver.settle());
        QCOMPARE(driver.row("Profiles", 4), "20|10|10");
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::ProfilesPageTest)
#include "profiles_page_test.moc"
