#pragma once

#include <QStackedWidget>
#include <map>

namespace lloyd {

class Document;
class MethodView;

/// Holds the chart of the method that is shown, under the scatter plot. It is hidden for a method that has none.
class ChartPane : public QStackedWidget {
public:
    ChartPane(Document& document, QWidget* parent);

private:
    void showRun();

    Document* m_document;
    std::map<const MethodView*, QWidget*> m_charts; ///< Each is made at first need, and may be null.
};

} // namespace lloyd
