#include "gui/panels/cluster_table.h"

#include "app/io/number_text.h"
#include "app/playback/playback.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/display.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/plain_text.h"

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace lloyd {
namespace {

class ClusterModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void show(const Moment& moment, bool falseColors) {
        const int rows = moment.frame() ? moment.frame()->shown->labelCount() : 0;
        const bool resetting = rows != rowCount({}) || moment.run != m_moment.run;
        if (resetting) beginResetModel();
        m_moment = moment;
        m_colors = rows > 0 ? frameColors(*moment.subject(), *moment.frame(), falseColors) : std::vector<Argb>();
        if (resetting)
            endResetModel();
        else if (rows > 0)
            Q_EMIT dataChanged(index(0, 0), index(rows - 1, ClusterTable::ColumnCount - 1));
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_colors.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : ClusterTable::ColumnCount;
    }

    QVariant headerData(int column, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal) return {};
        if (role == Qt::TextAlignmentRole) return alignment(column);
        if (role != Qt::DisplayRole) return {};
        const Subject::Words words = m_moment.subject() ? m_moment.subject()->words : Subject::Words();
        const bool hasCenters = !m_moment.run || m_moment.run->settings.method().hasCenters;
        return QStringList{"Cluster", words.sizes, hasCenters ? words.center : ""}[column];
    }

    QVariant data(const QModelIndex& cell, int role) const override {
        if (!cell.isValid()) return {};
        if (role == Qt::TextAlignmentRole) return alignment(cell.column());
        if (role == Qt::DecorationRole && cell.column() == ClusterTable::Cluster)
            return QColor::fromRgba(m_colors[cell.row()]);
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
        const Frame& frame = *m_moment.frame();
        const bool noise = cell.row() == frame.shown->count();
        if (cell.column() == ClusterTable::Cluster) return noise ? "Noise" : QString::number(cell.row());
        if (cell.column() == ClusterTable::Size)
            return !noise && frame.sizes.empty() ? "–" : formatCount(noise ? frame.noise : frame.sizes[cell.row()]);
        if (noise || frame.shown->centers.empty()) return {};
        const std::size_t columns = m_moment.subject()->info.columns;
        const auto center = std::span(frame.shown->centers).subspan(cell.row() * columns, columns);
        const QString text = m_moment.subject()->pointText(center, role == Qt::ToolTipRole);
        return role == Qt::ToolTipRole ? plainToolTip(text) : text;
    }

private:
    static QVariant alignment(int column) {
        return static_cast<int>(Qt::AlignVCenter | (column == ClusterTable::Cluster ? Qt::AlignLeft : Qt::AlignRight));
    }

    Moment m_moment;
    std::vector<Argb> m_colors;
};

/// Drops whole coordinates where there is no room, since a clipped number would be misread.
class CentroidDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& cell) const override {
        QStyledItemDelegate::initStyleOption(option, cell);
        QStringList parts = option->text.split(' ');
        while (parts.size() > 1 && option->fontMetrics.horizontalAdvance(option->text) > option->rect.width() - 8) {
            parts.removeLast();
            option->text = parts.join(' ') + " …";
        }
    }
};

} // namespace

ClusterTable::ClusterTable(const Playback& playback, const DisplayModel& display) {
    auto* clusters = new ClusterModel(this);
    setModel(clusters);
    makePlain(*this, "Clusters");
    setFrameShape(QFrame::NoFrame);
    setAlternatingRowColors(true);
    setIconSize({12, 12});
    verticalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    setColumnWidth(Centroid, 1); // The last column stretches from this minimum.
    setItemDelegateForColumn(Centroid, new CentroidDelegate(this));
    connect(&playback, &Playback::runReplaced, this, [this, &playback] {
        const QString most = formatCount(static_cast<double>(playback.run()->subject->info.totalWeight));
        setColumnWidth(Size,
                       std::max(fontMetrics().horizontalAdvance(most), fontMetrics().horizontalAdvance("Points")) + 12);
    });

    const auto refresh = [this, clusters, &playback, &display] {
        const Frame* frame = playback.moment().frame();
        setColumnWidth(Cluster,
                       fontMetrics().horizontalAdvance(frame && frame->shown->hasNoise ? "Noise " : "0000") + 28);
        clusters->show(playback.moment(), display.value().labelMap);
    };
    connect(&playback, &Playback::frameChanged, this, refresh);
    connect(&display, &DisplayModel::changed, this, refresh);
}

} // namespace lloyd
