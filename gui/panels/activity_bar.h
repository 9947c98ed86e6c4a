#pragma once

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace lloyd {

class Session;

/// What the session is doing, how far it has come, and a button to cancel it. Appears once work has taken 300 ms.
class ActivityBar : public QWidget {
    Q_OBJECT
public:
    ActivityBar(const Session& session, QAction* cancel);

private:
    void showActivity();

    const Session* m_session;
    QLabel* m_text;
    QProgressBar* m_progress;
    QTimer m_timer;
};

} // namespace lloyd
