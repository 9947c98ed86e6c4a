#include "tests/gui/window_driver.h"

#include "gui/pages/image/export_dialog.h"
#include "gui/tables/open_table_dialog.h"
#include "gui/views/canvas.h"

#include <QAbstractSpinBox>
#include <QAction>
#include <QComboBox>
#include <QDeadlineTimer>
#include <QLabel>
#include <QLineEdit>
#include <QTest>

namespace lloyd::test {
namespace {

QtMessageHandler nextHandler = nullptr;

} // namespace

QuietPlatform::QuietPlatform() {
    nextHandler = qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& message) {
        if (!message.startsWith("This plugin does not support")) nextHandler(type, context, message);
    });
}

QuietPlatform::~QuietPlatform() {
    qInstallMessageHandler(nextHandler);
}

bool waitFor(const std::function<bool()>& condition) {
    const QDeadlineTimer deadline(std::chrono::minutes(2));
    QTimer tick; // Wakes the loop for conditions that no event announces.
    tick.start(5);
    while (!condition()) {
        if (deadline.hasExpired()) return false;
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    return true;
}

WindowDriver::WindowDriver(BackendChoice backend, const QString& path, BackendOpener open) : document(std::move(open)) {
    RunSettings settings;
    settings.backend = backend;
    if (backend == BackendChoice::Cpu) document.runWith(settings);
    window.start(path);
    window.resize(1280, 720);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window)) qFatal("The window did not become active.");
}

QObject* WindowDriver::findObject(const QString& name, const QMetaObject& type) const {
    for (QObject* child : window.findChildren<QObject*>())
        if (type.cast(child) && (child->objectName() == name || child->property("accessibleName") == name))
            return child;
    qFatal("The window has no %s named %s.", type.className(), qPrintable(name));
}

void WindowDriver::choose(const QString& entry) const {
    auto* action = find<QAction>(entry);
    if (!action->isEnabled()) QTest::qFail(qPrintable(entry + " is not available."), __FILE__, __LINE__);
    action->trigger();
}

void WindowDriver::runKMeans(const Options& options, const ImageSettings& image) {
    RunSettings settings = settingsFor(options, image);
    settings.backend = document.settings().backend;
    document.runWith(settings);
}

void WindowDriver::type(const QString& field, const QString& text) const {
    auto* box = find<QAbstractSpinBox>(field);
    box->selectAll();
    QTest::keyClicks(box, text);
    QTest::keyClick(box, Qt::Key_Enter);
}

void WindowDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    QTest::keyClick(window.windowHandle(), key, modifiers);
}

void WindowDriver::drag(const QString& view, QPoint from, QPoint to) const {
    QWidget* widget = find(view);
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, widget->mapTo(&window, from));
    QTest::mouseMove(window.windowHandle(), widget->mapTo(&window, to));
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, widget->mapTo(&window, to));
}

void WindowDriver::answerFileDialog(const QString& path) const {
    auto* name = find<QLineEdit>("fileNameEdit");
    name->setText(path);
    QTest::keyClick(name, Qt::Key_Enter);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void WindowDriver::click(const QString& widget, QPoint place) const {
    QTest::mouseClick(find(widget), Qt::LeftButton, {}, place);
}

bool WindowDriver::exportImage(const QString& path) {
    if (!window.findChild<ExportDialog*>()) choose("Export Image");
    click("Save");
    answerFileDialog(path);
    return settle();
}

QRgb WindowDriver::imageColorAt(double share) const {
    const QImage shown = picture("Image");
    return shown.pixel(static_cast<int>(shown.width() * share), shown.height() * 2 / 5);
}

QString WindowDriver::text(const QString& label) const {
    return find<QLabel>(label)->text();
}

QImage WindowDriver::picture(const QString& widget) const {
    return find(widget)->grab().toImage();
}

void WindowDriver::saveScreenshot(const QString& name) {
    const QString folder = qEnvironmentVariable("LLOYD_SCREENSHOTS");
    const QString path = folder + '/' + name + (run().subject->onGpu ? "-cuda.png" : "-cpu.png");
    if (folder.isEmpty()) return;
    QTest::qWait(50); // For the layouts.
    if (!settle() || !window.grab().save(path)) QTest::qFail(qPrintable("Cannot write " + path), __FILE__, __LINE__);
}

bool WindowDriver::awaitPreview() {
    return waitFor([this] { return document.engine().worker().idle(); }) && window.findChild<OpenTableDialog*>();
}

bool WindowDriver::acceptPreview() {
    if (!awaitPreview()) return false;
    QWidget* list = find("Columns to cluster");
    list->setFocus();
    QTest::keyClick(list, Qt::Key_Return);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    if (window.findChild<OpenTableDialog*>()) return false;
    window.activateWindow();
    return QTest::qWaitForWindowActive(&window) && finish();
}

void WindowDriver::select(const QString& box, const QString& entry) const {
    auto* combo = find<QComboBox>(box);
    const int index = combo->findText(entry, Qt::MatchStartsWith | Qt::MatchCaseSensitive);
    if (index < 0 || !combo->isEnabled())
        return QTest::qFail(qPrintable(box + " does not offer " + entry), __FILE__, __LINE__);
    combo->setCurrentIndex(index);
    Q_EMIT combo->activated(index);
}

bool WindowDriver::settle() {
    if (!waitFor([this] { return !document.activity(); })) return false;
    document.playback().pause();
    const Worker& worker = document.engine().worker();
    return waitFor([&] {
        if (moment().glide < 1 || !worker.idle()) return false;
        // A view that has just moved shows a preview, and lacks the labels that take time to place.
        for (Canvas* view : window.findChildren<Canvas*>())
            if (view->moving()) view->rest();
        window.repaint(); // Views ask for their pictures as they paint.
        return worker.idle();
    });
}

bool WindowDriver::finish() {
    if (!waitFor([this] { return !document.activity(); })) return false;
    document.playback().seek(document.playback().lastIndex());
    return settle();
}

} // namespace lloyd::test
