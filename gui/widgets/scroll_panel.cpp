#include "gui/widgets/scroll_panel.h"

#include "gui/widgets/controls.h"

#include <QEvent>

namespace lloyd {
namespace {

/// A scroll area takes the height for a width as the least, though a layout answers with the height that it prefers.
class Holder : public QWidget {
public:
    int heightForWidth(int width) const override {
        return hasHeightForWidth() ? layout()->totalMinimumHeightForWidth(width) : minimumSizeHint().height();
    }
};

} // namespace

ScrollPanel::ScrollPanel(QWidget* panel, Height height) : m_height(height) {
    auto* holder = new Holder;
    makeStack(holder)->addWidget(panel);
    panel->setMinimumWidth(1); // The panel shrinks to make room for the scroll bar.
    setWidget(holder);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(2 * fontMetrics().height());
}

bool ScrollPanel::event(QEvent* event) {
    const bool handled = QScrollArea::event(event);
    if (event->type() != QEvent::LayoutRequest && event->type() != QEvent::Resize) return handled;
    const int needed = neededHeight();
    if (std::exchange(m_needed, needed) == needed) return handled;
    if (m_height == Height::Snug) setMaximumHeight(std::max(needed, minimumHeight()));
    Q_EMIT needChanged();
    return handled;
}

} // namespace lloyd
