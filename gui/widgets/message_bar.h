#pragma once

#include <QWidget>

class QLabel;

namespace lloyd {

/// A strip for errors and notes that never blocks the window. Hidden while it has none.
class MessageBar : public QWidget {
    Q_OBJECT
public:
    /// `name` is the object name of its text.
    explicit MessageBar(const QString& name);

    /// Each adds a sentence to those that are shown.
    void showError(const QString& message);
    void showNote(const QString& message);
    void clear();

private:
    void paintEvent(QPaintEvent* event) override;

    QLabel* m_text;
    QStringList m_messages;
    bool m_hasError = false;
};

} // namespace lloyd
