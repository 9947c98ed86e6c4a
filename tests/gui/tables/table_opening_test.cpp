#include "app/render/axis_ticks.h"
#include "compute/core/random.h"
#include "gui/paint/theme.h"
#include "gui/shell/recent_files.h"
#include "gui/tables/open_table_dialog.h"
#include "tests/app/cli/cli_process.h"
#include "tests/app/formats/format_files.h"
#include "tests/gui/drop.h"
#include "tests/gui/pictures.h"
#include "tests/gui/table_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QScopeGuard>
#include <QStyle>

namespace lloyd::test {

/// The ways to a table's preview, and its choices.
class TableOpeningTest : public QObject {
    Q_OBJECT

    static std::vector<std::string> usedBy(const TableDriver& driver) {
        return driver.run().subject->tableFile()->source.columnNames;
    }

    static void tick(const TableDriver& driver, int row, bool on) {
        QAbstractItemModel& list = driver.model("Columns to cluster");
        list.setData(list.index(row, 0), on ? Qt::Checked : Qt::Unchecked, Qt::CheckStateRole);
    }

    static void toggle(const TableDriver& driver, const QString& box) { driver.find<QCheckBox>(box)->click(); }

    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() {
        m_folder = std::make_unique<ScratchFolder>();
        requireCurrentBackend();
    }

    void aColumnWithNoNameIsNotTakenForOneNamedByItsNumber() {
        TableDriver driver(currentBackend(), m_folder->add("t.csv", ",0,1\n0,0.5,7.5\n1,1.5,9.5\n2,2.5,8.5\n"));
        QVERIFY(driver.awaitPreview());
        tick(driver, 2, false);
        tick(driver, 0, true);
        QVERIFY(driver.acceptPreview());
        QCOMPARE(driver.run().subject->tableFile()->used, (std::vector<std::size_t>{0, 1}));
    }

    void manyPlacesOpenOnTheirHotSpots() {
        QByteArray text = "lat,lon\n";
        for (int row = 0; row < 1200; ++row) { // Two in three rows lie at one of two spots, and the others anywhere.
            const double side = row % 3 == 2 ? 0.2 : 0.004, corner = row % 3 == 2 ? 0 : 0.05 + 0.1 * (row % 3);
            text += QByteArray::number(50 + corner + side * Random(1).uniform(row), 'f', 6) + ',' +
                    QByteArray::number(8 + corner + side * Random(2).uniform(row), 'f', 6) + '\n';
        }
        TableDriver driver(currentBackend(), m_folder->add("t.csv", text));
        QVERIFY(driver.awaitPreview() && driver.acceptPreview());
        QCOMPARE(driver.run().settings.method().id, "hdbscan");
        QCOMPARE(driver.run().frames.back().shown->count(), 2);
    }

    void everyWayInShowsThePreview_data() {
        QTest::addColumn<QString>("way");
        QTest::addColumn<QString>("name");
        QTest::newRow("menu") << "menu" << "t.csv";
        QTest::newRow("drop, no suffix") << "drop" << "export";
        QTest::newRow("paste, odd suffix") << "paste" << "t.2024";
        QTest::newRow("recent, capitals") << "recent" << "T.CSV";
    }
    void everyWayInShowsThePreview() {
        QFETCH(QString, way);
        QFETCH(QString, name);
        const QString path = m_folder->add(name, threeGroups());
        TableDriver driver(currentBackend());
        QVERIFY(driver.settle());
        auto mime = std::make_unique<QMimeData>();
        mime->setUrls({QUrl::fromLocalFile(path)});
        if (way == "menu") {
            driver.choose("Open");
            driver.answerFileDialog(path);
        } else if (way == "drop") {
            dropOn(driver.window, *mime);
        } else if (way == "paste") {
            QGuiApplication::clipboard()->setMimeData(mime.release());
            driver.choose("Paste Image");
        } else {
            Q_EMIT driver.window.recentFiles().chosen(path);
        }
        QVERIFY(driver.awaitPreview());
        QCOMPARE(driver.row("First rows", 0), "ant|0.10|1000");
        QCOMPARE(driver.text("ticked columns"), "2 of 3 columns ticked");
        QVERIFY(driver.acceptPreview());
        QCOMPARE(driver.text("image description"), name + "\n12 rows, and 1 left out\n2 of 3 columns: length, mass");
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "Left out row 13");
        QCOMPARE(driver.window.recentFiles().paths(), QStringList{path});
    }

    void cancellingAtTheStartShowsBlobs() {
        TableDriver driver(currentBackend(), m_folder->add("t.csv", threeGroups()));
        QVERIFY(driver.awaitPreview());
        driver.window.findChild<OpenTableDialog*>()->reject();
        QVERIFY(driver.finish());
        QVERIFY(blobsOf(driver.run().subject->recipe));
    }

    void aWorkbookOffersItsSheets() {
        if (!hasWorkbooks()) QSKIP("This build has no workbooks.");
        const QByteArray book = xlsxOf({{"One", sheetData("a\n1\n2\n4")}, {"Two", sheetData("b|c\n5|1\n6|7\n9|2")}});
        TableDriver driver(currentBackend(), m_folder->add("no suffix", book));
        QVERIFY(driver.awaitPreview());
        QVERIFY(!driver.find("Delimiter")->isVisible() && driver.find("Skip lines")->isVisible());
        QTest::keyClick(driver.find<QComboBox>("Sheet"), Qt::Key_Down);
        QVERIFY(driver.acceptPreview());
        QCOMPARE(usedBy(driver), (std::vector<std::string>{"b", "c"}));

        QVERIFY(driver.write("Export Rows with Cluster", {m_folder->filePath("rows.xlsx")}));
        Pacer pacer;
        QCOMPARE(previewTable(m_folder->filePath("rows.xlsx"), {}, pacer).names().back(), "cluster");
    }

    void anOldWorkbookGetsAdvice() {
        TableDriver driver(currentBackend(), m_folder->add("book.xls", "\xd0\xcf\x11\xe0"));
        QVERIFY(!driver.awaitPreview());
        LLOYD_VERIFY_CONTAINS(driver.text("message"), "CSV");
        QVERIFY(driver.finish());
        QVERIFY(blobsOf(driver.run().subject->recipe));
    }

    void guessesAreShownAndCanBeOverruled() {
        TableDriver driver(currentBackend(),
                           m_folder->add("t.txt", "Survey of 2020\nh\xf6he;b\n1,5;2\n2,5;4\n3,5;9\n"));
        QVERIFY(driver.awaitPreview());
        QCOMPARE(driver.find<QComboBox>("Delimiter")->currentText(), "Semicolon");
        QCOMPARE(driver.find<QComboBox>("Decimal mark")->currentText(), "Comma");
        QCOMPARE(driver.find<QComboBox>("Encoding")->currentText(), "windows-1252");
        QCOMPARE(driver.model("First rows").headerData(0, Qt::Horizontal).toString(), "höhe");

        driver.find("Skip lines")->setFocus();
        driver.type("Skip lines", "3");
        toggle(driver, "Header row");
        QVERIFY(driver.awaitPreview());
        QCOMPARE(driver.row("First rows", 0), "2,5|4");
        driver.select("Delimiter", "Comma");
        driver.select("Decimal mark", "Point");
        QVERIFY(driver.awaitPreview());
        QCOMPARE(driver.row("First rows", 0), "2|5;4");
        QVERIFY(driver.acceptPreview());
        QCOMPARE(driver.run().subject->info.userHigh, std::vector<double>{3});
    }

    void adviceNamesThePreviewsControls() {
        TableDriver driver(currentBackend(), m_folder->add("t.csv", "a;b\n1,500;2\n2,250;4\n3,125;9\n"));
        QVERIFY(driver.awaitPreview());
        LLOYD_VERIFY_CONTAINS(driver.text("preview notes"), "choose the decimal");
        driver.select("Decimal mark", driver.find<QComboBox>("Decimal mark")->currentText());
        QVERIFY(driver.awaitPreview());
        QCOMPARE(driver.text("preview notes"), "");
    }

    void ticksChooseTheColumnsAndCanBeChangedLater() {
        TableDriver driver(currentBackend(), m_folder->add("t.csv", threeGroups()));
        QVERIFY(driver.awaitPreview());
        driver.click("None");
        QVERIFY(!driver.find("Cluster")->isEnabled());
        LLOYD_VERIFY_CONTAINS(driver.text("preview notes"), "Tick at least one");
        tick(driver, 2, true);
        driver.select("Encoding", "windows-1252"); // It leaves the columns as they are, and so the ticks.
        QVERIFY(driver.acceptPreview());
        QCOMPARE(usedBy(driver), std::vector<std::string>{"mass"});
        QCOMPARE(driver.run().subject->info.rows, 12U);

        driver.choose("Columns and Format");
        QVERIFY(driver.awaitPreview());
        QCOMPARE(driver.text("ticked columns"), "1 of 3 columns ticked");
        driver.click("All");
        QVERIFY(driver.acceptPreview());
        QCOMPARE(usedBy(driver), (std::vector<std::string>{"length", "mass"}));
    }

    void anEmptyTickBoxShowsOnADarkPalette() {
        applyAppearance(Appearance::Dark);
        const auto restore = qScopeGuard([] { applyAppearance(Appearance::System); });
        TableDriver driver(currentBackend(), m_folder->add("t.csv", "x,name\n1,a\n2,b\n"));
        QVERIFY(driver.awaitPreview());
        const auto* list = driver.find<QTableView>("Columns to cluster");
        QRect box = list->visualRect(list->model()->index(1, 0));
        box.setWidth(list->style()->pixelMetric(QStyle::PM_IndicatorWidth));
        QVERIFY(std::ranges::any_of(colorsIn(list->viewport()->grab(box).toImage()),
                                    [](QRgb color) { return qGray(color) > 100; }));
    }

    void findsAmongTheMostColumnsThereCanBe() {
        QByteArrayList names, values;
        for (int column = 0; column < 16'384; ++column) {
            names << "c" + QByteArray::number(column);
            values << QByteArray::number(column % 7);
        }
        TableDriver driver(currentBackend(),
                           m_folder->add("t.csv", names.join(',') + ('\n' + values.join(',')).repeated(3)));
        QVERIFY(driver.awaitPreview());
        QCOMPARE(driver.text("ticked columns"), "16,384 of 16,384 columns ticked");
        driver.click("None");
        QTest::keyClicks(driver.find("Find columns"), "c1638");
        driver.click("All");
        QVERIFY(driver.acceptPreview());
        QCOMPARE(usedBy(driver), (std::vector<std::string>{"c1638", "c16380", "c16381", "c16382", "c16383"}));
    }

    void aClickChangesARole() {
        TableDriver driver(currentBackend(),
                           m_folder->add("t.csv", "zip,x,plan\n10115,1.5,7\n80331,2.5,9\n20095,4,7\n"));
        QVERIFY(driver.awaitPreview());
        QCOMPARE(driver.row("Columns to cluster", 0), "zip||Identifier|named as an identifier");
        const auto chooseRole = [&](int row, Role role) {
            const auto* list = driver.find<QTableView>("Columns to cluster");
            const QRect cell = list->visualRect(list->model()->index(row, ColumnList::RoleField));
            QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, cell.center());
            auto* menu = driver.find<QMenu>("roles");
            menu->actions().at(static_cast<int>(role))->trigger();
            delete menu;
            return driver.awaitPreview();
        };
        QVERIFY(chooseRole(0, Role::Measure) && chooseRole(1, Role::Ignored) && chooseRole(2, Role::Category));
        QCOMPARE(driver.row("Columns to cluster", 2), "plan||Category|your choice");
        QVERIFY(driver.acceptPreview());
        QCOMPARE(usedBy(driver), (std::vector<std::string>{"zip", "plan=7", "plan=9"}));
    }

    void profilesAreInTheUsersUnitsAndLeaveFilledGapsOut() {
        QByteArray text = "sales,age\n";
        for (int row = 0; row < 40; ++row)
            text += QByteArray::number(std::pow(2, row / 2.0)) + (row < 10 ? ",\n" : row < 30 ? ",20\n" : ",50\n");
        TableDriver driver(currentBackend(), m_folder->add("t.csv", text));
        QVERIFY(driver.cluster(1));
        QVERIFY(driver.run().subject->tableFile()->codingOf(0).logScale > 0);
        driver.choose("Profiles");
        QVERIFY(driver.settle());
        QCOMPARE(driver.row("Profiles", 1), "63,287|63,287");
        QCOMPARE(driver.row("Profiles", 2), "30|30");
        QStringList labels;
        const PlotSpace& axes = *driver.view().space();
        for (const Tick& tick : ticksOf(axes.axes[0], axes.box.low[0], axes.box.high[0], 2)) labels << tick.label;
        QCOMPARE(labels.first(3), QStringList({"100,000", "10,000", "1,000"}));
    }

    void standardizeIsOnWhileScalesDiffer() {
        TableDriver driver(currentBackend(), m_folder->add("t.csv", threeGroups()));
        const auto standardized = [&] {
            return driver.awaitPreview() && driver.find<QCheckBox>("Standardize")->isChecked();
        };
        QVERIFY(standardized());
        tick(driver, 1, false);
        QVERIFY(!standardized());
        tick(driver, 1, true);
        QVERIFY(standardized());
        QVERIFY(driver.cluster(1));
        QCOMPARE(float(driver.lastFrame().objective), 24.0F); // Each of 12 rows has a variance of 1 in 2 columns.
        toggle(driver, "Standardize the columns");
        QVERIFY(driver.finish());
        QCOMPARE_GT(driver.lastFrame().objective, 1e8);
    }

    void aSceneOpensWithoutThePreview() {
        m_folder->add("t.csv", threeGroups());
        QCOMPARE(CliProcess(*m_folder, "cluster t.csv -k 3 --standardize --save s.lloyd").finish().status, 0);
        TableDriver driver(currentBackend(), m_folder->filePath("s.lloyd"));
        QVERIFY(!driver.awaitPreview());
        QVERIFY(driver.finish());
        QVERIFY(driver.find<QCheckBox>("Standardize the columns")->isChecked());
        QCOMPARE(driver.lastFrame().sizes, (std::vector<double>{4, 4, 4}));
    }

    void theSampleHasSpeciesToCompareWith() {
        TableDriver driver(currentBackend());
        driver.choose("Penguin Table");
        QVERIFY(driver.finish());
        driver.choose("Profiles");
        QVERIFY(driver.settle());
        QCOMPARE(driver.find<QComboBox>("Compare with")->currentText(), "species");
        QCOMPARE(driver.row("Cross-table", 2).section('|', 0, 0), "123");
        driver.choose("Coffee Photo");
        QVERIFY(driver.finish());
        QVERIFY(!driver.find<QAction>("Profiles")->isEnabled());
        driver.choose("Blobs in 2-D");
        QVERIFY(driver.finish());
        QVERIFY(driver.view().isVisible() && !driver.find("Axes")->isVisible());
        QCOMPARE(driver.axisNames(), (QStringList{"x", "y"}));
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::TableOpeningTest)
#include "table_opening_test.moc"
