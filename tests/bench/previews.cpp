#include "tests/bench/previews.h"

#include "app/bench/photo.h"
#include "gui/views/image_view.h"
#include "tests/bench/frame_rates.h"

#include <QElapsedTimer>
#include <QSlider>
#include <QTemporaryDir>

#include <cstdio>

namespace lloyd::test {
namespace {

constexpr double targetMilliseconds = 100;
constexpr int repeats = 3;

struct Waits {
    double preview = 0, end = 0;
};

double millisecondsOf(const QElapsedTimer& clock) {
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

/// Moves the slider to `k` from the stop beside it.
Waits slideTo(int k, WindowDriver& driver) {
    driver.type("k", QString::number(k));
    QSlider& slider = *driver.find<QSlider>("k slider");
    slider.triggerAction(QSlider::SliderSingleStepSub);
    require(driver.finish());

    const ImageView& view = *driver.find<ImageView>("Image");
    QElapsedTimer clock;
    clock.start();
    slider.triggerAction(QSlider::SliderSingleStepAdd);
    require(waitFor([&] { return view.colorsPainted() == k; }));
    const double preview = millisecondsOf(clock);
    require(driver.settle());
    return {preview, millisecondsOf(clock)};
}

double medianOf(std::array<Waits, repeats> waits, double Waits::* which) {
    std::ranges::sort(waits, {}, which);
    return waits[repeats / 2].*which;
}

void openLargePhoto(WindowDriver& driver, const QString& path) {
    require(driver.finish());
    const LoadedImage* given = driver.run().subject->image();
    Pacer pacer;
    require(bench::photoOfSize(given ? std::optional(*given) : std::nullopt, {5196, 3464}, 0, pacer).image.save(path));
    driver.window.start(path);
    require(driver.finish());
}

} // namespace

bool measurePreviews(WindowDriver& driver) {
    const QTemporaryDir folder;
    openLargePhoto(driver, folder.filePath("photo.bmp"));
    const bool onGpu = driver.run().subject->onGpu;
    std::printf(
        "18 megapixels of %zu colours on %s; the median of %d; target on a GPU %g ms\n\n%-7s %-16s %4s %12s %14s\n",
        driver.run().subject->info.rows, qPrintable(driver.run().subject->deviceName), repeats, targetMilliseconds,
        "space", "dither", "k", "a preview", "the result");
    bool met = true;
    const std::vector<int> stops{6, 16, 64, 128, 256};
    for (const auto& [space, dither, ks] : {std::tuple{"sRGB", "None", stops},
                                            {"CIELAB", "None", stops},
                                            {"OKLab", "None", stops},
                                            {"sRGB", "Floyd-Steinberg", {16}}}) {
        driver.select("Space", space);
        driver.select("Dither", dither);
        for (const int k : ks) {
            std::array<Waits, repeats> waits;
            std::ranges::generate(waits, [&] { return slideTo(k, driver); });
            const double preview = medianOf(waits, &Waits::preview);
            const bool late = onGpu && preview > targetMilliseconds;
            std::printf("%-7s %-16s %4d %9.1f ms %11.1f ms   %s\n", space, dither, k, preview,
                        medianOf(waits, &Waits::end), late ? "OVER" : "");
            std::fflush(stdout);
            met &= !late;
        }
    }
    return met;
}

} // namespace lloyd::test
