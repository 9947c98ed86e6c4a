#pragma once

#include <QScrollArea>

namespace lloyd {

/// As tall as the panel inside it, unless that would push the window's foot off the screen. Then it scrolls.
class BoundedPanel : public QScrollArea {
public:
    /// Takes `panel` over. `above` is the panel that it shares the height with.
    BoundedPanel(QWidget* panel, QWidget& above);

private:
    QSize sizeHint() const override;
    bool eventFilter(QObject* watched, QEvent* event) override;

    const QWidget* m_above;
};

} // namespace lloyd
