#include "compute/methods/kmeans/steps.h"
#include "gui/views/image_view.h"
#include "tests/app/scratch_folder.h"
#include "tests/gui/fake_gpu.h"
#include "tests/gui/window_driver.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QTest>

namespace lloyd::test {

/// What the window shows of a new palette while its result is not ready.
class PreviewTest : public QObject {
    Q_OBJECT

    QString savePhoto(int width) const {
        const QString path = m_folder.filePath("photo.bmp");
        if (!QImage(":/samples/coffee.png").scaledToWidth(width).save(path)) qFatal("Cannot write a test image.");
        return path;
    }

    [[nodiscard]] bool slideTo(int k) {
        m_driver->type("k", QString::number(k));
        const ImageView& view = *m_driver->find<ImageView>("Image");
        return waitFor([&] { return view.colorsPainted() == k; });
    }

    [[nodiscard]] bool releaseTuning() {
        m_gpu.stall(false);
        return m_driver->settle();
    }

    const Step* shownKind() const { return m_driver->moment().frame()->step; }

    ScratchFolder m_folder;
    FakeGpu m_gpu;
    std::unique_ptr<WindowDriver> m_driver;

private Q_SLOTS:
    /// A preview of 5 colours, whose tuning is held up.
    void init() {
        m_driver = std::make_unique<WindowDriver>(BackendChoice::Cuda, savePhoto(150), m_gpu.opener());
        m_driver->select("Space", "CIELAB");
        QVERIFY(m_driver->finish());
        m_gpu.stall(true);
        QVERIFY(slideTo(5));
        QVERIFY(shownKind() != &steps::round);
    }

    void cleanup() {
        m_gpu.stall(false);
        m_driver.reset();
        m_gpu.mend();
    }

    void theResultTakesItsPlace() {
        QCOMPARE(m_driver->document.setup().position, Setup::atEnd); // As a scene or an undo step would keep it.
        QVERIFY(releaseTuning());
        QCOMPARE(shownKind(), &steps::round);
    }

    void aFurtherChangeStillEndsAtItsResult() {
        QVERIFY(slideTo(7));
        QVERIFY(!m_driver->document.playback().playing());
        QVERIFY(releaseTuning());
        QCOMPARE(shownKind(), &steps::round);
        QCOMPARE(m_driver->moment().frame()->shown->count(), 7);
    }

    void aFrameThatTheUserGoesToStays() {
        m_driver->document.playback().seek(1);
        QVERIFY(releaseTuning());
        QCOMPARE(m_driver->moment().index, 1);
        QCOMPARE(m_driver->run().frames.back().step, &steps::round);
    }

    void anotherBackendStillEndsAtTheResult() {
        m_driver->select("Backend", "CPU");
        QVERIFY(m_driver->settle());
        QVERIFY(!m_driver->run().subject->onGpu);
        QCOMPARE(shownKind(), &steps::round);
    }

    void aFailedGpuStillEndsAtTheResult() {
        QVERIFY(waitFor([&] { return !m_driver->document.engine().worker().drawing(); }));
        m_gpu.failAfter(0);
        QVERIFY(releaseTuning());
        QVERIFY(!m_driver->run().subject->onGpu);
        QCOMPARE(shownKind(), &steps::round);
    }

    void itIsNotExported() {
        m_driver->choose("Export Palette");
        m_driver->answerFileDialog(m_folder.filePath("early.hex"));
        LLOYD_VERIFY_CONTAINS(m_driver->text("message"), "not finished");
        QVERIFY(!QFile::exists(m_folder.filePath("early.hex")));

        m_driver->choose("Export Image");
        const QWidget* save = m_driver->find("Save");
        QVERIFY(!save->isEnabled());
        QVERIFY(releaseTuning());
        QVERIFY(save->isEnabled());
    }

    void itStaysAfterCancel() {
        const int index = m_driver->moment().index;
        m_driver->choose("Cancel");
        QVERIFY(m_driver->settle());
        QCOMPARE(m_driver->document.settings().k(), 5);
        QCOMPARE(m_driver->document.setup().position, index);
    }

    void aLargeImageIsShownPlainAndThenDithered() {
        QVERIFY(releaseTuning());
        m_driver->select("Space", "sRGB");
        m_driver->window.start(savePhoto(1800));
        QVERIFY(m_driver->finish());
        const QImage plain = m_driver->picture("Image");
        m_driver->select("Dither", "Floyd-Steinberg");
        QVERIFY(m_driver->settle());
        const QImage dithered = m_driver->picture("Image");
        QVERIFY(dithered != plain);

        Playback& playback = m_driver->document.playback();
        playback.seek(0);
        QVERIFY(m_driver->settle());
        playback.seek(playback.lastIndex());
        m_driver->window.repaint();
        Worker& worker = m_driver->document.engine().worker();
        while (worker.drawing()) worker.deliver(); // With no event loop, so that no paint asks for the next picture.
        QCOMPARE(m_driver->picture("Image"), plain);
        QVERIFY(m_driver->settle());
        QCOMPARE(m_driver->picture("Image"), dithered);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::PreviewTest)

#include "preview_test.moc"
