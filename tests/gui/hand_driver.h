#pragma once

#include "gui/views/scatter_view.h"
#include "tests/gui/window_driver.h"

#include <QMessageBox>
#include <QPushButton>
#include <QTest>

namespace lloyd::test {

/// A window with the means to point at its centroids.
class HandDriver : public WindowDriver {
public:
    using WindowDriver::WindowDriver;

    const Frame& frame() { return *moment().frame(); }
    const Frame& lastFrame() const { return run().frames.back(); }

    /// Where a centroid of the frame is in a view.
    QPoint pin(int index, const QString& view = "Points") {
        const auto* canvas = find<ScatterView>(view);
        const Vec3 place = canvas->centerPlaces()[index];
        return canvas->viewport().projection.map(place).toPoint() + canvas->viewportRect().topLeft();
    }

    QPoint inWindow(QPoint position, const QString& view = "Points") const {
        return find(view)->mapTo(&window, position);
    }

    void click(QPoint position) const {
        QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {}, inWindow(position));
    }

    [[nodiscard]] bool paintAStroke() {
        choose("Paint Points");
        drag("Points", {150, 100}, {300, 120});
        return settle();
    }

    [[nodiscard]] bool saveScene(const QString& path) {
        choose("Save Scene As");
        answerFileDialog(path);
        return settle() && QFile::exists(path);
    }

    bool asking() const { return window.findChild<QMessageBox*>("unsaved points") != nullptr; }

    void answer(QMessageBox::StandardButton button) const {
        find<QMessageBox>("unsaved points")->button(button)->click();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
};

} // namespace lloyd::test
