#include "gui/pages/profiles/summary_models.h"

#include "app/io/number_text.h"
#include "gui/paint/theme.h"
#include "gui/widgets/plain_text.h"

#include <algorithm>
#include <cmath>

namespace lloyd {

void SummaryModel::replace(PortraitsShown shown, int rows, const std::function<void()>& adopt) {
    const int columns = rows > 0 ? shown.count() + 1 : 0;
    const bool resetting = rows != m_rows || columns != m_columns;
    if (resetting) beginResetModel();
    m_shown = std::move(shown);
    m_rows = rows;
    m_columns = columns;
    adopt();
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
    const PortraitsShown::Entry entry = m_shown.entry(section - 1);
    if (role == Qt::DisplayRole) return entry.suggested ? QString::number(entry.cluster) : entry.title();
    if (role == Qt::ToolTipRole) return plainToolTip(entry.title());
    return role == Qt::DecorationRole ? swatchOf(entry.color) : QVariant();
}

QVariant SummaryModel::data(const QModelIndex& cell, int role) const {
    if (!cell.isValid()) return {};
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::BackgroundRole) return {};
    const Cell content = cellAt(cell.row(), cell.column() - 1);
    if (role == Qt::DisplayRole) return content.text;
    if (role == Qt::ToolTipRole) return content.details.isEmpty() ? QVariant() : plainToolTip(content.details);
    // Orange and blue can be told apart by colour-blind viewers too.
    return withOpacity(content.tint > 0 ? 0xe8743b : 0x3b8be8, 0.55 * std::abs(content.tint));
}

void ProfileModel::show(const PortraitsShown& shown) {
    std::vector<ProfileLine> lines = shown.clusters ? linesOf(shown.clusters->portrait) : std::vector<ProfileLine>();
    replace(shown, shown.clusters ? static_cast<int>(lines.size()) + 1 : 0, [&] { m_lines = std::move(lines); });
}

void ProfileModel::setShowing(Showing showing) {
    m_showing = showing;
    announce();
}

QString ProfileModel::rowTitle(int row) const {
    return row == 0 ? "Rows" : m_lines[row - 1].title();
}

SummaryModel::Cell ProfileModel::cellAt(int row, int entry) const {
    using enum Statistic;
    const Portrait& ofClusters = shown().clusters->portrait;
    const Portrait& portrait = entry < 0 ? ofClusters : *shown().entry(entry).portrait;
    const std::size_t group = entry < 0 ? portrait.groups() : shown().entry(entry).group;
    if (row == 0) {
        const auto size = static_cast<double>(portrait.sizes[group]);
        const QString share = formatShare(size / static_cast<double>(portrait.sizes.back()));
        return {m_showing == Showing::Share ? share : formatCount(size), share + " of the rows"};
    }
    const ProfileLine& listed = m_lines[row - 1];
    const ProfileLine line{&portrait.columns[listed.column - ofClusters.columns.data()], listed.level};
    if (line.column->profile.groups[group].count == 0) return {"–", "None of these rows has a value here."};

    const auto text = [&](Statistic statistic) { return figureText(portrait, line, group, statistic); };
    const bool level = line.column->isCategory();
    const QString mean = text(Mean), range = text(Least) + " to " + text(Greatest);
    const double standing = standingOf(portrait, line, group);
    Cell cell{QStringList{mean, level ? mean : mean + " ± " + text(Deviation), text(Median), level ? mean : range,
                          text(Sum), text(Share)}[static_cast<int>(m_showing)],
              level ? text(Sum) + " of these rows: " + mean + " of them, and " + text(Share) +
                          " of all that have this value"
                    : "Mean " + mean + ", standard deviation " + text(Deviation) + "\nMedian " + text(Median) +
                          ", from " + range,
              std::clamp(standing / 2, -1.0, 1.0)};
    if (entry >= 0 && !level)
        cell.details += "\nThe mean is " + formatNumber(std::abs(standing), 2) + " σ " +
                        (standing < 0 ? "below" : "above") + " that of all rows";
    return cell;
}

void CrossTableModel::show(PortraitsShown shown, std::shared_ptr<const ClusterSummary> summary) {
    // The two may be of different frames for a moment, which does no harm while their clusters are the same ones.
    const bool fits = summary && summary->crossTable && shown.clusters &&
                      summary->labelledBy->ids == shown.clusters->clusters->ids &&
                      summary->labelledBy->hasNoise == shown.clusters->clusters->hasNoise;
    shown.selection = nullptr;
    replace(std::move(shown), fits ? static_cast<int>(summary->grouping->names.size()) : 0,
            [&] { m_summary = summary; });
}

QString CrossTableModel::rowTitle(int row) const {
    return m_summary->grouping->names[row];
}

SummaryModel::Cell CrossTableModel::cellAt(int row, int entry) const {
    const std::optional<CrossTable>& table = m_summary->crossTable;
    if (!table) return {};
    const auto inGroup = static_cast<double>(table->categoryTotal(row));
    if (entry < 0) return {formatCount(inGroup)};
    const auto count = static_cast<double>(table->count(entry, row));
    if (count == 0) return {"0"};
    return {formatCount(count),
            formatShare(count / inGroup) + " of this group, and " +
                formatShare(count / static_cast<double>(table->clusterTotal(entry))) + " of this cluster",
            count / inGroup};
}

} // namespace lloyd
