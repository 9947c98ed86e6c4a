#include "tests/bench/frame_rates.h"

#include "compute/methods/kmeans/steps.h"
#include "compute/methods/registry.h"
#include "gui/views/scatter_view.h"

#include <QElapsedTimer>
#include <QTest>

#include <cmath>
#include <cstdio>

namespace lloyd::test {
namespace {

constexpr QSize viewSize(1600, 900);

/// Counts a view's paints, and those among them that show a new picture of the points.
class PaintCounter : public QObject {
public:
    explicit PaintCounter(ScatterView& view) : m_view(&view) { view.installEventFilter(this); }

    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() != QEvent::Paint) return false;
        ++paints;
        if (std::exchange(m_shown, m_view->pictureKey()) != m_view->pictureKey()) ++fresh;
        return false;
    }

    int paints = 0, fresh = 0;

private:
    ScatterView* m_view;
    qint64 m_shown = m_view->pictureKey();
};

/// As often as a fast mouse reports.
constexpr int mouseInterval = 8;

/// Calls `act` with a rising count, every `interval` ms, and prints the rate of the paints that `count`.
bool measure(const char* name, ScatterView& view, int target, int PaintCounter::* count,
             const std::function<void(int)>& act, int interval = mouseInterval) {
    constexpr int milliseconds = 3000;
    const PaintCounter counter(view);
    QTimer input;
    input.setTimerType(Qt::PreciseTimer);
    QObject::connect(&input, &QTimer::timeout, [&act, tick = 0]() mutable { act(tick++); });
    const double processBefore = cpuMilliseconds(CLOCK_PROCESS_CPUTIME_ID);
    const double threadBefore = cpuMilliseconds(CLOCK_THREAD_CPUTIME_ID);
    QElapsedTimer clock;
    clock.start();
    input.start(interval);
    require(waitFor([&] { return clock.hasExpired(milliseconds); }));

    const int frames = std::max(counter.*count, 1);
    const double rate = counter.*count * 1000.0 / static_cast<double>(clock.elapsed());
    std::printf("%-30s %10.1f %11.1f ms %11.1f ms   %s\n", name, rate,
                (cpuMilliseconds(CLOCK_PROCESS_CPUTIME_ID) - processBefore) / frames,
                (cpuMilliseconds(CLOCK_THREAD_CPUTIME_ID) - threadBefore) / frames, rate >= target ? "ok" : "UNDER");
    return rate >= target;
}

/// Holds the left button down at `start`, and moves the pointer to and fro from there.
bool measureDrag(const char* name, WindowDriver& driver, ScatterView& view, int target, QPoint start) {
    QWindow* window = driver.window.windowHandle();
    const QPoint origin = view.mapTo(&driver.window, start);
    QTest::mousePress(window, Qt::LeftButton, {}, origin);
    const bool met = measure(name, view, target, &PaintCounter::fresh, [&](int tick) {
        QTest::mouseMove(window, origin + (80 * QPointF(std::sin(tick * 0.05), 1 - std::cos(tick * 0.05))).toPoint());
    });
    QTest::mouseRelease(window, Qt::LeftButton, {}, origin);
    require(driver.finish());
    return met;
}

bool measurePlayback(WindowDriver& driver, ScatterView& view, int target) {
    Playback& playback = driver.document.playback();
    std::vector<int> assignments;
    for (int index = 0; index <= playback.lastIndex(); ++index)
        if (driver.run().frames[index].step == &steps::assign) assignments.push_back(index);
    require(assignments.size() > 2);
    const bool glides = measure("playback, a glide", view, target, &PaintCounter::paints, [&](int tick) {
        playback.hold({driver.moment().run, assignments[0] + 1, assignments[0], tick % 50 / 50.0});
    });
    // From the second assignment on, every half-step changes the points' picture.
    const int first = assignments[1], count = assignments.back() - first + 1;
    playback.seek(first);
    const auto stepOnceShown = [&, shown = qint64{0}, next = 0](int) mutable {
        if (std::exchange(shown, view.pictureKey()) != view.pictureKey()) playback.seek(first + ++next % count);
    };
    const bool steps = measure("playback, half-steps", view, target, &PaintCounter::fresh, stepOnceShown, 1);
    return glides && steps;
}

/// Runs a method, and then moves one of its parameters to and fro about `middle`, as a drag in its chart does.
bool measureTuning(const char* name, WindowDriver& driver, ScatterView& view, int target, const char* methodId,
                   const char* key, double middle) {
    const auto method = std::ranges::find(methods(), methodId, &Method::id);
    require(method != methods().end());
    RunSettings settings = driver.document.settingsWith(**method);
    settings.set("min_samples", 10);
    settings.set("min_cluster_size",
                 std::max(5.0, std::round(static_cast<double>(driver.run().subject->info.rows) / 1000)));
    settings.set(key, middle);
    driver.document.runWith(settings);
    require(driver.finish() && &driver.run().settings.method() == *method);
    driver.window.resize(driver.window.size() + viewSize - view.size()); // The chart has taken some of the height.
    require(driver.settle());

    const bool whole = (*method)->parameter(key)->type == Parameter::Type::Whole;
    const bool met = measure(name, view, target, &PaintCounter::fresh, [&](int tick) {
        const double value = middle * (1 + 0.5 * std::sin(tick * 0.05));
        driver.document.tune(key, whole ? std::round(value) : value);
    });
    require(driver.finish());
    return met;
}

/// Shows so many points in a view of the usual size, and prints the heading of the table.
ScatterView& begin(WindowDriver& driver, const QString& points, int target) {
    ScatterView& view = *driver.find<ScatterView>("Points");
    driver.window.resize(driver.window.size() + viewSize - view.size());
    driver.type("Number of points", points);
    require(driver.finish());
    std::printf("%s points on %s; view %d x %d at %gx; target %d frames a second\n\n", qPrintable(points),
                qPrintable(driver.run().subject->deviceName), view.width(), view.height(), view.devicePixelRatioF(),
                target);
    std::printf("%-30s %10s %14s %14s\n", "", "frames/s", "CPU a frame", "of it on GUI");
    return view;
}

} // namespace

void require(bool done) {
    if (!done) throw Error("The window did not get as far as it should have.");
}

double cpuMilliseconds(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

bool measureFrameRates(WindowDriver& driver, QString points) {
    require(driver.settle());
    const bool onGpu = driver.run().subject->onGpu;
    const int target = onGpu ? 60 : 30;
    if (points.isEmpty()) points = onGpu ? "50000000" : "1000000";
    ScatterView& view = begin(driver, points, target);

    bool met = measurePlayback(driver, view, target);
    require(driver.finish());
    const QPointF centroid = view.viewport().projection.map(view.centerPlaces().front());
    met &= measureDrag("dragging a centroid", driver, view, target, centroid.toPoint() + view.viewportRect().topLeft());
    require(!driver.run().edits.empty());
    driver.type("Dimensions", "3");
    require(driver.finish());
    return measureDrag("orbiting", driver, view, target, {150, 60}) && met;
}

bool measureTuningRates(WindowDriver& driver, QString points) {
    constexpr int target = 30;
    require(driver.settle());
    if (points.isEmpty()) points = driver.run().subject->onGpu ? "1000000" : "100000";
    ScatterView& view = begin(driver, points, target);

    // A circle of this radius holds 10 points where the default blobs have a tenth of their greatest density.
    const double radius = std::sqrt(6000 / points.toDouble());
    bool met = measureTuning("dragging eps", driver, view, target, "dbscan", "eps", radius);
    met &= measureTuning("dragging a level", driver, view, target, "hdbscan", "cut_distance", radius);
    return measureTuning("dragging a cut", driver, view, target, "agglomerative", "k", 60) && met;
}

} // namespace lloyd::test
