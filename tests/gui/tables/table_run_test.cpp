#include "app/explore/k_survey.h"
#include "gui/pages/choose_k/choose_k_page.h"
#include "tests/app/cli/cli_process.h"
#include "tests/gui/table_driver.h"
#include "tests/support/errors.h"
#include "tests/support/hard_table.h"
#include "tests/support/suites.h"

namespace lloyd::test {

/// The k and the effort that a table gets in the window.
class TableRunTest : public QObject {
    Q_OBJECT

    QString path(const QString& name) const { return m_folder->filePath(name); }
    RunSettings settings() const { return m_driver->document.settings(); }
    double inertia() const { return m_driver->run().summary.value_or(RunSummary()).objective; }

    QJsonObject commandLine(const QString& arguments) const {
        return CliProcess(*m_folder, arguments + " --json --backend cpu").finish().json();
    }

    [[nodiscard]] bool open(const DataRecipe& recipe) {
        m_driver->document.open(recipe);
        return m_driver->settle();
    }

    [[nodiscard]] bool type(const QString& field, const QString& text) {
        m_driver->type(field, text);
        return m_driver->settle();
    }

    std::unique_ptr<ScratchFolder> m_folder;
    std::unique_ptr<TableDriver> m_driver;
    RunSettings m_ofBlobs;

private Q_SLOTS:
    void init() {
        m_folder = std::make_unique<ScratchFolder>();
        m_driver = std::make_unique<TableDriver>(BackendChoice::Cpu);
        QVERIFY(m_driver->settle());
        m_ofBlobs = settings();
        QVERIFY(open(TableFile{{m_folder->add("grid.csv", gridOfGroups())}}));
    }
    void cleanup() { m_driver.reset(); }

    void opensWithASuggestedKAndPlaysToItsResult() {
        QCOMPARE(settings().k(), groupsInGrid);
        LLOYD_VERIFY_CONTAINS(m_driver->text("message"), "k = 36 is a fair choice");
        QCOMPARE(inertia(), commandLine("cluster grid.csv -k 36")["inertia"].toDouble());

        const Playback& playback = m_driver->document.playback();
        m_driver->document.playback().setSpeed(16);
        m_driver->document.open(TableFile{{m_folder->add("other.csv", gridOfGroups())}});
        QVERIFY(waitFor([&] { return playback.playing(); }) && waitFor([&] { return !playback.playing(); }));
        QCOMPARE(playback.moment().index, playback.lastIndex());
    }

    void chooseKIsTheCommandLinesSweep() {
        m_driver->choose("Try Each k");
        QVERIFY(m_driver->settle());
        const Sweep& shown = m_driver->window.findChild<ChooseKPage*>()->survey().result();
        const QJsonArray printed = commandLine("sweep grid.csv -k 1:40")["results"].toArray();
        QCOMPARE(std::ssize(shown.entries), printed.size());
        for (const SweepEntry& entry : shown.entries)
            QCOMPARE(entry.inertia, printed[entry.k - 1]["inertia"].toDouble());
        QCOMPARE(shown.suggestion()->k, groupsInGrid);
    }

    void aChosenKLastsAsLongAsItsTable() {
        TableFile oneColumn{{path("grid.csv")}};
        oneColumn.options.columns = {"x"};
        QVERIFY(open(oneColumn));
        QCOMPARE(settings().k(), 6);
        QVERIFY(type("k", "9") && open(TableFile{{path("grid.csv")}}));
        QCOMPARE(settings().k(), 9);
        QCOMPARE(inertia(), commandLine("cluster grid.csv -k 9")["inertia"].toDouble());
        QVERIFY(open(TableFile{{m_folder->add("other.csv", gridOfGroups())}}));
        QCOMPARE(settings().k(), groupsInGrid);
    }

    void aChosenEffortLastsThroughAChangeOfK() {
        RunSettings own = settings();
        own.set("restarts", 2);
        m_driver->document.runWith(own);
        QVERIFY(type("k", "20"));
        QCOMPARE(settings()["restarts"], 2);
        QCOMPARE(inertia(), commandLine("cluster grid.csv -k 20 --restarts 2 --refine")["inertia"].toDouble());
    }

    void theNextDataGetsNothingFromTheTable() {
        QVERIFY(open(defaultBlobs(2)));
        QCOMPARE(settings(), m_ofBlobs);
    }

    void aSceneKeepsItsOwnKAndEffort() {
        const QJsonObject saved = commandLine("cluster grid.csv -k 30 --restarts 1 --save one.lloyd");
        m_driver->window.start(path("one.lloyd"));
        QVERIFY(waitFor([&] { return m_driver->run().settings.k() == 30; }) && m_driver->settle());
        QCOMPARE(inertia(), saved["inertia"].toDouble());
    }

    void centroidsPlacedByHandAreNotRefinedAway() {
        Setup setup = m_driver->document.setup();
        setup.settings.setK(2);
        setup.edits = {{-1, {0, 0, 1, 1}, {0, 1}}};
        m_driver->document.restore(setup);
        QVERIFY(m_driver->settle());
        m_folder->add("start.csv", "0,0\n1,1\n");
        QCOMPARE(inertia(), commandLine("cluster grid.csv -k 2 --init start.csv")["inertia"].toDouble());
    }

    void cancellingTheOpeningKeepsWhatWasShown() {
        QVERIFY(open(defaultBlobs(2)));
        m_driver->document.open(TableFile{{path("grid.csv")}});
        m_driver->document.cancel();
        QVERIFY(m_driver->settle());
        QCOMPARE(settings(), m_ofBlobs);
    }
};

LLOYD_SUITE(TableRunTest)

} // namespace lloyd::test

#include "table_run_test.moc"
