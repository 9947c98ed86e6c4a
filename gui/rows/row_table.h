#pragma once

#include "app/rows/row_selector.h"

#include <QTableView>

namespace lloyd {

class DisplayModel;
class Playback;
class RowBrowser;
class RowModel;

/// Shift adds to the selection, and Ctrl takes from it.
Combine combineFor(Qt::KeyboardModifiers modifiers);

/// A browser's list of rows. Its model holds one page, so it scrolls through the list by a scroll bar of its own.
///
/// One row may be *marked*: the keys move from it, and the plot points it out. Selected rows are the document's.
class RowTable : public QTableView {
    Q_OBJECT
public:
    RowTable(const Playback& playback, RowBrowser& browser, RowSelector& selector, const DisplayModel& display);

    /// The owner puts this beside the table.
    QScrollBar* scrollBar() const { return m_bar; }

    /// An input row.
    std::optional<std::size_t> marked() const { return m_marked; }
    void mark(std::optional<std::size_t> inputRow);

    /// The marked row's cluster, or -1 for noise.
    std::optional<int> markedCluster() const;

    /// Marks a row and scrolls to it.
    void reveal(std::size_t inputRow);

Q_SIGNALS:
    void markChanged();
    /// The user asks for the marked row's context menu.
    void menuWanted(QPoint globalPosition);

private:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent*) override {}
    void contextMenuEvent(QContextMenuEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    void showPage();
    void fitColumns();
    void showSort();
    void sortBy(int column);
    void askForPage();

    /// Marks the row at a position of the list, or the nearest that there is, and scrolls to it.
    void moveTo(qint64 position);
    void selectUpToMark(Combine how);
    void showCursor();

    RowBrowser* m_browser;
    RowSelector* m_selector;
    RowModel* m_model;
    QScrollBar* m_bar;
    std::optional<std::size_t> m_marked;
    /// The marked row's position in the list, where that is known; and where a range of rows begins.
    std::optional<std::size_t> m_position, m_anchor;
    int m_column = 0;
    int m_fittedRows = 0; ///< The columns are fitted again to a page with more rows than this.
    std::optional<Combine> m_dragging;
};

} // namespace lloyd
