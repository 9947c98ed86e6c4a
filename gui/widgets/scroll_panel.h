#pragma once

#include <QScrollArea>

namespace lloyd {

/// Holds a panel, and scrolls it where even its least size does not fit. So the window can always fit the screen,
/// which a Wayland compositor may enforce by ending the program.
class ScrollPanel : public QScrollArea {
    Q_OBJECT
public:
    enum class Kind {
        Snug,    ///< A side panel that is never taller than it needs to be.
        Growing, ///< A side panel that takes what room there is.
        Middle,  ///< The middle of the window, which scrolls sideways too.
    };

    /// Takes ownership of `panel`.
    ScrollPanel(QWidget* panel, Kind kind);

    /// The least height at which the panel does not scroll.
    int neededHeight() const { return widget()->heightForWidth(width()); }

Q_SIGNALS:
    void needChanged();

private:
    bool event(QEvent* event) override;

    Kind m_kind;
    int m_needed = 0;
};

} // namespace lloyd
