#pragma once

#include "app/explore/cluster_summaries.h"

#include <QAbstractTableModel>

namespace lloyd {

/// A table of a `ClusterSummary`, with a column for all the rows and then one for each cluster and for any noise. Cells
/// are made as they are asked for, so it may have thousands of both.
class SummaryModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Shows `summary`, or nothing if it is null. Views keep their place unless the shape changes.
    void setSummary(std::shared_ptr<const ClusterSummary> summary);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_columns; }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& cell, int role) const override;

protected:
    struct Cell {
        QString text, details = {};
        double tint = 0; ///< From -1 to 1.
    };

    virtual int rowsOf(const ClusterSummary& summary) const = 0;
    virtual QString rowTitle(int row) const = 0;

    /// `cluster` is an index, or -1 for all the rows.
    virtual Cell cellAt(int row, int cluster) const = 0;

    const ClusterSummary& summary() const { return *m_summary; }
    void announce();

private:
    std::shared_ptr<const ClusterSummary> m_summary;
    int m_rows = 0, m_columns = 0;
};

/// The clusters' sizes, and then a row for each column in use. A cell is tinted by how far the cluster's mean lies from
/// that of all rows.
class ProfileModel : public SummaryModel {
public:
    enum class Statistic { Mean, MeanAndDeviation, Range };

    using SummaryModel::SummaryModel;
    void setStatistic(Statistic statistic);

private:
    int rowsOf(const ClusterSummary& summary) const override;
    QString rowTitle(int row) const override;
    Cell cellAt(int row, int cluster) const override;

    Statistic m_statistic = Statistic::Mean;
};

/// A row for each group. A cell is tinted by its share of the group.
class CrossTableModel : public SummaryModel {
public:
    using SummaryModel::SummaryModel;

private:
    int rowsOf(const ClusterSummary& summary) const override;
    QString rowTitle(int row) const override;
    Cell cellAt(int row, int cluster) const override;
};

} // namespace lloyd
