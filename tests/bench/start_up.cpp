#include "tests/bench/start_up.h"

#include "gui/views/scatter_view.h"
#include "tests/bench/frame_rates.h"

#include <QEventLoop>
#include <QFile>

#include <unistd.h>

#include <cstdio>

namespace lloyd::test {
namespace {

/// Counts the loading of libraries too. The kernel rounds the start down to a tick of 10 ms.
double millisecondsSinceLaunch() {
    QFile file("/proc/self/stat");
    require(file.open(QIODevice::ReadOnly));
    const QByteArray line = file.readAll();
    constexpr int startTimeAfterName = 19;
    const double ticks = line.mid(line.lastIndexOf(')') + 2).split(' ').value(startTimeAfterName).toDouble();
    return cpuMilliseconds(CLOCK_BOOTTIME) - ticks * 1e3 / static_cast<double>(sysconf(_SC_CLK_TCK));
}

bool report(const char* name, double milliseconds, double target) {
    std::printf("%-34s %9.1f ms %7.0f ms   %s\n", name, milliseconds, target, milliseconds <= target ? "ok" : "OVER");
    return milliseconds <= target;
}

/// In an event loop that nothing of the benchmark's wakes.
double cpuTimeAtRest(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    const double before = cpuMilliseconds(CLOCK_PROCESS_CPUTIME_ID);
    loop.exec();
    return cpuMilliseconds(CLOCK_PROCESS_CPUTIME_ID) - before;
}

} // namespace

bool measureStartAndRest(WindowDriver& driver) {
    const double shown = millisecondsSinceLaunch();
    ScatterView& view = *driver.find<ScatterView>("Points");
    require(waitFor([&] { return driver.moment().frame() && driver.document.playback().playing(); }));
    require(waitFor([&] { return view.hasPicture(); }));
    view.repaint();
    const double animated = millisecondsSinceLaunch();

    std::printf("On %s; the window was shown after %.0f ms\n\n%34s %12s %10s\n",
                qPrintable(driver.run().subject->deviceName), shown, "", "measured", "target");
    const bool quick = report("launch to the first animated frame", animated, 1000);
    require(driver.finish());
    cpuTimeAtRest(1000); // Lets the last paints and the spinning of idle threads end.
    return report("CPU time in 5 s at rest", cpuTimeAtRest(5000), 10) && quick;
}

} // namespace lloyd::test
