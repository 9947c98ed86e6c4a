#pragma once

#include "gui/pages/profiles/portraits_shown.h"

#include <QAbstractTableModel>

namespace lloyd {

/// A row for each entry of the Profiles page, with its name, size and stability. A cluster's name can be edited.
class EntryModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column { Number, Name, Rows, Stability };

    using QAbstractTableModel::QAbstractTableModel;

    /// Views keep their place unless the number of entries changes.
    void show(PortraitsShown shown);
    const PortraitsShown& shown() const { return m_shown; }

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_shown.count(); }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : Stability + 1; }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& cell, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& cell) const override;
    bool setData(const QModelIndex& cell, const QVariant& value, int role) override;

Q_SIGNALS:
    void renamed(int id, const QString& name);

private:
    PortraitsShown m_shown;
};

} // namespace lloyd
