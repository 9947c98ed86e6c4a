#pragma once

#include "app/explore/cluster_summaries.h"
#include "app/portrait/figures.h"
#include "gui/pages/profiles/portraits_shown.h"

#include <QAbstractTableModel>

namespace lloyd {

/// A table with a column for all the rows, and then one for each of some entries of the Profiles page. Cells are made
/// as they are asked for, so it may have thousands of rows and columns.
class SummaryModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_columns; }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& cell, int role) const override;

protected:
    struct Cell {
        QString text, details = {};
        double tint = 0; ///< From -1 to 1.
    };

    virtual QString rowTitle(int row) const = 0;

    /// `entry` is an index of `shown`, or -1 for all the rows.
    virtual Cell cellAt(int row, int entry) const = 0;

    /// Takes on a new content, which `adopt` completes. Views keep their place unless the shape changes.
    void replace(PortraitsShown shown, int rows, const std::function<void()>& adopt);
    const PortraitsShown& shown() const { return m_shown; }
    void announce();

private:
    PortraitsShown m_shown;
    int m_rows = 0, m_columns = 0;
};

/// The entries' sizes, and then a row for each column or level. A cell is tinted by how far the entry's mean lies from
/// that of all rows.
class ProfileModel : public SummaryModel {
public:
    enum class Showing { Mean, MeanAndDeviation, Median, Range, Sum, Share };

    using SummaryModel::SummaryModel;
    void show(const PortraitsShown& shown);
    void setShowing(Showing showing);

private:
    QString rowTitle(int row) const override;
    Cell cellAt(int row, int entry) const override;

    Showing m_showing = Showing::Mean;
    std::vector<ProfileLine> m_lines; ///< Those of the clusters' portrait. The selection's has the same columns.
};

/// A row for each group of another column. A cell is tinted by its share of the group.
class CrossTableModel : public SummaryModel {
public:
    using SummaryModel::SummaryModel;
    void show(PortraitsShown shown, std::shared_ptr<const ClusterSummary> summary);

private:
    QString rowTitle(int row) const override;
    Cell cellAt(int row, int entry) const override;

    std::shared_ptr<const ClusterSummary> m_summary;
};

} // namespace lloyd
