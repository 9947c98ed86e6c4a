#pragma once

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace lloyd {

class Document;

/// What the document is doing, how far it has come, and a button to cancel it. Appears once work has taken 300 ms.
class ActivityBar : public QWidget {
    Q_OBJECT
public:
    ActivityBar(const Document& document, QAction* cancel);

private:
    void showActivity();

    const Document* m_document;
    QLabel* m_text;
    QProgressBar* m_progress;
    QTimer m_timer;
};

} // namespace lloyd
