#pragma once

#include "app/render/thumbnails.h"
#include "app/rows/row_list.h"
#include "gui/paint/display.h"

#include <QAbstractTableModel>

namespace lloyd {

class Playback;

/// One page of a list of rows, with the user's columns after a few that describe each row's place in the result.
///
/// It has only the rows that are in view, since Qt's headers and selection models take time and memory for each row.
class RowModel : public QAbstractTableModel {
public:
    static constexpr int pictureSide = 42;

    RowModel(const Playback& playback, const DisplayModel& display, QObject* parent);

    /// `page` may be null. The model is reset only if the columns change.
    void show(std::shared_ptr<const RowPage> page);
    const RowPage* page() const { return m_page.get(); }
    bool hasPictures() const { return !m_leading.empty() && m_leading.front() == Leading::Picture; }

    std::size_t inputRow(int row) const { return (*m_page->list)[m_page->first + row]; }

    /// What a column sorts by, in ascending order.
    RowSort sortOf(int column) const;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& cell, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    enum class Leading { Picture, Cluster, Strength, Distance };

    std::vector<Leading> leadingColumns(const RowList& list) const;
    void repaint();
    QVariant alignmentOf(int column) const;
    QString textOf(int row, Leading column) const;
    QVariant decorationOf(int row, Leading column) const;

    const Playback* m_playback;
    const DisplayModel* m_display;
    std::shared_ptr<const RowPage> m_page;
    std::vector<Leading> m_leading;
    int m_rows = 0;
    mutable Thumbnails m_thumbnails;
};

/// "3", "3 · big spenders" or "Noise", for a cluster's number or -1.
QString numberAndName(const ClusterStyles& styles, const Clusters& clusters, int cluster);

} // namespace lloyd
