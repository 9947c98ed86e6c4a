#pragma once

#include "gui/tables/preview_models.h"

#include <QStyledItemDelegate>

class QAbstractItemView;

namespace lloyd {

/// Paints the histograms of a `ColumnList`, and opens a menu of roles at a click or Space on a role's cell.
class ColumnDelegate : public QStyledItemDelegate {
public:
    /// `view` shows `columns` through a proxy model, and owns the delegate.
    ColumnDelegate(QAbstractItemView& view, ColumnList& columns);

private:
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& cell) const override;
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& cell) override;
    void offerRoles(int column, QPoint place);

    QAbstractItemView* m_view;
    ColumnList* m_columns;
};

} // namespace lloyd
