#pragma once

#include <QTableView>

namespace lloyd {

class Commands;
class DisplayModel;
class Document;

/// The colour, size and centre of each cluster in the frame that is shown. The clusters of a table are
/// renamed and recoloured here.
class ClusterTable : public QTableView {
    Q_OBJECT
public:
    enum Column { Cluster, Size, Centroid, ColumnCount };

    ClusterTable(Document& document, const DisplayModel& display, Commands& commands);

Q_SIGNALS:
    /// The context menu of a row is about to open, and others may add their entries.
    void menuOpening(QMenu* menu, int row);

private:
    /// Moves to the run's result, which is what names and colours belong to. Returns the row that the current cluster
    /// has there.
    QModelIndex currentInResult();
    void rename();
    void recolor();
    void fitFirstColumn();
    void contextMenuEvent(QContextMenuEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    Document* m_document;
    const DisplayModel* m_display;
    QAction *m_rename, *m_recolor;
};

} // namespace lloyd
