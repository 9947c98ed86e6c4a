#pragma once

#include <QScrollArea>

namespace lloyd {

/// Holds a panel, and scrolls it where even its least height does not fit. So no panel makes the window taller.
class ScrollPanel : public QScrollArea {
    Q_OBJECT
public:
    /// Whether the panel is never taller than it needs to be, or takes what room there is.
    enum class Height { Snug, Growing };

    /// Takes ownership of `panel`.
    ScrollPanel(QWidget* panel, Height height);

    /// The least height at which the panel does not scroll.
    int neededHeight() const { return widget()->heightForWidth(width()); }

Q_SIGNALS:
    void needChanged();

private:
    bool event(QEvent* event) override;

    Height m_height;
    int m_needed = 0;
};

} // namespace lloyd
