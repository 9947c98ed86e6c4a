#pragma once

#include <QWidget>

class QGridLayout;

namespace lloyd {

class Session;

/// Each contender's time, its ratio to the fastest, and its inertia. Hidden while there is no comparison.
class ComparisonTable : public QWidget {
    Q_OBJECT
public:
    explicit ComparisonTable(Session& session);

private:
    void fill();
    QWidget* addCell(int row, int column, const QString& text, int span = 1);

    const Session* m_session;
    QGridLayout* m_grid;
};

} // namespace lloyd
