#include "gui/shell/presenter.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QDockWidget>
#include <QKeyEvent>
#include <QLayout>
#include <QMainWindow>
#include <QMenuBar>
#include <QScreen>
#include <QStatusBar>

#include <algorithm>

namespace lloyd {
namespace {

constexpr const char* keyHint =
    "Page Down and Page Up step, Space plays, G shows the lessons, Ctrl+Right opens the next, Esc leaves.";

/// Combo boxes, and the layouts of hidden pages, would go on asking for the room that they needed in another font.
void forgetSizeHints(const QWidget& parent) {
    for (QComboBox* box : parent.findChildren<QComboBox*>()) {
        QEvent change(QEvent::StyleChange);
        QCoreApplication::sendEvent(box, &change);
    }
    for (QLayout* layout : parent.findChildren<QLayout*>()) layout->invalidate();
}

} // namespace

Presenter::Presenter(QMainWindow& window) : QObject(&window), m_window(&window) {
    window.installEventFilter(this);
}

void Presenter::setPresenting(bool on) {
    if (on == presenting()) return;
    QFont font;
    if (on) {
        m_before = layout();
        m_statesBefore = m_window->windowState();
        for (QDockWidget* dock : m_window->findChildren<QDockWidget*>()) dock->hide();
        // About 32 lines to the screen, which reads from the back of a room.
        const double ratio = m_window->screen()->size().height() / (32.0 * m_window->fontMetrics().height());
        font.setPointSizeF(m_window->fontInfo().pointSizeF() * std::clamp(ratio, 1.4, 3.0));
        m_window->statusBar()->showMessage(keyHint, 6000);
    } else if (m_window->statusBar()->currentMessage() == keyHint) {
        m_window->statusBar()->clearMessage();
    }
    m_window->centralWidget()->setFont(font);
    scaleIcons(on ? font.pointSizeF() / m_window->fontInfo().pointSizeF() : 1);
    if (!on) forgetSizeHints(*m_window->centralWidget());
    // The menu bar is collapsed and not hidden, since hiding it would disable its shortcuts.
    m_window->menuBar()->setMaximumHeight(on ? 0 : QWIDGETSIZE_MAX);
    m_window->setWindowState(on ? m_statesBefore | Qt::WindowFullScreen : m_statesBefore);
    if (!on) m_window->restoreState(std::exchange(m_before, std::nullopt).value_or(WindowLayout()).panels);
    Q_EMIT changed();
}

void Presenter::scaleIcons(double ratio) {
    if (m_usualIconSizes.isEmpty())
        for (QToolButton* button : m_window->centralWidget()->findChildren<QToolButton*>())
            m_usualIconSizes.append({button, button->iconSize()});
    for (const auto& [button, size] : std::as_const(m_usualIconSizes))
        if (button) button->setIconSize(size * ratio);
    if (ratio == 1) m_usualIconSizes.clear();
}

WindowLayout Presenter::layout() const {
    return m_before.value_or(WindowLayout{m_window->saveGeometry(), m_window->saveState()});
}

bool Presenter::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::KeyPress || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape) return false;
    setPresenting(false);
    return true;
}

} // namespace lloyd
