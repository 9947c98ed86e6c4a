#include "gui/widgets/steering_chart.h"

#include <QKeyEvent>

namespace lloyd {

SteeringChart::SteeringChart(const QString& name, const QString& meaning) {
    setAccessibleName(name);
    setToolTip(meaning + " Up and Down move the line too, and further with Shift.");
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::SizeVerCursor);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

bool SteeringChart::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) return QWidget::event(event);
    const auto& press = *static_cast<QKeyEvent*>(event);
    const int key = press.modifiers() & ~(Qt::KeypadModifier | Qt::ShiftModifier) ? 0 : press.key();
    const bool resets = key == Qt::Key_Delete || key == Qt::Key_Backspace;
    if (!resets && key != Qt::Key_Up && key != Qt::Key_Down) return QWidget::event(event);
    event->accept(); // This keeps the window's shortcuts from taking the key.
    if (event->type() == QEvent::KeyPress)
        resets ? reset() : steer(key == Qt::Key_Up ? 1 : -1, press.modifiers().testFlag(Qt::ShiftModifier));
    return true;
}

} // namespace lloyd
