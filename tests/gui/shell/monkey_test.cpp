#include "app/playback/side_by_side.h"
#include "app/subjects/samples.h"
#include "compute/open_backend.h"
#include "gui/pages/page_tabs.h"
#include "gui/paint/theme.h"
#include "gui/panels/cluster_table.h"
#include "gui/shell/presenter.h"
#include "tests/gui/shell/monkey.h"
#include "tests/support/backends.h"
#include "tests/support/suites.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QBackingStore>
#include <QClipboard>
#include <QMessageBox>
#include <QPixmapCache>
#include <QTableView>

#include <malloc.h>
#if defined(__SANITIZE_ADDRESS__) && __has_include(<sanitizer/allocator_interface.h>)
#define LLOYD_SANITIZED_HEAP
#include <sanitizer/allocator_interface.h>
#include <sanitizer/common_interface_defs.h>
#endif

namespace lloyd::test {
namespace {

// Qt's caches of glyphs, gradients and file types fill for a while, with each size of type that a view asks for.
constexpr qint64 hostAllowance = 4'000'000, deviceAllowance = 100'000;

int setting(const char* variable, int otherwise) {
    return qEnvironmentVariableIsSet(variable) ? qEnvironmentVariableIntValue(variable) : otherwise;
}

qint64 heapBytes() {
#ifdef LLOYD_SANITIZED_HEAP
    return static_cast<qint64>(__sanitizer_get_current_allocated_bytes());
#else
    return static_cast<qint64>(mallinfo2().uordblks + mallinfo2().hblkhd);
#endif
}

void sayWhoHoldsTheHeap() {
#ifdef LLOYD_SANITIZED_HEAP
    __sanitizer_print_memory_profile(100, 40);
#endif
}

/// What a window holds once it is back where it began.
struct Holdings {
    qint64 hostBytes = 0, deviceBytes = 0;
    int deviceObjects = 0;
    qsizetype dialogs = 0;
    double inertia = 0;
};

qint64 deviceBytesOf(Engine& engine) {
    qint64 bytes = 0;
    Lane lane(engine.worker(), Priority::Survey, [](const std::exception_ptr&) {});
    lane.start([&bytes, backends = engine.backends()](Job& job) {
        Backend& backend = *backends->get(BackendChoice::Auto);
        backend.takePeakMemory(); // So that the next peak is what it holds now.
        job.reply([&bytes, now = backend.takePeakMemory()] { bytes = static_cast<qint64>(now); });
    });
    return waitFor([&] { return !lane.busy(); }) ? bytes : -1;
}

void show(WindowDriver& driver, const DataRecipe& recipe) {
    driver.document.openSetup({recipe, {}, {}, Setup::atEnd, false, FinishSettings()});
    if (const auto* question = driver.window.findChild<QMessageBox*>("unsaved points"))
        question->button(QMessageBox::Discard)->click();
    QVERIFY(driver.finish());
    // A view keeps its last picture until it is shown again.
    auto* views = driver.window.findChild<PageTabs*>();
    for (int tab = views->count() - 1; tab >= 0; --tab) {
        if (!views->isTabVisible(tab) || views->pages()[tab]->info().id == "streams") continue;
        views->setCurrentIndex(tab);
        driver.document.cancel();
        QVERIFY(driver.settle());
    }
}

Holdings holdingsAtRest(WindowDriver& driver, Monkey& monkey, const FakeGpu& gpu, const QByteArray& panels) {
    monkey.leaveOff();
    if (driver.window.presenter().presenting()) driver.choose("Present");
    driver.window.findChild<PageTabs*>()->timeline().unpin();
    driver.document.runWith({});
    // The Source box keeps the last image, to go back to it.
    QImage tiny(2, 2, QImage::Format_RGB32);
    tiny.fill(Qt::red);
    show(driver, PastedImage{.image = tiny});
    // Only now, since presenting and what was on show may have needed more room.
    driver.window.resize(1280, 760);
    driver.window.restoreState(panels);
    show(driver, defaultBlobs(2));
    driver.document.compare(); // It waits for any cv::kmeans that was left to run on.
    if (!driver.settle()) return {};
    QGuiApplication::clipboard()->clear();
    QPixmapCache::clear();
    // A menu or a list that has once popped up keeps its pixels.
    for (const QWidget* widget : QApplication::topLevelWidgets())
        if (widget->isHidden() && widget->backingStore()) widget->backingStore()->resize({1, 1});
    const qint64 deviceBytes = deviceBytesOf(driver.document.engine());
    return {heapBytes(), deviceBytes, gpu.objects(), driver.window.findChildren<QDialog*>().size(),
            driver.run().summary.value_or(RunSummary()).objective};
}

} // namespace

/// LLOYD_MONKEY_ACTIONS and LLOYD_MONKEY_SEED choose the run, and LLOYD_MONKEY_LOG=1 prints each action and who holds
/// the heap.
class MonkeyTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void initTestCase_data() {
        qputenv("CUDA_MODULE_LOADING", "EAGER"); // Or the driver's heap would grow at each kernel's first launch.
        addBackendRows();
    }
    void init() { requireCurrentBackend(); }
    void cleanup() { applyAppearance(Appearance::System); }

    void copyingWithNoCellChosenCopiesNothing() {
        WindowDriver driver(currentBackend());
        driver.document.open(sampleTable());
        QVERIFY(driver.finish());
        driver.choose("Profiles");
        QVERIFY(driver.settle());
        driver.choose("Columns and Format");
        QVERIFY(driver.awaitPreview());
        const QList views = driver.window.findChildren<QTableView*>();
        QCOMPARE_GE(views.size(), 4);
        for (const QTableView* view : views) QVERIFY(!view->model()->data({}).isValid()); // What Ctrl+C asks for.
    }

    void paintingAgainKeepsNothing() {
        WindowDriver driver(currentBackend());
        QVERIFY(driver.finish());
        QWidget* swatches = driver.window.findChild<ClusterTable*>()->viewport();
        QVERIFY(swatches->isVisible());
        QPixmapCache::clear();
        const qint64 before = heapBytes();
        for (int time = 0; time < 200; ++time) swatches->repaint();
        QPixmapCache::clear();
        QCOMPARE_LE(heapBytes(), before + 50'000);
    }

    void theRoomForALargePlotGoesWithItsData() {
        WindowDriver driver(currentBackend());
        const auto heapAfter = [&](std::size_t points) {
            driver.document.open(BlobRecipe{.points = points});
            return driver.finish() && deviceBytesOf(driver.document.engine()) >= 0 ? heapBytes() : -1;
        };
        const qint64 before = heapAfter(600);
        QCOMPARE_GT(heapAfter(130'000), before); // Too many for markers.
        QCOMPARE_LE(heapAfter(600), before + hostAllowance);
    }

    void randomActionsBreakNothingAndKeepNothing() {
        constexpr int rounds = 5;
        const int actions = setting("LLOYD_MONKEY_ACTIONS", 300), seed = setting("LLOYD_MONKEY_SEED", 1);
        const bool logging = setting("LLOYD_MONKEY_LOG", 0) == 1;
        const FakeGpu gpu;
        WindowDriver driver(BackendChoice::Auto, {},
                            currentBackend() == BackendChoice::Cuda ? openBackend : gpu.opener());
        const QByteArray panels = driver.window.saveState();
        Monkey monkey(driver, gpu, seed);
        // Ours are sentences. Anything else has escaped from a library.
        connect(&driver.document, &Document::failed, [](const QString& message) {
            QVERIFY2(message.endsWith('.') && !message.contains("std::"), qPrintable(message));
        });
        std::vector<std::weak_ptr<const Subject>> shown;
        const QObject watcher;
        connect(&driver.document.playback(), &Playback::runReplaced, &watcher,
                [&] { shown.emplace_back(driver.run().subject); });

        std::optional<Holdings> first;
        for (int round = 1, done = 0; round <= rounds; ++round) {
            for (; done < actions * round / rounds && !QTest::currentTestFailed(); ++done)
                if (const QString action = monkey.act(); logging)
                    std::fprintf(stderr, "%d: %s\n", done, qPrintable(action));
            const Holdings now = holdingsAtRest(driver, monkey, gpu, panels);
            qInfo("Seed %d, %d actions: %.2f MB on the host, %.2f MB on the device", seed, done,
                  static_cast<double>(now.hostBytes) / 1e6, static_cast<double>(now.deviceBytes) / 1e6);
            if (!first) first = now;
            QVERIFY(now.inertia > 0 && now.inertia == first->inertia);
            std::erase_if(shown, [&](const auto& subject) {
                return subject.expired() || subject.lock() == driver.run().subject;
            });
            QVERIFY2(shown.empty(), "Earlier data is still held.");
            QCOMPARE(now.dialogs, 0);
            QCOMPARE_LE(now.deviceObjects, first->deviceObjects);
            QCOMPARE_LE(now.deviceBytes, first->deviceBytes + deviceAllowance);
            if (logging || now.hostBytes > first->hostBytes + hostAllowance) sayWhoHoldsTheHeap();
            QCOMPARE_LE(now.hostBytes, first->hostBytes + hostAllowance);
        }
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::MonkeyTest)
#include "monkey_test.moc"
