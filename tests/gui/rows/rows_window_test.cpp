#include "gui/paint/cluster_colors.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/table_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QClipboard>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QSpinBox>

namespace lloyd::test {
namespace {

/// A window that has clustered a table, with the means to work on its rows.
class RowsDriver : public TableDriver {
public:
    using HandDriver::click;
    using TableDriver::TableDriver;

    QTableView& table() const { return *find<QTableView>("Table of rows"); }

    /// The numbers of the rows that are in view, once all work is done.
    QString listed() {
        QStringList numbers{settle() ? "" : "timed out"};
        for (int row = 0; row < table().model()->rowCount(); ++row)
            numbers << table().model()->headerData(row, Qt::Vertical).toString();
        return numbers.join(' ').trimmed();
    }

    /// The numbers of the selected rows among the first hundred, likewise.
    QString selected() {
        QStringList numbers{settle() ? "" : "timed out"};
        for (std::size_t row = 0; row < 100; ++row)
            if (document.annotations().selection.contains(row)) numbers << QString::number(row + 1);
        return numbers.join(' ').trimmed();
    }

    void draw(const QList<QPoint>& path, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mousePress(window.windowHandle(), Qt::LeftButton, modifiers, inWindow(path.first()));
        for (const QPoint& place : path) QTest::mouseMove(window.windowHandle(), inWindow(place));
        QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, modifiers, inWindow(path.last()));
    }

    void clickRow(int row, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mouseClick(table().viewport(), Qt::LeftButton, modifiers, {20, table().rowViewportPosition(row) + 5});
    }

    void clickHeading(int column) const {
        QHeaderView* header = table().horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(column) + 15, 5});
    }

    void search(const QString& query) const {
        choose("Find Rows");
        QTest::keyClicks(find("Search the rows"), query);
        QTest::keyClick(find("Search the rows"), Qt::Key_Return);
    }
};

} // namespace

/// The table of rows under the plot, and selecting.
class RowsWindowTest : public QObject {
    Q_OBJECT

    /// The second row is left out, so that input rows and clustered rows differ.
    QString sevenRows() const {
        return m_folder->add("t.csv", "who,x,y\nann,1,1\nbob,NA,\n=cy(),2,1.5\n<b>di,6,1\n"
                                      "ed,20,9\n\"f\tg\",21,8.5\nhal,25,9\n");
    }

    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        m_folder = std::make_unique<ScratchFolder>();
        requireCurrentBackend();
    }

    void listsSortsAndFilters() {
        RowsDriver driver(currentBackend(), sevenRows());
        QVERIFY(driver.cluster(2));
        QCOMPARE(driver.listed(), "1 2 3 4 5 6 7");
        QCOMPARE(driver.row("Table of rows", 1), "Left out|bob|NA|");
        QCOMPARE(driver.row("Table of rows", 3, 1), "<b>di|6|1");
        const QString cluster = driver.row("Table of rows", 4).section('|', 0, 0);
        for (const char* order : {"1 3 4 5 6 7 2", "7 6 5 4 3 1 2"}) {
            driver.clickHeading(2);
            QCOMPARE(driver.listed(), order);
        }
        driver.select("Cluster to list", cluster);
        QCOMPARE(driver.listed(), "7 6 5");
        driver.select("Rows to list", "Most typical");
        QCOMPARE(driver.listed(), "6 5 7");
        driver.select("Rows to list", "Most unusual");
        QCOMPARE(driver.listed(), "7 5 6");
        driver.select("Rows to list", "Left out");
        QCOMPARE(driver.listed(), "2");

        driver.click(driver.at({6, 1}));
        QCOMPARE(driver.listed(), "1 2 3 4 5 6 7");
        QCOMPARE(driver.table().currentIndex().row(), 3);
        driver.choose("Neighbours of This Row");
        QCOMPARE(driver.listed().left(5), "4 3 1");
        driver.find<QSpinBox>("Neighbours to list")->setValue(1);
        driver.click(driver.at({25, 9}));
        QCOMPARE(driver.listed(), "7 6");
        driver.choose("Table of Rows");
        QVERIFY(!driver.table().isVisible());
    }

    void selectsInThePlot() {
        RowsDriver driver(currentBackend(), sevenRows());
        QVERIFY(driver.cluster(2));
        const auto around = [&](const Vec3& place) {
            return QList{driver.at(place) - QPoint(6, 6), driver.at(place) + QPoint(6, 6)};
        };
        const QColor plain = driver.picture("Points").pixel(driver.at({25, 9}));
        driver.choose("Lasso");
        // The outline's bounding box holds the first row too.
        driver.draw({driver.at({0.9, 2.5}), driver.at({8, 2.5}), driver.at({8, 0.9}), driver.at({1.5, 0.9})});
        QCOMPARE(driver.selected(), "3 4");
        QCOMPARE(driver.text("rows selected"), "2 rows selected");
        QVERIFY(!isNear(driver.picture("Points").pixel(driver.at({25, 9})), plain));
        driver.choose("Box");
        driver.draw(around({25, 9}), Qt::ShiftModifier);
        QCOMPARE(driver.selected(), "3 4 7");
        QVERIFY(isNear(driver.picture("Points").pixel(driver.at({25, 9})), plain));
        driver.draw(around({6, 1}), Qt::ControlModifier);
        QCOMPARE(driver.selected(), "3 7");
        driver.choose("Invert Selection");
        QCOMPARE(driver.selected(), "1 4 5 6");
        driver.choose("Undo");
        QCOMPARE(driver.selected(), "3 7");

        QTest::mouseClick(driver.window.windowHandle(), Qt::RightButton, {}, driver.inWindow(driver.at({25, 9})));
        QVERIFY(driver.settle());
        auto* menu = driver.find<QMenu>("row menu");
        for (QAction* action : menu->actions())
            if (action->text().startsWith("Select Cluster")) action->trigger();
        menu->close();
        QCOMPARE(driver.selected(), "5 6 7");
        driver.choose("Clear Selection");
        QCOMPARE(driver.selected(), "");

        auto* clusters = driver.find<QTableView>("Clusters");
        const int first = driver.row("Table of rows", 0).section('|', 0, 0).toInt();
        QTest::mouseClick(clusters->viewport(), Qt::LeftButton, {}, {20, clusters->rowViewportPosition(first) + 5});
        QCOMPARE(driver.selected(), "1 3 4");
        driver.choose("Leave Out Selection");
        QCOMPARE(driver.listed(), "5 6 7");
    }

    void selectsInTheTableAndByKeys() {
        RowsDriver driver(currentBackend(), sevenRows());
        QVERIFY(driver.cluster(2));
        // No click waits for the one before.
        driver.clickRow(0);
        driver.clickRow(3, Qt::ControlModifier);
        driver.clickRow(5, Qt::ShiftModifier);
        QCOMPARE(driver.selected(), "1 4 5 6");
        driver.table().setFocus();
        driver.press(Qt::Key_Home);
        driver.press(Qt::Key_Space);
        QCOMPARE(driver.selected(), "4 5 6");
        driver.press(Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(driver.selected(), "1 2 4 5 6");
        driver.select("Rows to list", "Selected rows");
        QCOMPARE(driver.listed(), "1 2 4 5 6");
        driver.clickRow(2);
        QCOMPARE(driver.selected(), "1 2 4 5 6");
        driver.select("Rows to list", "All rows");
        driver.search("x > 20");
        QCOMPARE(driver.selected(), "6 7");
        QCOMPARE(driver.listed(), "6 7");
    }

    void copiesTextAsText() {
        RowsDriver driver(currentBackend(), sevenRows());
        QVERIFY(driver.cluster(1));
        driver.clickRow(2);
        driver.clickRow(5, Qt::ControlModifier);
        QCOMPARE(driver.selected(), "3 6");
        driver.table().setFocus();
        driver.press(Qt::Key_C, Qt::ControlModifier);
        QVERIFY(driver.settle());
        QCOMPARE(QGuiApplication::clipboard()->text(), "who\tx\ty\tcluster\n'=cy()\t2\t1.5\t0\n\"f\tg\"\t21\t8.5\t0\n");
    }

    void holdsOnlyThePageInViewAndDrawsALargeSelection() {
        constexpr int rows = 130'000;
        QByteArray text = "a,b\n";
        for (int row = 0; row < rows; ++row)
            text += QByteArray::number(row % 100) + ',' + QByteArray::number(row / 100 % 50) + '\n';
        RowsDriver driver(currentBackend(), m_folder->add("t.csv", text));
        QVERIFY(driver.cluster(1));
        QCOMPARE_LT(driver.table().model()->rowCount(), 50);
        driver.table().setFocus();
        driver.press(Qt::Key_End);
        QVERIFY(driver.listed().endsWith("129,999 130,000"));
        driver.search("a > 1");
        QVERIFY(driver.settle());
        QCOMPARE(driver.text("rows selected"), "127,400 rows selected");
        const auto inFullColor = [&](const Vec3& place) {
            const QImage part = driver.picture("Points").copy(QRect(driver.at(place) - QPoint(1, 1), QSize(3, 3)));
            for (int i = 0; i < 9; ++i)
                if (isNear(part.pixel(i % 3, i / 3), clusterColor(0))) return true;
            return false;
        };
        QVERIFY(inFullColor({20, 20}));
        QVERIFY(!inFullColor({1, 20}));
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::RowsWindowTest)
#include "rows_window_test.moc"
