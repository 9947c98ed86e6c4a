#pragma once

#include <QCoreApplication>
#include <QDropEvent>
#include <QWidget>

namespace lloyd::test {

/// Drags `mime` in and lets go, asking for a move as Shift does. Gives the action that `window` took.
inline Qt::DropAction dropOn(QWidget& window, const QMimeData& mime) {
    using Place = std::conditional_t<QT_VERSION >= QT_VERSION_CHECK(6, 12, 0), QPointF, QPoint>;
    const Place place = window.rect().center();
    const Qt::DropActions offered = Qt::CopyAction | Qt::MoveAction;
    QDragEnterEvent enter(place, offered, &mime, Qt::LeftButton, Qt::ShiftModifier);
    QDropEvent drop(place, offered, &mime, Qt::LeftButton, Qt::ShiftModifier);
    QCoreApplication::sendEvent(&window, &enter);
    QCoreApplication::sendEvent(&window, &drop);
    return enter.isAccepted() && drop.isAccepted() ? drop.dropAction() : Qt::IgnoreAction;
}

} // namespace lloyd::test
