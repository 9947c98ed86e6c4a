#include "gui/pages/profiles/summary_models.h"

#include "app/io/number_text.h"
#include "app/subjects/table_subject.h"
#include "app/tables/table_words.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/theme.h"
#include "gui/widgets/plain_text.h"

#include <QPixmap>

#include <algorithm>
#include <cmath>

namespace lloyd {

void SummaryModel::setSummary(std::shared_ptr<const ClusterSummary> summary) {
    const int rows = summary ? rowsOf(*summary) : 0, columns = rows > 0 ? summary->labelledBy->labelCount() + 1 : 0;
    const bool resetting = rows != m_rows || columns != m_columns;
    if (resetting) beginResetModel();
    m_summary = std::move(summary);
    m_rows = rows;
    m_columns = columns;
    resetting ? endResetModel() : announce();
}

void SummaryModel::announce() {
    if (m_rows == 0) return;
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, m_columns - 1);
    Q_EMIT headerDataChanged(Qt::Vertical, 0, m_rows - 1);
    Q_EMIT dataChanged(index(0, 0), index(m_rows - 1, m_columns - 1));
}

QVariant SummaryModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (section < 0 || section >= (orientation == Qt::Vertical ? m_rows : m_columns)) return {};
    if (orientation == Qt::Vertical) {
        if (role == Qt::ToolTipRole) return plainToolTip(rowTitle(section));
        return role == Qt::DisplayRole ? rowTitle(section) : QVariant();
    }
    if (section == 0) return role == Qt::DisplayRole ? "All" : QVariant();
    const int cluster = section - 1;
    const bool noise = cluster == m_summary->labelledBy->count();
    if (role == Qt::DisplayRole) return noise ? "Noise" : QString::number(cluster);
    if (role == Qt::ToolTipRole)
        return noise ? "The rows that are in no cluster" : "Cluster " + QString::number(cluster);
    if (role != Qt::DecorationRole) return {};
    QPixmap swatch(12, 12);
    swatch.fill(clusterColor(noise ? -1 : m_summary->labelledBy->ids[cluster]));
    return swatch;
}

QVariant SummaryModel::data(const QModelIndex& cell, int role) const {
    if (!cell.isValid()) return {};
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::BackgroundRole) return {};
    const Cell content = cellAt(cell.row(), cell.column() - 1);
    if (role == Qt::DisplayRole) return content.text;
    if (role == Qt::ToolTipRole) return content.details;
    // Orange and blue can be told apart by colour-blind viewers too.
    return withOpacity(content.tint > 0 ? 0xe8743b : 0x3b8be8, 0.55 * std::abs(content.tint));
}

void ProfileModel::setStatistic(Statistic statistic) {
    m_statistic = statistic;
    announce();
}

int ProfileModel::rowsOf(const ClusterSummary& summary) const {
    return summary.profile ? static_cast<int>(summary.profile->whole.columns.size()) + 1 : 0;
}

QString ProfileModel::rowTitle(int row) const {
    const Table& table = *summary().subject->tableFile();
    return row == 0 ? "Rows" : featureTitle(table, row - 1);
}

SummaryModel::Cell ProfileModel::cellAt(int row, int cluster) const {
    const std::optional<Profile>& profile = summary().profile;
    if (!profile) return {};
    const GroupProfile& group = cluster < 0 ? profile->whole : profile->clusters[cluster];
    const auto size = static_cast<double>(group.size);
    if (row == 0)
        return {formatCount(size), formatShare(size / static_cast<double>(profile->whole.size)) + " of the rows"};
    if (group.size == 0) return {"–"};

    const std::size_t column = row - 1;
    const ColumnSummary &own = group.columns[column], &all = profile->whole.columns[column];
    if (std::isnan(own.mean)) return {"–", "Every row of this cluster has a gap here."};
    const bool times = summary().subject->tableFile()->codingOf(column).form == Coding::Form::Time;
    const auto shown = [&](double value) { return formatValue(*summary().subject, column, value); };
    const QString mean = shown(own.mean), deviation = times ? formatNumber(own.deviation / 86'400, 3) + " days"
                                                            : formatNumber(own.deviation, 3);
    const QString range = shown(own.min) + " to " + shown(own.max);
    const double distance = all.deviation > 0 ? (own.mean - all.mean) / all.deviation : 0;
    Cell cell{QStringList{mean, mean + " ± " + deviation, range}[static_cast<int>(m_statistic)],
              "Mean " + mean + ", standard deviation " + deviation + "\nFrom " + range,
              std::clamp(distance / 2, -1.0, 1.0)};
    if (cluster >= 0)
        cell.details += "\nThe mean is " + formatNumber(std::abs(distance), 2) + " σ " +
                        (distance < 0 ? "below" : "above") + " that of all rows";
    return cell;
}

int CrossTableModel::rowsOf(const ClusterSummary& summary) const {
    return summary.crossTable ? summary.crossTable->categories() : 0;
}

QString CrossTableModel::rowTitle(int row) const {
    return summary().grouping->names[row];
}

SummaryModel::Cell CrossTableModel::cellAt(int row, int cluster) const {
    const std::optional<CrossTable>& table = summary().crossTable;
    if (!table) return {};
    const auto inGroup = static_cast<double>(table->categoryTotal(row));
    if (cluster < 0) return {formatCount(inGroup)};
    const auto count = static_cast<double>(table->count(cluster, row));
    if (count == 0) return {"0"};
    return {formatCount(count),
            formatShare(count / inGroup) + " of this group, and " +
                formatShare(count / static_cast<double>(table->clusterTotal(cluster))) + " of this cluster",
            count / inGroup};
}

} // namespace lloyd
