#pragma once

#include <QWidget>

namespace lloyd {

class ChartPane;
class Commands;
class Page;
class PageContext;
class RowsPane;
class ScatterView;

/// Holds a page's figure, with a table's rows and the strip of the selection under it.
///
/// The rows and a method's chart take turns in the room under the plot. A chart comes first when its method is chosen,
/// since that is where the method is tuned.
class RowsArea : public QWidget {
    Q_OBJECT
public:
    /// `charts` is a part of `figure`.
    RowsArea(PageContext& context, QWidget& figure, ChartPane& charts);

    void addActions(Commands& commands, Page& page, ScatterView& view);

    /// Whether a table's rows are listed until the user chooses otherwise.
    void setRowsWanted(bool wanted);

private:
    bool hasTable() const;
    void showRows(bool shown);
    void arrange();

    PageContext* m_context;
    ChartPane* m_charts;
    RowsPane* m_pane;
    QAction* m_toggle = nullptr;
    bool m_rowsWanted = true;
    const QWidget* m_coveredChart = nullptr; ///< The chart that has given way to the rows.
};

} // namespace lloyd
