#include "gui/widgets/result_picker.h"

#include <QKeyEvent>
#include <QPainter>

#include <algorithm>

namespace lloyd {
namespace {

/// How far along the results a key goes, or 0.
int strideOf(const QKeyEvent& event, int count) {
    if (event.modifiers() & ~Qt::KeypadModifier) return 0;
    switch (event.key()) {
    case Qt::Key_Left: return -1;
    case Qt::Key_Right: return 1;
    case Qt::Key_Up: return -count / 2;
    case Qt::Key_Down: return count / 2;
    case Qt::Key_Home: return -count;
    case Qt::Key_End: return count;
    default: return 0;
    }
}

} // namespace

ResultPicker::ResultPicker(const QString& name, bool opens) : m_opens(opens) {
    setAccessibleName(name);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(240, 240);
}

void ResultPicker::refresh() {
    if (m_chosen >= std::ssize(order())) choose(-1);
    update();
}

std::array<QRectF, 2> ResultPicker::chartAreas() const {
    const QRectF inner = QRectF(rect()).adjusted(14, 10, -14, -10);
    const QRectF upper(inner.topLeft(), QSizeF(inner.width(), inner.height() / 2 - 7));
    return {upper, upper.translated(0, inner.height() - upper.height())};
}

void ResultPicker::choose(int index) {
    m_chosen = index;
    setAccessibleDescription(reading());
    update();
}

bool ResultPicker::event(QEvent* event) {
    // The picker claims the navigation keys, which are otherwise playback's shortcuts.
    if (event->type() != QEvent::ShortcutOverride || strideOf(*static_cast<QKeyEvent*>(event), 2) == 0)
        return QWidget::event(event);
    event->accept();
    return true;
}

void ResultPicker::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().paper);
    paint(painter);
}

void ResultPicker::keyPressEvent(QKeyEvent* event) {
    const std::vector<int> indices = order();
    const int count = static_cast<int>(indices.size());
    if (const int stride = strideOf(*event, count); stride != 0 && count > 0) {
        const int place = m_chosen < 0 ? -1 : static_cast<int>(std::ranges::find(indices, m_chosen) - indices.begin());
        choose(indices[std::clamp(place + stride, 0, count - 1)]);
    } else if (m_chosen >= 0 && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        Q_EMIT opened(m_chosen);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ResultPicker::mouseMoveEvent(QMouseEvent* event) {
    const int index = indexAt(event->position());
    setCursor(index < 0 || !m_opens ? Qt::ArrowCursor : Qt::PointingHandCursor);
    if (index >= 0) choose(index);
}

void ResultPicker::mousePressEvent(QMouseEvent* event) {
    const int index = indexAt(event->position());
    if (index < 0 || event->button() != Qt::LeftButton) return;
    choose(index);
    Q_EMIT opened(index);
}

} // namespace lloyd
