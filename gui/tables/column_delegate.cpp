#include "gui/tables/column_delegate.h"

#include <QAbstractItemView>
#include <QAbstractProxyModel>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

#include <algorithm>

namespace lloyd {
namespace {

int columnAt(const QModelIndex& cell) {
    return static_cast<const QAbstractProxyModel*>(cell.model())->mapToSource(cell).row();
}

void paintBars(QPainter& painter, const QRectF& area, const std::vector<std::size_t>& counts, const QColor& color) {
    if (counts.empty()) return;
    constexpr double widest = 10;
    const double width = std::min(area.width() / static_cast<double>(counts.size()), widest);
    const auto most = static_cast<double>(std::ranges::max(counts));
    for (double left = area.left(); const std::size_t count : counts) {
        // A bar of one row is still a pixel high, so that a long tail can be seen.
        const double height = count > 0 ? std::max(1.0, area.height() * static_cast<double>(count) / most) : 0;
        painter.fillRect(QRectF(left, area.bottom() - height, width > 4 ? width - 1 : width, height), color);
        left += width;
    }
}

} // namespace

ColumnDelegate::ColumnDelegate(QAbstractItemView& view, ColumnList& columns)
    : QStyledItemDelegate(&view), m_view(&view), m_columns(&columns) {
    view.setItemDelegate(this);
}

void ColumnDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& cell) const {
    QStyledItemDelegate::paint(painter, option, cell);
    const int column = columnAt(cell);
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    const QPalette::ColorRole ink = m_columns->ticked(column) ? QPalette::Highlight : QPalette::PlaceholderText;
    const QColor color = option.palette.color(selected ? QPalette::HighlightedText : ink);
    if (cell.column() == ColumnList::Histogram)
        paintBars(*painter, option.rect.adjusted(4, 3, -4, -3), m_columns->preview().histograms[column], color);
    if (cell.column() == ColumnList::RoleField) {
        painter->setPen(option.palette.color(selected ? QPalette::HighlightedText : QPalette::Text));
        painter->drawText(option.rect.adjusted(0, 0, -6, 0), Qt::AlignRight | Qt::AlignVCenter, "▾");
    }
}

bool ColumnDelegate::editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                                 const QModelIndex& cell) {
    if (cell.column() != ColumnList::RoleField) return QStyledItemDelegate::editorEvent(event, model, option, cell);
    const bool space = event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
    if (!space && event->type() != QEvent::MouseButtonRelease) return false;
    offerRoles(columnAt(cell), m_view->viewport()->mapToGlobal(option.rect.bottomLeft()));
    return true;
}

void ColumnDelegate::offerRoles(int column, QPoint place) {
    auto* menu = new QMenu(m_view);
    menu->setObjectName("roles");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    connect(m_columns, &ColumnList::modelAboutToBeReset, menu, &QMenu::close);
    for (std::size_t index = 0; index < roleNames.size(); ++index) {
        const auto role = static_cast<Role>(index);
        QAction* action =
            menu->addAction(titleOf(role), this, [this, column, role] { m_columns->chooseRole(column, role); });
        action->setCheckable(true);
        action->setChecked(role == m_columns->roleOf(column));
    }
    menu->popup(place);
}

} // namespace lloyd
