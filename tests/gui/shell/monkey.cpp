#include "tests/gui/shell/monkey.h"

#include "app/tables/npy_header.h"
#include "gui/export/figure_dialog.h"
#include "gui/pages/page_tabs.h"
#include "gui/views/canvas.h"
#include "tests/app/formats/format_files.h"
#include "tests/gui/drop.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QSlider>
#include <QSpinBox>
#include <QTest>
#include <QThread>

namespace lloyd::test {
namespace {

QString nameOf(const QWidget& widget) {
    return widget.metaObject()->className() + (' ' + widget.accessibleName());
}

void addEntries(const QWidget& menu, QList<QAction*>& entries) {
    for (QAction* action : menu.actions()) {
        if (!action->isEnabled() || !action->isVisible() || action->isSeparator()) continue;
        if (QMenu* submenu = action->menu()) {
            Q_EMIT submenu->aboutToShow();
            addEntries(*submenu, entries);
        } else {
            entries << action;
        }
    }
}

template <typename... Kinds>
QList<QWidget*> usableIn(const QWidget& window) {
    QList<QWidget*> widgets = window.findChildren<QWidget*>();
    widgets.removeIf([&](QWidget* widget) {
        return !(qobject_cast<Kinds*>(widget) || ...) || !widget->isVisible() || !widget->isEnabled() ||
               widget->window() != &window;
    });
    return widgets;
}

QImage pictureOf(QSize size, bool translucent) {
    QImage image(size, QImage::Format_ARGB32);
    for (int y = 0; y < size.height(); ++y)
        for (int x = 0; x < size.width(); ++x)
            image.setPixel(x, y, qRgba(x * 4, y * 5, x * y, translucent ? std::clamp(x * 8 - 60, 0, 255) : 255));
    return image;
}

} // namespace

Monkey::Monkey(WindowDriver& driver, FakeGpu gpu, quint32 seed)
    : m_driver(&driver), m_gpu(std::move(gpu)), m_seed(seed) {
    makeInputs();
    // More would only take longer.
    for (const auto& [name, most] :
         {std::pair{"Number of points", 30'000}, {"Dimensions", 40}, {"k", 300}, {"Starts", 5}})
        driver.find<QSpinBox>(name)->setMaximum(most);
    // Some of Qt's own menus and questions run an event loop, and so do not return until they are answered.
    QObject::connect(&m_rescue, &QTimer::timeout, [this] {
        if (QThread::currentThread()->loopLevel() == 0) return;
        if (QWidget* popup = QApplication::activePopupWidget()) return void(popup->close());
        if (const QList buttons = usableIn<QAbstractButton>(front()); !buttons.isEmpty())
            static_cast<QAbstractButton*>(oneOf(buttons))->click();
    });
    m_rescue.start(20);
}

void Monkey::makeInputs() {
    const auto addImage = [&](const char* name, const QImage& image) {
        if (!image.save(m_inputs.filePath(name))) qFatal("Cannot write a test image.");
    };
    addImage("photo.jpg", pictureOf({64, 48}, false));
    addImage("translucent.png", pictureOf({50, 50}, true));
    addImage("pixel.png", pictureOf({1, 1}, false));
    addImage("clear.png", pictureOf({3, 40}, true));
    m_inputs.add("cut.png", contentsOf(m_inputs.filePath("translucent.png")).left(100));
    m_inputs.add("penguins.csv", contentsOf(":/samples/penguins.csv"));
    m_inputs.add("column.csv", "1\n2\n2\n9\n");
    m_inputs.add("row.csv", "x,y,z\n1,2,3\n");
    m_inputs.add("same.tsv", "a\tb\tkind\n" + QByteArray("0\t0\tu\n").repeated(20));
    m_inputs.add("extreme.csv", "a;b;c\n1e300;1e-300;x\n-1e300;;y\n5;3e-300;x\n7;0;y\n");
    m_inputs.add("words.txt", "no numbers here\n");
    m_inputs.add("array.npy", QByteArray::fromStdString(encodeNpyHeader({"|u1", {200, 12}})) +
                                  contentsOf(":/samples/coffee.png").mid(5000, 2400));
    m_inputs.add("book.xlsx", xlsxOf({{"Notes", sheetData("none")}, {"Data", sheetData("x|y\n1|2\n3|5\n9|9\n8|7")}}));
    QByteArray places = "latitude,longitude\n"; // Enough to open with HDBSCAN.
    for (int row = 0; row < 1000; ++row)
        places += QByteArray::number(50 + row % 3 + row % 17 * 0.01) + ',' + QByteArray::number(row % 59 * 0.01) + '\n';
    m_inputs.add("places.csv", places);
    m_inputs.add("animation.gif", contentsOf(":/three_frames.gif"));
    m_inputs.add("colors.hex", "ff0000\n00ff00\n102030\n");
    m_inputs.add("cut.lloyd", contentsOf(":/lessons/03-bad-start.lloyd").left(150));
}

/// One of the inputs, or something that the window wrote. A matrix is too wide to be worth opening.
QString Monkey::anyInput(const QString& patterns) {
    QFileInfoList files;
    for (const ScratchFolder* folder : {&m_inputs, &m_outputs})
        files += QDir(folder->path()).entryInfoList(patterns.split(' '), QDir::Files);
    files.removeIf([](const QFileInfo& file) { return file.size() > 200'000; });
    return files.isEmpty() ? m_inputs.filePath("row.csv") : oneOf(files).filePath();
}

QWidget& Monkey::front() const {
    QWidget* dialog = QApplication::activeModalWidget();
    return dialog ? *dialog : m_driver->window;
}

QPoint Monkey::placeIn(const QWidget& widget) {
    const QPoint place = widget.mapTo(widget.window(), QPoint(below(widget.width() + 1), below(widget.height() + 1)));
    const QSize room = widget.window()->windowHandle()->size().expandedTo({2, 2});
    return {std::clamp(place.x(), 1, room.width() - 1), std::clamp(place.y(), 1, room.height() - 1)};
}

QString Monkey::act() {
    m_random = QRandomGenerator(m_seed * 1'000'003 + m_count++); // So that one odd turn does not change all the rest.
    QString done;
    if (QWidget* popup = QApplication::activePopupWidget())
        done = answerPopup(*popup);
    else if (auto* files = qobject_cast<QFileDialog*>(&front()))
        done = answer(*files);
    else if (&front() == &m_driver->window)
        done = actOnWindow();
    else
        done = actOnDialog();

    const QDeadlineTimer patience(oneIn(4) ? 150 : 0);
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    std::ignore = waitFor([&] { return patience.hasExpired() || m_driver->document.engine().worker().idle(); });
    if (!m_driver->window.isVisible()) m_driver->window.show();
    front().activateWindow();
    return done;
}

QString Monkey::actOnWindow() {
    const int choice = below(100);
    if (choice < 30) return chooseEntry();
    if (choice < 35) return choosePage();
    if (choice < 41) return chooseMethod();
    if (choice < 62) return useMouse();
    if (choice < 79) return useControl();
    if (choice < 82) return typeText();
    if (choice < 92) return pressKey();
    return choice < 96 ? bringFile() : disturb();
}

QString Monkey::actOnDialog() {
    if (oneIn(8)) return front().close(), "close the dialog";
    if (oneIn(4)) return useMouse();
    return oneIn(5) ? pressKey() : useControl();
}

/// It only ever names a file, since a click in this dialog could rename or delete anything.
QString Monkey::answer(QFileDialog& dialog) {
    if (oneIn(6) || dialog.fileMode() == QFileDialog::Directory) return dialog.reject(), "choose no file";
    QString path;
    if (dialog.acceptMode() == QFileDialog::AcceptSave)
        path = oneIn(12) ? anyInput() : m_outputs.filePath(QString("out-%1").arg(below(4)));
    else
        path = anyInput(oneIn(5) ? "*" : dialog.nameFilters().value(0).section('(', 1).chopped(1));
    auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
    name->setText(path);
    QTest::keyClick(name, Qt::Key_Enter);
    return "name " + QFileInfo(path).fileName() + " for " + dialog.windowTitle();
}

QString Monkey::answerPopup(QWidget& popup) {
    const QString done = "answer " + nameOf(popup);
    if (qobject_cast<QComboBox*>(popup.parent()))
        QTest::keyClick(popup.findChild<QAbstractItemView*>(),
                        oneOf<Qt::Key>({Qt::Key_Up, Qt::Key_Down, Qt::Key_Enter}));
    else
        popup.close();
    return done;
}

QString Monkey::chooseEntry() {
    // By menu first, or the lessons and the view's many entries would crowd out the rest.
    QList<QAction*> entries;
    while (entries.isEmpty()) addEntries(*oneOf(m_driver->window.menuBar()->actions())->menu(), entries);
    QAction* entry = oneOf(entries);
    if (const auto* menu = qobject_cast<QMenu*>(entry->parent());
        menu && (menu->title() == "&Help" || menu->title() == "&Lessons") && !oneIn(3))
        return chooseEntry();
    const QString done = "choose " + entry->text();
    entry->trigger();
    return done;
}

/// Pages and methods have turns of their own, since among all entries and controls they would seldom come up.
QString Monkey::choosePage() {
    const std::vector<Page*>& pages = m_driver->window.findChild<PageTabs*>()->pages();
    const auto& info = pages[below(std::ssize(pages))]->info();
    QTest::keySequence(m_driver->window.windowHandle(), info.key);
    return "press " + info.key.toString() + " for a page";
}

QString Monkey::chooseMethod() {
    for (QWidget* box : usableIn<QComboBox>(front()))
        if (box->accessibleName() == "Method") return use(box);
    return useControl();
}

/// Searches the rows, or names a cluster.
QString Monkey::typeText() {
    if (oneIn(2)) QTest::keyClick(m_driver->window.windowHandle(), Qt::Key_F2);
    QList fields = usableIn<QLineEdit>(front());
    fields.removeIf([](const QWidget* field) {
        return field->accessibleName() != "Search the rows" && field->accessibleName() != "Cluster name";
    });
    if (fields.isEmpty()) return pressKey();
    auto* field = static_cast<QLineEdit*>(oneOf(fields));
    const auto text = oneOf<QString>({"a", "1", "=1+1", "<b>x", "sex = male", "x > 2 and y < 9", "year >", " "});
    const QString done = "type " + text + " in " + nameOf(*field);
    field->selectAll();
    QTest::keyClicks(field, text);
    QTest::keyPress(field, Qt::Key_Enter);
    return done;
}

QString Monkey::useControl() {
    const QList controls = usableIn<QAbstractButton, QAbstractSpinBox, QComboBox, QSlider, QTabBar>(front());
    return controls.isEmpty() ? pressKey() : use(oneOf(controls));
}

QString Monkey::use(QWidget* control) {
    QString done = "use " + nameOf(*control);
    if (auto* button = qobject_cast<QAbstractButton*>(control)) {
        done += button->text();
        button->click();
    } else if (auto* box = qobject_cast<QAbstractSpinBox*>(control)) {
        const auto text = oneOf<QString>({"0", "1", "2", "3", "5", "8", "17", "40", "257", "999", "25000", "0.5"});
        done += " = " + text;
        box->selectAll();
        QTest::keyClicks(box, text);
        QTest::keyClick(box, Qt::Key_Enter);
    } else if (auto* combo = qobject_cast<QComboBox*>(control); combo && combo->count() > 0) {
        const int index = below(combo->count());
        if (!(combo->model()->flags(combo->model()->index(index, 0)) & Qt::ItemIsEnabled)) return done;
        done += " = " + combo->itemText(index);
        combo->setCurrentIndex(index);
        Q_EMIT combo->activated(index);
    } else {
        QTest::mouseClick(control, Qt::LeftButton, {}, control->mapFrom(control->window(), placeIn(*control)));
    }
    return done;
}

QString Monkey::useMouse() {
    if (m_held != Qt::NoButton) return letGo(), "let go";
    const QPointer<QWindow> window = front().windowHandle();
    const QList canvases = usableIn<Canvas>(front());
    const QList lists = usableIn<QAbstractItemView, PageTabs>(front());
    const QWidget* target = !canvases.isEmpty() && !oneIn(3) ? oneOf(canvases)
                            : !lists.isEmpty() && oneIn(2)   ? oneOf(lists)
                                                             : &front();
    const QList<QPoint> places{placeIn(*target), placeIn(*target), placeIn(*target->window())};
    const auto button = oneOf<Qt::MouseButton>({Qt::LeftButton, Qt::LeftButton, Qt::LeftButton, Qt::RightButton});
    const Qt::KeyboardModifiers keys = oneIn(8) ? Qt::ShiftModifier : Qt::NoModifier;
    const QString where = QString(" at %1,%2 in ").arg(places[0].x()).arg(places[0].y()) + nameOf(*target);
    QTest::mouseMove(window, places[0]);
    switch (window ? below(7) : 0) {
    case 0: return "point" + where;
    case 1: return QTest::mouseDClick(window, button, keys, places[0]), "double click" + where;
    case 2:
    case 3: return QTest::mouseClick(window, button, keys, places[0]), "click" + where;
    case 4: {
        QWheelEvent turn(places[0], window->mapToGlobal(places[0]), {}, {0, 120 * (below(41) - 20)}, {}, keys,
                         Qt::NoScrollPhase, false);
        return QApplication::sendEvent(window, &turn), "wheel" + where;
    }
    default: break;
    }
    QTest::mousePress(window, m_held = button, keys, places[0]);
    for (const QPoint place : places.mid(1, 1 + below(2)))
        if (window) QTest::mouseMove(window, place);
    if (oneIn(4) && &front() == &m_driver->window) return "drag and hold" + where;
    if (window) QTest::mouseRelease(window, std::exchange(m_held, Qt::NoButton), keys, places[1]);
    return "drag" + where;
}

void Monkey::letGo() {
    if (m_held != Qt::NoButton)
        QTest::mouseRelease(m_driver->window.windowHandle(), std::exchange(m_held, Qt::NoButton), {},
                            placeIn(m_driver->window));
}

QString Monkey::pressKey() {
    const auto key =
        oneOf<Qt::Key>({Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Home, Qt::Key_End,
                        Qt::Key_PageUp, Qt::Key_PageDown, Qt::Key_Space, Qt::Key_Return, Qt::Key_Escape, Qt::Key_Tab,
                        Qt::Key_Delete, Qt::Key_C, Qt::Key_Z, Qt::Key_1, Qt::Key_2, Qt::Key_4});
    const auto held =
        oneOf<Qt::KeyboardModifier>({Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier, Qt::ControlModifier});
    // A line of text names a folder to write in.
    const bool namesFolder = qobject_cast<QLineEdit*>(front().focusWidget()) != nullptr;
    // Not keyClick, which would send the release to a dialog that the press has closed and deleted.
    const QPointer<QWindow> window = front().windowHandle();
    QTest::keyPress(window.data(), namesFolder ? Qt::Key_Tab : key, held);
    if (window) QTest::keyRelease(window.data(), namesFolder ? Qt::Key_Tab : key);
    return "press " + QKeySequence(held | key).toString();
}

QString Monkey::bringFile() {
    const QString path = anyInput();
    auto mime = std::make_unique<QMimeData>();
    if (const QImage image(path); !image.isNull() && oneIn(2))
        oneIn(2) ? mime->setImageData(image) : mime->setData("image/png", contentsOf(path));
    else
        mime->setUrls({QUrl::fromLocalFile(path)});
    if (oneIn(3)) {
        QGuiApplication::clipboard()->setMimeData(mime.release());
        m_driver->choose("Paste Image");
        return "paste " + QFileInfo(path).fileName();
    }
    dropOn(m_driver->window, *mime);
    return "drop " + QFileInfo(path).fileName();
}

QString Monkey::disturb() {
    switch (below(4)) {
    case 0: return m_gpu.failAfter(below(20)), "break the GPU";
    case 1: return m_driver->window.resize(300 + below(1000), 200 + below(600)), "resize";
    default: break;
    }
    m_gpu.mend();
    RunSettings settings = m_driver->document.settings();
    if (std::exchange(settings.backend, BackendChoice::Auto) != BackendChoice::Auto)
        m_driver->document.runWith(settings);
    return "mend the GPU";
}

void Monkey::leaveOff() {
    m_gpu.mend();
    letGo();
    do {
        m_driver->document.cancel();
        while (QWidget* popup = QApplication::activePopupWidget()) popup->close();
        if (auto* dialog = qobject_cast<QDialog*>(&front())) dialog->reject();
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    } while (&front() != &m_driver->window);
    // These two are meant to stay: one is not modal, and the other keeps the user's choices.
    delete m_driver->window.findChild<QWidget*>("manual");
    delete m_driver->window.findChild<FigureDialog*>();
    m_driver->window.show();
}

} // namespace lloyd::test
