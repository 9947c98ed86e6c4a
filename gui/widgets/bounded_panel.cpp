#include "gui/widgets/bounded_panel.h"

#include <QEvent>
#include <QScreen>

#include <algorithm>

namespace lloyd {

BoundedPanel::BoundedPanel(QWidget* panel, QWidget& above) : m_above(&above) {
    panel->setMinimumWidth(1); // The panel shrinks to make room for the scroll bar.
    setWidget(panel);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (QWidget* watched : {panel, &above}) watched->installEventFilter(this);
}

QSize BoundedPanel::sizeHint() const {
    constexpr int otherLines = 17; // The frame, the bars, the docks' titles and a little of the panel below.
    const int room =
        screen()->availableSize().height() - m_above->sizeHint().height() - otherLines * fontMetrics().height();
    const QSize whole = widget()->sizeHint();
    return {whole.width(), std::min(whole.height(), std::max(room, minimumSizeHint().height()))};
}

bool BoundedPanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::LayoutRequest) updateGeometry();
    return QScrollArea::eventFilter(watched, event);
}

} // namespace lloyd
