#pragma once

#include <QStackedWidget>
#include <map>

namespace lloyd {

class Document;
class MethodView;

/// Holds the chart of the method that is shown, under the scatter plot. `RowsArea` shows and hides it.
class ChartPane : public QStackedWidget {
public:
    ChartPane(Document& document, QWidget* parent);

    /// The shown method's chart, or null if it has none.
    const QWidget* chart() const { return m_chart; }

private:
    void showRun();

    Document* m_document;
    QWidget* m_chart = nullptr;
    std::map<const MethodView*, QWidget*> m_charts; ///< Each is made at first need, and may be null.
};

} // namespace lloyd
