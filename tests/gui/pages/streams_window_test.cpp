#include "app/streams/outcome_json.h"
#include "compute/open_backend.h"
#include "gui/pages/streams/streams_page.h"
#include "gui/pages/streams/timeline_view.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/window_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QAction>
#include <QComboBox>
#include <QDir>

#include <set>

namespace lloyd::test {
namespace {

/// A window on the Streams tab. For the CPU's row, it is that of a machine without a GPU.
class StreamsDriver : public WindowDriver {
public:
    StreamsDriver() : WindowDriver(currentBackend(), {}, opener()) {}

    [[nodiscard]] bool showStreams() {
        choose("Streams");
        return settle() && page().outcome();
    }

    StreamsPage& page() const { return *window.findChild<StreamsPage*>(); }
    StreamsOutcome outcome() const { return page().outcome().value_or(StreamsOutcome()); }

private:
    static BackendOpener opener() {
        if (currentBackend() == BackendChoice::Cuda) return openBackend;
        return [](BackendChoice) { return OpenedBackend{openBackend(BackendChoice::Cpu).backend, "There is no GPU."}; };
    }
};

} // namespace

class StreamsWindowTest : public QObject {
    Q_OBJECT

    static bool live() { return currentBackend() == BackendChoice::Cuda; }

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }

    void eachChoiceShowsItsTimeline_data() {
        QTest::addColumn<QString>("box");
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("explanation");
        QTest::addColumn<int>("lanes");
        QTest::newRow("kmeans") << "Job" << "k-means" << "copy engine" << 4;
        QTest::newRow("product") << "Job" << "Matrix product" << "copy engine" << 4;
        QTest::newRow("one-stream") << "Streams" << "1" << "A single stream" << 1;
        QTest::newRow("eight-streams") << "Streams" << "8" << "copy engine" << 8;
        QTest::newRow("pageable") << "Memory" << "Pageable" << "pageable memory" << 4;
        QTest::newRow("stage") << "Issue" << "Stage" << "stage by stage" << 4;
        QTest::newRow("default-stream") << "Default stream" << "Called" << "barrier" << 5;
    }
    void eachChoiceShowsItsTimeline() {
        QFETCH(QString, box);
        QFETCH(QString, entry);
        QFETCH(QString, explanation);
        QFETCH(int, lanes);
        StreamsDriver driver;
        QVERIFY(driver.settle());
        QVERIFY(!driver.page().outcome()); // Nothing is done for a hidden tab.
        QVERIFY(driver.showStreams());
        driver.select(box, entry);
        QVERIFY(driver.settle());
        driver.saveScreenshot(QString("streams-") + QTest::currentDataTag());
        QVERIFY(driver.find<QComboBox>(box)->currentText().startsWith(entry));
        std::set<int> used;
        for (const Span& span : driver.outcome().spans) used.insert(span.lane);
        QCOMPARE(std::ssize(used), lanes);
        LLOYD_VERIFY_CONTAINS(driver.text("streams explanation"), explanation);
        LLOYD_VERIFY_CONTAINS(driver.text("streams check"), "✓ Checked");
        LLOYD_VERIFY_CONTAINS(driver.text("streams source"), live() ? "Measured on NVIDIA" : "Recorded on NVIDIA H100");
        QCOMPARE(driver.find("Recordings")->isVisible(), !live());
        QCOMPARE(driver.find("Measure Streams")->isVisible(), live());
    }

    void onlyAGpuOffersEverySetup() {
        StreamsDriver driver;
        QVERIFY(driver.showStreams());
        QCOMPARE(driver.find<QComboBox>("Chunks")->count(), live() ? 64 : 2);
        driver.select("Memory", "Pageable");
        driver.select("Chunks", "16");
        QVERIFY(driver.settle());
        QCOMPARE(driver.outcome().setup.chunks, 16);
        QCOMPARE(driver.outcome().setup.pinned, !live());
        QCOMPARE(driver.find<QComboBox>("Memory")->currentText(), live() ? "Pageable" : "Pinned");
        if (live()) return;

        std::set<double> totals;
        auto* recordings = driver.find<QComboBox>("Recordings");
        for (const char* job : {"k-means", "Distance", "Matrix"}) {
            driver.select("Job", job);
            for (int index = 0; index < recordings->count(); ++index) {
                driver.select("Recordings", recordings->itemText(index));
                QVERIFY(driver.outcome().matchesCpu);
                totals.insert(driver.outcome().milliseconds());
            }
        }
        QCOMPARE(std::ssize(totals), QDir(":/traces").entryList().size());
    }

    void aBarIsReadByMouseAndKeys() {
        StreamsDriver driver;
        QVERIFY(driver.showStreams());
        auto* timeline = driver.find<TimelineView>("Timeline");
        timeline->setFocus();
        driver.press(Qt::Key_Right);
        LLOYD_VERIFY_CONTAINS(timeline->accessibleDescription(), "Stream 1, upload of chunk 0: ");
        LLOYD_VERIFY_CONTAINS(timeline->accessibleDescription(), "8.39 MB at ");
        // The last bar from the top. Where the bars lie depends on what else the GPU was doing.
        QPoint place;
        for (int y = 0; y < timeline->height(); y += 8)
            for (int x = 0; x < timeline->width(); x += 2)
                if (timeline->indexAt(QPoint(x, y)) > 0) place = {x, y};
        QVERIFY(!place.isNull());
        QTest::mouseMove(driver.window.windowHandle(), timeline->mapTo(&driver.window, place));
        const Span span = driver.outcome().spans[timeline->indexAt(place)];
        LLOYD_VERIFY_CONTAINS(timeline->accessibleDescription(), QString("of chunk %1: ").arg(span.chunk));
    }

    void theTraceIsThatOnShow() {
        const ScratchFolder folder;
        StreamsDriver driver;
        QVERIFY(driver.settle());
        QVERIFY(!driver.find<QAction>("Streams Trace")->isEnabled());
        QVERIFY(driver.showStreams());
        driver.select("Streams", "2");
        QVERIFY(driver.settle());
        driver.choose("Streams Trace");
        driver.answerFileDialog(folder.filePath("trace.json"));
        QVERIFY(driver.settle());
        const StreamsOutcome written = readOutcome(folder.filePath("trace.json"));
        QCOMPARE(written.setup.issuing.streams, 2);
        QCOMPARE(written.device, driver.outcome().device);
        QVERIFY(std::abs(written.milliseconds() - driver.outcome().milliseconds()) < 1e-5);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::StreamsWindowTest)
#include "streams_window_test.moc"
