#include "tests/app/cli/cli_process.h"
#include "tests/app/quantize/test_animations.h"
#include "tests/app/quantize/test_images.h"
#include "tests/gui/window_driver.h"
#include "tests/support/backends.h"
#include "tests/support/suites.h"

#include <QSlider>

namespace lloyd::test {

/// An animated image in the real window.
class AnimationWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { requireCurrentBackend(); }

    void playsPausesAndExportsAllFrames() {
        const std::vector<QRgb> colors{0xffff0000, 0xff00ff00, 0xff0000ff};
        std::vector<ApngFrame> frames(colors.size());
        for (std::size_t i = 0; i < colors.size(); ++i)
            frames[i].image = painted(40, 30, [&](int, int) { return colors[i]; });
        const ScratchFolder folder;
        WindowDriver driver(currentBackend(), folder.add("in.png", apngFile(frames)));
        QVERIFY(driver.finish());
        driver.type("k", "8");
        QVERIFY(driver.finish());
        auto* slider = driver.find<QSlider>("Animation frame");
        QTRY_VERIFY(slider->value() > 0);

        slider->triggerAction(QSlider::SliderToMinimum);
        slider->triggerAction(QSlider::SliderSingleStepAdd);
        QVERIFY(driver.settle());
        QCOMPARE(driver.text("animation frame"), "Frame 2 of 3, 100 ms");
        QCOMPARE(driver.imageColorAt(0.4), colors[1]);
        QCOMPARE(driver.imageColorAt(0.6), colors[1]);

        QVERIFY(driver.exportImage(folder.filePath("window.gif")));
        QCOMPARE(CliProcess(folder, "quantize in.png -k 8 -o cli.gif").finish().status, 0);
        QCOMPARE(contentsOf(folder.filePath("window.gif")), contentsOf(folder.filePath("cli.gif")));

        driver.click("Play Animation");
        QTRY_VERIFY(slider->value() != 1);
    }

    void writesTheSameDitheredFramesAsTheCommandLine() {
        const std::vector<ApngFrame> frames{{colorRamps()}, {colorRamps(30, 20), {9, 7}}, {colorRamps().mirrored()}};
        const ScratchFolder folder;
        WindowDriver driver(currentBackend(), folder.add("in.png", apngFile(frames)));
        QVERIFY(driver.finish());
        driver.select("Dither", "Auto");
        driver.type("k", "20");
        QVERIFY(driver.finish());
        for (const QString suffix : {"gif", "png", "webp"}) {
            QVERIFY(driver.exportImage(folder.filePath("window." + suffix)));
            const QString command = "quantize in.png -k 20 --dither auto --json -o cli." + suffix;
            QCOMPARE(CliProcess(folder, command).finish().json().value("frames"), 3);
            QCOMPARE(contentsOf(folder.filePath("window." + suffix)), contentsOf(folder.filePath("cli." + suffix)));
        }
    }
};

LLOYD_SUITE(AnimationWindowTest)

} // namespace lloyd::test

#include "animation_window_test.moc"
