#include "tests/gui/clipping.h"

#include "gui/widgets/scroll_panel.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QStyleOptionComboBox>
#include <QTabBar>

namespace lloyd::test {
namespace {

int roomForText(const QComboBox& box) {
    QStyleOptionComboBox option;
    option.initFrom(&box);
    return box.style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, &box).width();
}

bool holdsItsContent(const QWidget& widget) {
    const auto widthOf = [&](const QString& text) {
        return widget.fontMetrics().size(Qt::TextShowMnemonic, text).width();
    };
    if (const auto* label = qobject_cast<const QLabel*>(&widget)) {
        if (label->text().isEmpty()) return true;
        if (label->wordWrap()) return label->heightForWidth(label->width()) <= label->height();
        return label->sizeHint().boundedTo(label->size()) == label->sizeHint();
    }
    if (const auto* button = qobject_cast<const QPushButton*>(&widget); button && button->icon().isNull())
        return widthOf(button->text()) + 6 <= button->width() && button->sizeHint().height() <= button->height();
    if (widget.objectName() == "qt_toolbar_ext_button") return false;
    if (qobject_cast<const QAbstractButton*>(&widget) && !widget.objectName().startsWith("qt_"))
        return widget.sizeHint().width() <= widget.width() && widget.fontMetrics().height() <= widget.height();
    if (const auto* box = qobject_cast<const QComboBox*>(&widget))
        return widthOf(box->currentText()) <= roomForText(*box);
    if (const auto* box = qobject_cast<const QAbstractSpinBox*>(&widget))
        return widthOf(box->text()) <= box->findChild<QLineEdit*>()->width();
    if (qobject_cast<const QTabBar*>(&widget)) return widget.sizeHint().width() <= widget.width();
    if (const auto* panel = qobject_cast<const ScrollPanel*>(&widget))
        return panel->verticalScrollBar()->maximum() == 0 && panel->horizontalScrollBar()->maximum() == 0;
    return true;
}

} // namespace

QStringList clippedIn(const QWidget& window) {
    QStringList faults;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        if (!widget->isVisible() || widget->window() != &window) continue;
        const QWidget* parent = widget->parentWidget();
        const bool scrolls = parent->objectName() == "qt_scrollarea_viewport" || widget->inherits("QHeaderView");
        const bool inside = scrolls || widget->size().isEmpty() || parent->rect().contains(widget->geometry());
        if (inside && holdsItsContent(*widget)) continue;
        const QString text = widget->property("text").toString() + widget->property("currentText").toString();
        faults << QString("%1 \"%2\" of %3 by %4 in \"%5\"")
                      .arg(widget->metaObject()->className(),
                           (widget->objectName() + ' ' + widget->accessibleName() + ' ' + text.left(40)).simplified())
                      .arg(widget->width())
                      .arg(widget->height())
                      .arg(parent->objectName());
    }
    return faults;
}

} // namespace lloyd::test
