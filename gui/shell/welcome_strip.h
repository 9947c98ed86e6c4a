#pragma once

#include <QWidget>

namespace lloyd {

/// A strip that shows a newcomer where to begin: with a lesson, a table or a photo. It starts hidden.
class WelcomeStrip : public QWidget {
    Q_OBJECT
public:
    WelcomeStrip();

    /// Whether the user has closed the strip, which is then never shown again.
    bool dismissed() const { return m_dismissed; }
    void setDismissed(bool dismissed) { m_dismissed = dismissed; }

    /// Shows the strip, unless it was dismissed.
    void greet() { setHidden(m_dismissed); }

Q_SIGNALS:
    void lessonWanted();
    void tableWanted();
    void photoWanted();

private:
    void paintEvent(QPaintEvent* event) override;

    bool m_dismissed = false;
};

} // namespace lloyd
