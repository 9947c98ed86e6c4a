// Drives the real window, and reports the longest time for which its thread could not answer an event.

#include "app/tables/table_words.h"
#include "gui/paint/theme.h"
#include "gui/shell/application.h"
#include "tests/bench/bench_main.h"
#include "tests/bench/frame_rates.h"
#include "tests/bench/previews.h"
#include "tests/bench/start_up.h"

#include <QCommandLineParser>
#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>
#include <QTest>

#include <cstdio>

namespace lloyd::test {
namespace {

constexpr double targetMilliseconds = 50;

void idleFor(int milliseconds) {
    const QDeadlineTimer deadline(milliseconds);
    require(waitFor([&] { return deadline.hasExpired(); }));
}

double threadMilliseconds() {
    return cpuMilliseconds(CLOCK_THREAD_CPUTIME_ID);
}

/// Runs `scenario` beside a timer that is due every millisecond, and prints the longest gap between two of its beats.
/// Returns whether that met the target.
bool measure(const char* name, const std::function<void()>& scenario) {
    double longest = 0, busyInLongest = 0, busyBefore = threadMilliseconds();
    QElapsedTimer gap, whole;
    const auto beat = [&] {
        const double busy = threadMilliseconds() - std::exchange(busyBefore, threadMilliseconds());
        if (const double waited = static_cast<double>(gap.nsecsElapsed()) / 1e6; waited > longest) {
            longest = waited;
            busyInLongest = std::max(busy, 0.0);
        }
        gap.start();
    };
    QTimer heartbeat;
    heartbeat.setTimerType(Qt::PreciseTimer);
    QObject::connect(&heartbeat, &QTimer::timeout, beat);
    heartbeat.start(1);
    gap.start();
    whole.start();
    scenario();
    beat();
    const bool met = longest <= targetMilliseconds;
    std::printf("%-26s %9.1f ms %9.1f ms %7.1f s   %s\n", name, longest, busyInLongest,
                static_cast<double>(whole.elapsed()) / 1e3, met ? "ok" : "OVER");
    return met;
}

bool benchmark(WindowDriver& driver, const QString& points) {
    const auto calm = [&] { return !driver.document.activity() && driver.document.engine().worker().idle(); };
    const auto cancelSoon = [&] {
        idleFor(20);
        require(driver.document.activity().has_value());
        driver.choose("Cancel");
        idleFor(500); // The worker frees what the job had made.
    };
    driver.type("Dimensions", "3");
    require(driver.settle());
    std::printf("%s points in 3-D on %s; window %d x %d at %gx; target %g ms\n\n", qPrintable(points),
                qPrintable(driver.run().subject->deviceName), driver.window.width(), driver.window.height(),
                driver.window.devicePixelRatioF(), targetMilliseconds);
    std::printf("%-26s %12s %12s %9s\n", "", "longest hold", "of it on CPU", "watched");

    bool met = measure("load and run, k=6", [&] {
        driver.type("Number of points", points);
        require(waitFor(calm) && driver.run().subject->info.rows == points.toULongLong());
    });
    met &= measure("run and play, k=64", [&] {
        driver.type("k", "64");
        idleFor(3000);
    });
    met &= measure("orbit", [&] {
        for (int i = 0; i < 100; ++i) {
            driver.drag("Points", {100, 100}, {103, 100});
            idleFor(16);
        }
    });
    met &= measure("cancel a run", [&] {
        driver.type("Starts", "1000");
        cancelSoon();
    });
    met &= measure("cancel a load", [&] {
        driver.type("Starts", "1000"); // Keeps work under way, however fast the load is.
        driver.type("Data seed", "1");
        cancelSoon();
    });
    met &= measure("replace the data", [&] {
        driver.type("Starts", "1");
        driver.type("Number of points", "600");
        require(waitFor(calm));
        idleFor(500);
    });
    return met;
}

bool benchmarkRows(WindowDriver& driver) {
    require(driver.acceptPreview());
    const Table& file = *driver.run().subject->tableFile();
    std::printf("%zu rows of %zu columns; target %g ms\n\n", file.rowMap.inputRows(), file.columns.size(),
                targetMilliseconds);
    std::printf("%-26s %12s %12s %9s\n", "", "longest hold", "of it on CPU", "took");
    auto* table = driver.find<QTableView>("Table of rows");
    const auto finished = [&] { require(waitFor([&] { return driver.document.engine().worker().idle(); })); };
    bool met = true;
    const auto step = [&](const char* name, const std::function<void()>& act) {
        met &= measure(name, [&] {
            act();
            finished();
            idleFor(20); // The views paint, and order their pictures.
            finished();
        });
    };
    const auto scroll = [&] {
        for (int page = 0; page < 100; ++page) {
            QTest::keyClick(table, page == 50 ? Qt::Key_End : page < 50 ? Qt::Key_PageDown : Qt::Key_PageUp);
            finished();
        }
    };
    const auto search = [&](const QString& query) {
        driver.find<QLineEdit>("Search the rows")->setText(query);
        QTest::keyClick(driver.find("Search the rows"), Qt::Key_Return);
    };
    idleFor(300);
    finished();
    step("scroll 100 pages", scroll);
    step("sort by the last column",
         [&] { Q_EMIT table->horizontalHeader()->sectionClicked(table->model()->columnCount() - 1); });
    step("scroll 100 sorted pages", scroll);
    step("search for text, select", [&] { search("177"); });
    step("compare, select", [&] { search(columnTitle(file.columns, file.columns.size() / 2) + " > 0"); });
    step("invert", [&] { driver.choose("Invert Selection"); });
    step("box", [&] {
        driver.choose("Box");
        driver.drag("Points", {100, 50}, {500, 300});
    });
    step("most typical", [&] { driver.choose("Most Typical Rows"); });
    return met;
}

void screenshot(WindowDriver& driver, const QString& path) {
    require(driver.finish());
    if (!driver.text("message").isEmpty()) std::fprintf(stderr, "%s\n", qPrintable(driver.text("message")));
    driver.choose("Compare");
    require(driver.settle());
    idleFor(100); // Layouts follow their contents an event later.
    require(driver.settle());
    if (!driver.window.grab().save(path)) throw Error("Cannot write " + path.toStdString() + ".");
}

bool runBench() {
    setUpApplication();
    QCommandLineParser parser;
    parser.setApplicationDescription("Measures how long the window's thread is held while the worker is busy.");
    parser.addHelpOption();
    parser.addOptions({
        {"cpu", "Use the CPU backend even if there is a GPU."},
        {"frames", "Measure frames a second instead, in playback, dragging a centroid and orbiting."},
        {"tuning", "Measure frames a second instead, in dragging an epsilon, a level and a cut."},
        {"slider", "Measure instead how soon a move of the k slider shows a large photo in that many colours."},
        {"rows", "Measure the table of rows instead: scrolling, sorting, searching and selecting in the table INPUT."},
        {"start", "Measure the time to the first frame instead, and the CPU time at rest."},
        {"points", "The number of points (10000000; for frames and tuning, that of the target; for a screenshot, 600).",
         "N"},
        {"screenshot", "Measure nothing: run on INPUT or on blobs, compare, and save a picture of the window.", "FILE"},
        {"k", "The number of clusters in a screenshot.", "K"},
        {"size", "The window's size (1440x860).", "WxH", "1440x860"},
        {"dark", "Use the dark appearance."},
    });
    parser.addPositionalArgument(
        "INPUT", "A table for --rows, or an image for the slider or a screenshot. :/samples/coffee.png is built in.",
        "[INPUT]");
    parser.process(QCoreApplication::arguments());

    applyAppearance(parser.isSet("dark") ? Appearance::Dark : Appearance::Light);
    WindowDriver driver(parser.isSet("cpu") ? BackendChoice::Cpu : BackendChoice::Auto,
                        parser.positionalArguments().value(0));
    const QStringList size = parser.value("size").split('x');
    driver.window.resize(size.value(0).toInt(), size.value(1).toInt());
    if (parser.isSet("start")) return measureStartAndRest(driver);
    if (parser.isSet("rows")) return benchmarkRows(driver);
    if (parser.isSet("slider")) return measurePreviews(driver);
    if (parser.isSet("frames")) return measureFrameRates(driver, parser.value("points"));
    if (parser.isSet("tuning")) return measureTuningRates(driver, parser.value("points"));
    if (!parser.isSet("screenshot"))
        return benchmark(driver, parser.isSet("points") ? parser.value("points") : "10000000");
    if (parser.isSet("points")) driver.type("Number of points", parser.value("points"));
    if (parser.isSet("k")) driver.type("k", parser.value("k"));
    screenshot(driver, parser.value("screenshot"));
    return true;
}

} // namespace
} // namespace lloyd::test

int main(int argc, char** argv) {
    lloyd::test::runWithWindows(argc, argv, lloyd::test::runBench);
}
