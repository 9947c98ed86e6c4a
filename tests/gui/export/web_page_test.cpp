#include "app/export/web_page.h"
#include "gui/export/page_recording.h"
#include "gui/views/caption.h"
#include "tests/app/cli/cli_process.h"
#include "tests/gui/window_driver.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QMessageBox>
#include <QPainter>
#include <QRandomGenerator>
#include <QStandardPaths>

namespace lloyd::test {
namespace {

const char* const markupLesson = R"({
    "format": "lloydscope-scene", "version": 4,
    "lesson": {"title": "</title><b>@try@", "try": "<img src=x>", "notice": "</script><!--"},
    "data": {"kind": "blobs", "shape": "blobs", "points": 90, "dimensions": 2, "blobs": 3, "spread": [2], "seed": 1},
    "settings": {"k": 3, "init": "random", "seed": 0, "max_iter": 2}})";

/// Works the page as a student does, and puts what it sees in the title.
const char* const student = R"(<script>(async () => {
    const seen = {}, get = (id) => document.getElementById(id), canvas = get("picture");
    const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
    const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    const look = async (name) => {
        await wait(1000);
        const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
        seen[name] = {caption: get("caption").textContent, sum: pixels.reduce((a, b) => a + b), colors: new Set(pixels).size};
    };
    await look("first");
    press("ArrowRight"); await look("second");
    get("back").click(); await look("firstAgain");
    get("scrubber").value = 2; get("scrubber").dispatchEvent(new Event("input")); await look("third");
    press(" "); await wait(10000); await look("last");
    seen.texts = [...document.querySelectorAll("h1, #try bdi, #notice bdi")].map((each) => each.textContent);
    seen.noticeShows = document.querySelector("#notice bdi").checkVisibility();
    seen.upright = canvas.height > canvas.width;
    seen.overflows = document.documentElement.scrollWidth > innerWidth;
    document.title = btoa(unescape(encodeURIComponent(JSON.stringify(seen))));
})()</script>)";

QJsonObject recordingIn(const QByteArray& page) {
    const QByteArray opening = "type=\"application/json\">";
    const QByteArray rest = page.mid(page.indexOf(opening) + opening.size());
    return QJsonDocument::fromJson(rest.left(rest.indexOf("</script>"))).object();
}

QStringList captionsIn(const QByteArray& page) {
    const QJsonObject recording = recordingIn(page);
    QStringList captions;
    for (const QJsonValue frame : recording["frames"].toArray())
        captions << recording["parts"][frame[1].toInt()].toString();
    return captions;
}

} // namespace

class WebPageTest : public QObject {
    Q_OBJECT

    CliResult run(const QString& arguments) const {
        return CliProcess(*m_folder, arguments + " --backend cpu", {"QT_QPA_PLATFORM=xcb", "DISPLAY="}).finish();
    }

    QByteArray page() const { return contentsOf(m_folder->filePath("page.html")); }

    std::unique_ptr<ScratchFolder> m_folder;

private Q_SLOTS:
    void init() { m_folder = std::make_unique<ScratchFolder>(); }

    void everyLessonFits_data() {
        QTest::addColumn<QString>("path");
        for (const QString& path : lessonPaths()) QTest::newRow(qPrintable(QFileInfo(path).baseName())) << path;
    }
    void everyLessonFits() {
        QFETCH(QString, path);
        const CliResult result = run("replay " + path + " --page page.html");
        QVERIFY2(result.status == 0, qPrintable(result.errors));
        QCOMPARE_LT(page().size(), 5'000'000);
        QVERIFY(!captionsIn(page()).isEmpty());
    }

    void aLineEndsWhereTheViewDoes() {
        const VectorPicture picture =
            recordPainting({100, 100}, 96, [](QPainter& painter) { painter.drawLine(QLineF(50, 50, 950, 500)); });
        QCOMPARE(std::get<QPainterPath>(picture.marks.at(0).shape).currentPosition(), QPointF(104, 77));
    }

    void theWindowWritesWhatTheCommandLineDoes() {
        WindowDriver driver(BackendChoice::Cpu, m_folder->add("s.lloyd", markupLesson));
        QVERIFY(driver.finish());
        driver.choose("Share as Web Page");
        LLOYD_VERIFY_CONTAINS(driver.find<QMessageBox>("page contents")->text(), "pictures of the 90 points");
        driver.click("Save the page");
        driver.answerFileDialog(m_folder->filePath("window.html"));
        QVERIFY(driver.settle());
        QCOMPARE(driver.moment().index, driver.document.playback().lastIndex());

        LLOYD_VERIFY_CONTAINS(run("replay s.lloyd --page page.html").errors,
                              "The page holds pictures of the 90 points");
        QVERIFY(contentsOf(m_folder->filePath("window.html")) == page());
        QStringList captions;
        for (int index = 0; index < std::ssize(driver.run().frames); ++index)
            captions << captionOf({driver.moment().run, index, index});
        QCOMPARE(captionsIn(page()), captions);
    }

    void aCancelledRecordingLeavesNothing() {
        WindowDriver driver(BackendChoice::Cpu);
        QVERIFY(driver.finish());
        const QImage before = driver.picture("Points");
        driver.choose("Share as Web Page");
        driver.click("Save the page");
        driver.answerFileDialog(m_folder->filePath("page.html"));
        QVERIFY(waitFor([&] { return driver.moment().index == 0; }));
        QTest::keyClick(driver.find("Progress of the recording")->window(), Qt::Key_Escape);
        QVERIFY(driver.settle());
        QVERIFY(snapshotOf(*m_folder).isEmpty());
        QTRY_COMPARE(driver.picture("Points"), before);
    }

    void aBrowserPlaysStepsAndScrubs_data() {
        QTest::addColumn<QString>("size");
        QTest::addColumn<bool>("upright");
        QTest::newRow("laptop") << "1280,720" << false;
        QTest::newRow("phone") << "390,844" << true;
    }
    void aBrowserPlaysStepsAndScrubs() {
        QFETCH(QString, size);
        QFETCH(bool, upright);
        const QString browser = QStandardPaths::findExecutable("chromium");
        if (browser.isEmpty()) QSKIP("Chromium is not installed.");
        m_folder->add("s.lloyd", markupLesson);
        QCOMPARE(run("replay s.lloyd --page page.html").status, 0);
        QVERIFY(!QString(page()).contains(QRegularExpression("//\\w+\\.|(src|href)=[\"](?!data:)|url\\(")));
        QProcess process;
        process.start(browser, {"--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
                                "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
                                "--user-data-dir=" + m_folder->filePath("profile"), "--window-size=" + size,
                                "--virtual-time-budget=60000", "--dump-dom",
                                QUrl::fromLocalFile(m_folder->add("worked.html", page() + student)).toString()});
        QVERIFY(process.waitForFinished(300'000));
        const QString title = QRegularExpression("<title>(.*)</title>").match(process.readAll()).captured(1);
        const QJsonObject seen = QJsonDocument::fromJson(QByteArray::fromBase64(title.toLatin1())).object();

        const QStringList captions = captionsIn(page());
        for (const auto& [name, caption] : {std::pair{"first", captions[0]},
                                            {"second", captions[1]},
                                            {"third", captions[2]},
                                            {"last", captions.last()}}) {
            QCOMPARE(seen[name]["caption"].toString(), caption);
            QCOMPARE_GT(seen[name]["colors"].toInt(), 100);
        }
        QVERIFY(seen["second"]["sum"] != seen["first"]["sum"]);
        QCOMPARE(seen["firstAgain"]["caption"], seen["first"]["caption"]);
        QCOMPARE(seen["texts"], QJsonArray({"</title><b>@try@", "<img src=x>", "</script><!--"}));
        QCOMPARE(seen["noticeShows"], false);
        QCOMPARE(seen["upright"], upright);
        QCOMPARE(seen["overflows"], false);
    }

    void aTablesPageHoldsOnlyWhatItSays() {
        QByteArray table = "person,</script>,mass,plan\n";
        for (int row = 0; row < 40; ++row)
            table += QString("Secret %1,%2.5,%3.5,%4\n")
                         .arg(row)
                         .arg(row)
                         .arg(row * 7 % 13)
                         .arg(row % 2 ? "Gold" : "Tin")
                         .toUtf8();
        m_folder->add("private.csv", table);
        QCOMPARE(run("cluster private.csv -k 2 --columns 2,3 --restarts 1 --save s.lloyd").status, 0);
        QJsonObject scene = QJsonDocument::fromJson(contentsOf(m_folder->filePath("s.lloyd"))).object();
        for (const QString column : {"plan", "person"}) {
            scene["view"] =
                QJsonObject{{"table", QJsonObject{{"axes", QJsonArray()}, {"grouping", column}, {"colored", true}}}};
            m_folder->add("s.lloyd", QJsonDocument(scene).toJson());
            const QString said = run("replay s.lloyd --page page.html").errors;
            LLOYD_VERIFY_CONTAINS(said, "40 rows, on the axes “</script>” and “mass”");
            LLOYD_VERIFY_CONTAINS(said, column == "plan" ? "value of “plan”" : "“person” would name rows");
            QCOMPARE(page().contains("Gold"), column == "plan");
            for (const QString& secret : {QString("Secret"), QString("private"), m_folder->path()})
                QVERIFY(!page().contains(secret.toUtf8()));
        }

        // The points are not stored in the order of their rows, which here is from left to right.
        const QJsonArray parts = recordingIn(page())["parts"].toArray();
        qsizetype discs = 0;
        while (discs < parts.size() && parts[discs][0] != "discs") ++discs;
        const QJsonArray places = parts[parts[discs][2].toInt()].toArray();
        QCOMPARE_GE(places.size(), 3 * 40);
        std::vector<double> lefts(40);
        for (qsizetype i = 0; i < 40; ++i) lefts[i] = places[3 * i].toDouble();
        QVERIFY(!std::ranges::is_sorted(lefts));
    }

    void anInputIsNeverOverwritten() {
        m_folder->add("page.html", markupLesson);
        QCOMPARE_NE(run("replay page.html --page page.html").status, 0);
        QCOMPARE(page(), markupLesson);
    }

    void aLongRunKeepsItsEndsAndSaysWhatIsLeftOut() {
        constexpr int frames = 5000;
        WebPage recorded({}, {}, frames);
        Pacer pacer;
        for (const int index : framesByPriority(frames, 300)) {
            const VectorPicture picture{{10, 10}, {{Mark::Text{QString::number(index).repeated(20'000), {}, 0, {}}}}};
            for (const WebPage::Layout layout : {WebPage::Wide, WebPage::Narrow})
                recorded.add({index, {}, QString::number(index)}, layout, picture, pacer);
        }
        QVERIFY(recorded.full());
        QCOMPARE_LT(recorded.html().size(), 5'000'000);
        const QStringList kept = captionsIn(recorded.html());
        QCOMPARE_GT(kept.size(), 50);
        QCOMPARE(kept.first() + ' ' + kept.last(), "0 4999");
        QVERIFY(recorded.html().contains(QString("shows %1 of the run's 5,000 steps").arg(kept.size()).toUtf8()));
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::WebPageTest)
#include "web_page_test.moc"
