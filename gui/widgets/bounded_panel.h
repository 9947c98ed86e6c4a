#pragma once

#include <QScrollArea>

namespace lloyd {

/// A scroll area as tall as its panel, unless that would push the bottom of the window off the screen.
class BoundedPanel : public QScrollArea {
public:
    /// Takes ownership of `panel`. `above` is the panel that it shares the height with.
    BoundedPanel(QWidget* panel, QWidget& above);

private:
    QSize sizeHint() const override;
    bool eventFilter(QObject* watched, QEvent* event) override;

    const QWidget* m_above;
};

} // namespace lloyd
