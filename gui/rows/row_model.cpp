#include "gui/rows/row_model.h"

#include "app/io/number_text.h"
#include "app/playback/playback.h"
#include "app/runs/cluster_names.h"
#include "app/tables/table_words.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/marks.h"
#include "gui/widgets/plain_text.h"

#include <QGuiApplication>

namespace lloyd {

QString numberAndName(const ClusterStyles& styles, const Clusters& clusters, int cluster) {
    if (cluster < 0) return "Noise";
    const QString name = clusterName(styles, clusters, cluster);
    return QString::number(cluster) + (name.isEmpty() ? "" : " · " + name);
}

RowModel::RowModel(const Playback& playback, const DisplayModel& display, QObject* parent)
    : QAbstractTableModel(parent),
      m_playback(&playback),
      m_display(&display),
      m_thumbnails(playback.engine(), [this] { repaint(); }) {
    connect(&display, &DisplayModel::changed, this, [this] { show(m_page); });
}

std::vector<RowModel::Leading> RowModel::leadingColumns(const RowList& list) const {
    std::vector<Leading> columns;
    if (m_display->value().pictures) columns.push_back(Leading::Picture);
    columns.push_back(Leading::Cluster);
    if (list.strengthName()) columns.push_back(Leading::Strength);
    if (list.request().view.filter == RowFilter::Neighbors) columns.push_back(Leading::Distance);
    return columns;
}

void RowModel::show(std::shared_ptr<const RowPage> page) {
    const int rows = page ? static_cast<int>(page->cells.size()) : 0, before = m_rows;
    std::vector<Leading> leading = page ? leadingColumns(*page->list) : std::vector<Leading>();
    const bool resets =
        leading != m_leading || (page && page->list->request().subject != m_page->list->request().subject);
    if (resets)
        beginResetModel();
    else if (rows != before)
        rows > before ? beginInsertRows({}, before, rows - 1) : beginRemoveRows({}, rows, before - 1);
    m_page = std::move(page);
    m_leading = std::move(leading);
    m_rows = rows;
    if (resets)
        endResetModel();
    else if (rows != before)
        rows > before ? endInsertRows() : endRemoveRows();
    repaint();
}

void RowModel::repaint() {
    if (m_rows == 0) return;
    Q_EMIT dataChanged(index(0, 0), index(m_rows - 1, columnCount() - 1));
    Q_EMIT headerDataChanged(Qt::Vertical, 0, m_rows - 1);
}

int RowModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() || !m_page ? 0 : static_cast<int>(m_leading.size() + m_page->list->table().columns.size());
}

RowSort RowModel::sortOf(int column) const {
    if (column >= std::ssize(m_leading)) return {RowSort::Key::Column, column - m_leading.size()};
    if (m_leading[column] == Leading::Cluster) return {RowSort::Key::Cluster};
    return {m_leading[column] == Leading::Strength ? RowSort::Key::Strength : RowSort::Key::None};
}

QVariant RowModel::alignmentOf(int column) const {
    const RowSort by = sortOf(column);
    const bool text =
        by.key == RowSort::Key::Cluster ||
        (by.key == RowSort::Key::Column && m_page->list->table().columns[by.column].kind == ColumnKind::Text);
    return static_cast<int>(Qt::AlignVCenter | (text ? Qt::AlignLeft : Qt::AlignRight));
}

QString RowModel::textOf(int row, Leading column) const {
    const RowList& list = *m_page->list;
    const std::optional<std::size_t> clustered = list.table().rowMap.clusteredRow(inputRow(row));
    if (!clustered) return column == Leading::Cluster ? "Left out" : "";
    if (column == Leading::Strength) return QString::number(list.strengthOf(inputRow(row)), 'f', 2);
    if (const auto cluster = list.clusterOf(inputRow(row)); cluster && column == Leading::Cluster)
        return numberAndName(m_display->value().annotations.styles, *list.request().clusters, *cluster);
    if (column != Leading::Distance) return {};
    const auto& members = list.request().neighborhood->members;
    return formatNumber(std::ranges::find(members, *clustered, &Neighborhood::Member::row)->distance, 4);
}

QVariant RowModel::decorationOf(int row, Leading column) const {
    const Display& display = m_display->value();
    if (const auto cluster = m_page->list->clusterOf(inputRow(row)); cluster && column == Leading::Cluster) {
        const int id = *cluster < 0 ? -1 : m_page->list->request().clusters->ids[*cluster];
        return QColor::fromRgb(colorOfCluster(m_playback->run()->colors, display.annotations.styles, id));
    }
    const QImage picture = column == Leading::Picture ? m_thumbnails.of(display.pictures, inputRow(row)) : QImage();
    if (picture.isNull()) return {};
    const double ratio = qGuiApp->devicePixelRatio();
    QImage fitted =
        picture.scaled(QSize(pictureSide, pictureSide) * ratio, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    fitted.setDevicePixelRatio(ratio);
    return fitted;
}

QVariant RowModel::data(const QModelIndex& cell, int role) const {
    if (!cell.isValid()) return {};
    const bool leads = cell.column() < std::ssize(m_leading);
    if (role == Qt::TextAlignmentRole) return alignmentOf(cell.column());
    if (role == Qt::DecorationRole && leads) return decorationOf(cell.row(), m_leading[cell.column()]);
    const bool selected = m_display->value().annotations.selection.contains(inputRow(cell.row()));
    if (role == Qt::BackgroundRole && selected) return withOpacity(QColor(selectionColor), 0.2);
    if (role == Qt::AccessibleDescriptionRole && selected) return "selected";
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
    if (leads) {
        const QString text = textOf(cell.row(), m_leading[cell.column()]);
        return role == Qt::DisplayRole || text.isEmpty() ? text : plainToolTip(text);
    }
    const std::string& text = m_page->cells[cell.row()][cell.column() - m_leading.size()];
    constexpr std::size_t longestToolTip = 2000;
    if (role == Qt::DisplayRole || text.empty()) return oneLine(text);
    return plainToolTip(QString::fromStdString(text.substr(0, longestToolTip)));
}

QVariant RowModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (section < 0 || section >= (orientation == Qt::Vertical ? m_rows : columnCount())) return {};
    if (orientation == Qt::Vertical) {
        if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignVCenter | Qt::AlignRight);
        return role == Qt::DisplayRole ? formatCount(static_cast<double>(inputRow(section) + 1)) : QVariant();
    }
    if (role == Qt::TextAlignmentRole) return alignmentOf(section);
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
    QString title;
    if (section >= std::ssize(m_leading)) {
        title = columnTitle(m_page->list->table().columns, section - m_leading.size());
    } else {
        title = QStringList{"Picture", "Cluster", m_page->list->strengthName(),
                            "Distance"}[static_cast<int>(m_leading[section])];
        title.replace(0, 1, title.left(1).toUpper());
    }
    return role == Qt::DisplayRole ? title : plainToolTip(title);
}

} // namespace lloyd
