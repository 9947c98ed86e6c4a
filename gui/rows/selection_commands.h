#pragma once

#include "app/render/point_finder.h"
#include "app/rows/row_copier.h"
#include "gui/rows/lasso_overlay.h"

class QMenu;

namespace lloyd {

class Commands;
class NeighborFinder;
class RowsPane;
enum class RowFilter;

/// Fills the Select menu and the context menus of the plot and the table, and links those two views.
class SelectionCommands : public QObject {
    Q_OBJECT
public:
    /// The view owns this object.
    SelectionCommands(Commands& commands, Document& document, NeighborFinder& neighbors, ScatterView& view,
                      RowsPane& pane);

    /// Both take a label of the shown frame, such as a row of the Clusters panel. They do nothing without a table.
    void selectLabel(int label, Qt::KeyboardModifiers modifiers);
    void addLabelActions(QMenu& menu, int label);

Q_SIGNALS:
    /// An action needs the plot, or the table of rows, to be shown.
    void plotWanted();
    void rowsWanted();

    /// A point was clicked. The table goes to its row if it is shown, or is shown in answer to this.
    void pointPicked();

private:
    bool eventFilter(QObject* watched, QEvent* event) override;

    void addTool(const QString& text, Qt::Key key, LassoOverlay::Shape shape);
    void addSelectActions();
    void addListActions();
    void followNeighbors();
    void openMenu(QPoint globalPosition, std::optional<int> cluster);
    void addClusterActions(QMenu& menu, int cluster);
    void list(RowFilter filter, std::optional<int> cluster = {});

    const Table* table() const;
    std::optional<int> clusterOfLabel(int label) const;

    Commands* m_commands;
    Document* m_document;
    NeighborFinder* m_neighbors;
    ScatterView* m_view;
    RowsPane* m_pane;
    LassoOverlay* m_overlay;
    RowCopier m_copier;
    PointFinder m_finder;
    QPoint m_menuPosition;
    std::optional<std::size_t> m_picked; ///< The row that `m_neighbors` last had.
};

} // namespace lloyd
