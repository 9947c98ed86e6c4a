#pragma once

#include <QWidget>

class QGridLayout;

namespace lloyd {

class Document;

/// Each contender's time, its ratio to the fastest, and its inertia. Hidden while there is no comparison.
class ComparisonTable : public QWidget {
    Q_OBJECT
public:
    explicit ComparisonTable(Document& document, QWidget* parent = nullptr);

private:
    void fill();
    QWidget* addCell(int row, int column, const QString& text, int span = 1);

    const Document* m_document;
    QGridLayout* m_grid;
};

} // namespace lloyd
