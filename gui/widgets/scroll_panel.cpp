#include "gui/widgets/scroll_panel.h"

#include "gui/widgets/controls.h"

#include <QEvent>

namespace lloyd {
namespace {

/// A scroll area takes the height for a width as the least, though a layout answers with the height that it prefers.
class Holder : public QWidget {
public:
    explicit Holder(bool wraps) : m_wraps(wraps) {}

    int heightForWidth(int width) const override {
        return m_wraps && hasHeightForWidth() ? layout()->totalMinimumHeightForWidth(width)
                                              : minimumSizeHint().height();
    }

private:
    bool m_wraps; ///< False for the tabs, which can only tell the height that their tallest page prefers.
};

} // namespace

ScrollPanel::ScrollPanel(QWidget* panel, Kind kind) : m_kind(kind) {
    auto* holder = new Holder(kind != Kind::Middle);
    makeStack(holder)->addWidget(panel);
    setWidget(holder);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setMinimumHeight(2 * fontMetrics().height());
    if (kind == Kind::Middle) return;
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    panel->setMinimumWidth(1); // The panel shrinks to make room for the scroll bar.
}

bool ScrollPanel::event(QEvent* event) {
    const bool handled = QScrollArea::event(event);
    if (event->type() != QEvent::LayoutRequest && event->type() != QEvent::Resize) return handled;
    const int needed = neededHeight();
    if (std::exchange(m_needed, needed) == needed) return handled;
    if (m_kind == Kind::Snug) setMaximumHeight(std::max(needed, minimumHeight()));
    Q_EMIT needChanged();
    return handled;
}

} // namespace lloyd
