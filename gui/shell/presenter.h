#pragma once

#include <QByteArray>
#include <QObject>
#include <QPointer>
#include <QToolButton>

#include <optional>

class QMainWindow;

namespace lloyd {

/// Where a window is, and how its panels are arranged.
struct WindowLayout {
    QByteArray geometry, panels;
};

/// Shows a window's middle alone, on the full screen and in large type. Escape leaves, if nothing else takes that key.
class Presenter : public QObject {
    Q_OBJECT
public:
    explicit Presenter(QMainWindow& window);

    bool presenting() const { return m_before.has_value(); }
    void setPresenting(bool on);

    /// The window's layout outside of presenting.
    WindowLayout layout() const;

Q_SIGNALS:
    void changed();

private:
    /// Makes the icons in the middle this many times their usual size.
    void scaleIcons(double ratio);
    bool eventFilter(QObject* watched, QEvent* event) override;

    QMainWindow* m_window;
    std::optional<WindowLayout> m_before;
    Qt::WindowStates m_statesBefore;
    QList<std::pair<QPointer<QToolButton>, QSize>> m_usualIconSizes;
};

} // namespace lloyd
