#include "gui/rows/row_table.h"

#include "app/io/number_text.h"
#include "app/rows/row_browser.h"
#include "gui/paint/marks.h"
#include "gui/rows/row_model.h"
#include "gui/widgets/controls.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

namespace lloyd {
namespace {

/// Whether the table uses a key for itself while it has the focus. Most of these are playback's otherwise.
bool isTableKey(const QKeyEvent& event) {
    static const QList<int> keys{Qt::Key_Up,    Qt::Key_Down,   Qt::Key_PageUp, Qt::Key_PageDown,
                                 Qt::Key_Home,  Qt::Key_End,    Qt::Key_Left,   Qt::Key_Right,
                                 Qt::Key_Space, Qt::Key_Return, Qt::Key_Enter};
    return keys.contains(event.key()) && !(event.modifiers() & Qt::AltModifier);
}

int narrowed(std::size_t count) {
    return static_cast<int>(std::min<std::size_t>(count, std::numeric_limits<int>::max()));
}

} // namespace

Combine combineFor(Qt::KeyboardModifiers modifiers) {
    if (modifiers & Qt::ControlModifier) return Combine::Subtract;
    return modifiers & Qt::ShiftModifier ? Combine::Add : Combine::Replace;
}

RowTable::RowTable(const Playback& playback, RowBrowser& browser, RowSelector& selector, const DisplayModel& display)
    : m_browser(&browser),
      m_selector(&selector),
      m_model(new RowModel(playback, display, this)),
      m_bar(new QScrollBar(Qt::Vertical, this)) {
    setModel(m_model);
    makePlain(*this, "Table of rows");
    setFrameShape(QFrame::NoFrame);
    setAutoScroll(false);
    setIconSize({10, 10});
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setSectionsClickable(true);
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &RowTable::sortBy);
    connect(m_model, &RowModel::modelReset, this, &RowTable::fitColumns);
    connect(m_bar, &QScrollBar::valueChanged, this, &RowTable::askForPage);
    connect(&browser, &RowBrowser::pageChanged, this, &RowTable::showPage);
    connect(&browser, &RowBrowser::viewChanged, this, &RowTable::showSort);
    connect(&browser, &RowBrowser::located, this, [this](std::size_t position) {
        m_position = m_anchor = position;
        const int at = narrowed(position), first = m_bar->value(), count = m_bar->pageStep();
        if (at >= first && at - first < count) return showCursor();
        m_bar->setMaximum(std::max(m_bar->maximum(), at)); // The page of a new list may be yet to come.
        m_bar->setValue(at - count / 2);
    });
}

void RowTable::showPage() {
    const std::shared_ptr<const RowPage>& page = m_browser->page();
    const RowPage* before = m_model->page();
    const bool sameView = page && before && page->list->request().view == before->list->request().view &&
                          page->list->request().neighborhood == before->list->request().neighborhood;
    const bool sameList = sameView && page->list == before->list;
    const std::size_t size = page ? page->list->size() : 0;
    if (!sameList && !(m_position < size && m_position && (*page->list)[*m_position] == m_marked))
        m_position = m_anchor = std::nullopt;
    m_model->show(page);
    // A list of neighbours gets the marked row only once they are found.
    if (!page || (!sameView && m_marked && !page->list->members().contains(*m_marked) &&
                  page->list->request().view.filter != RowFilter::Neighbors))
        mark({});
    if (!sameList) {
        // A new view starts at the top, unless a row has been located in it.
        if (!sameView && !m_position) m_bar->setValue(0);
        askForPage();
    }
    if (m_model->rowCount() > m_fittedRows) fitColumns();
    showCursor();
}

void RowTable::askForPage() {
    const int count = std::max(1, viewport()->height() / verticalHeader()->defaultSectionSize());
    const RowPage* page = m_model->page();
    m_bar->setPageStep(count);
    m_bar->setMaximum(std::max(0, narrowed(page ? page->list->size() : 0) - count));
    m_browser->setWindow(m_bar->value(), count);
}

void RowTable::fitColumns() {
    if (!m_model->page()) return;
    constexpr int enoughRows = 4;
    m_fittedRows = m_model->rowCount() >= enoughRows ? std::numeric_limits<int>::max() : m_model->rowCount();
    const QFontMetrics metrics = fontMetrics();
    const int digit = metrics.horizontalAdvance('0');
    verticalHeader()->setDefaultSectionSize(m_model->hasPictures() ? RowModel::pictureSide + 2 : metrics.height() + 5);
    const auto rows = static_cast<double>(m_model->page()->list->table().rowMap.inputRows());
    verticalHeader()->setFixedWidth(metrics.horizontalAdvance(formatCount(rows)) + 2 * digit);
    horizontalHeader()->setDefaultSectionSize(13 * digit);
    // Measuring more columns than these would hold up the window.
    constexpr int mostFitted = 60;
    for (int column = 0; column < std::min(m_model->columnCount(), mostFitted); ++column) {
        int width = metrics.horizontalAdvance(m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
        for (int row = 0; row < m_model->rowCount(); ++row)
            width = std::max(width, metrics.horizontalAdvance(m_model->index(row, column).data().toString()));
        if (m_model->sortOf(column).key == RowSort::Key::Cluster) width = std::max(width, 18 * digit);
        setColumnWidth(column, std::min(width + 4 * digit, 40 * digit));
    }
    showSort();
    askForPage();
}

void RowTable::showSort() {
    const RowSort sort = m_browser->view().sort;
    int sorted = -1;
    for (int column = 0; column < m_model->columnCount() && sort.key != RowSort::Key::None; ++column)
        if (m_model->sortOf(column) == RowSort{sort.key, sort.column}) sorted = column;
    horizontalHeader()->setSortIndicatorShown(sorted >= 0);
    horizontalHeader()->setSortIndicator(sorted, sort.descending ? Qt::DescendingOrder : Qt::AscendingOrder);
}

void RowTable::sortBy(int column) {
    RowView view = m_browser->view();
    const RowSort ascending = m_model->sortOf(column), descending{ascending.key, ascending.column, true};
    view.sort = view.sort == descending || ascending == RowSort() ? RowSort()
                : view.sort == ascending                          ? descending
                                                                  : ascending;
    m_browser->setView(view);
    showSort();
}

void RowTable::mark(std::optional<std::size_t> inputRow) {
    if (std::exchange(m_marked, inputRow) == inputRow) return;
    m_position.reset();
    viewport()->update();
    Q_EMIT markChanged();
}

std::optional<int> RowTable::markedCluster() const {
    return m_marked && m_model->page() ? m_model->page()->list->clusterOf(*m_marked) : std::nullopt;
}

void RowTable::reveal(std::size_t inputRow) {
    mark(inputRow);
    m_browser->locate(inputRow);
}

void RowTable::moveTo(qint64 position) {
    const RowList& list = *m_model->page()->list;
    const auto at = static_cast<std::size_t>(std::clamp<qint64>(position, 0, static_cast<qint64>(list.size()) - 1));
    mark(list[at]);
    m_position = at;
    m_bar->setValue(std::clamp(m_bar->value(), narrowed(at) - m_bar->pageStep() + 1, narrowed(at)));
    showCursor();
}

void RowTable::showCursor() {
    QModelIndex cell;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        if (m_model->inputRow(row) != m_marked) continue;
        m_position = m_model->page()->first + row;
        cell = m_model->index(row, std::min(m_column, m_model->columnCount() - 1));
    }
    selectionModel()->setCurrentIndex(cell, QItemSelectionModel::NoUpdate); // Screen readers follow this.
}

void RowTable::selectUpToMark(Combine how) {
    const std::shared_ptr<const RowList>& list = m_model->page()->list;
    // Where only the selection is listed, a plain click must not replace it, or all other rows would vanish.
    if (!m_position || (how == Combine::Replace && list->request().view.filter == RowFilter::Selected)) return;
    m_selector->selectRange(list, std::min(m_anchor.value_or(*m_position), list->size() - 1), *m_position, how);
}

bool RowTable::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && isTableKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QTableView::event(event);
}

void RowTable::keyPressEvent(QKeyEvent* event) {
    if (!isTableKey(*event) || m_model->rowCount() == 0) return event->ignore();
    const qint64 at = m_position ? static_cast<qint64>(*m_position) : m_bar->value();
    const qint64 step = m_position ? 1 : 0; // The first press marks the top row.
    m_column = std::min(m_column, m_model->columnCount() - 1);
    switch (event->key()) {
    case Qt::Key_Up: moveTo(at - step); break;
    case Qt::Key_Down: moveTo(at + step); break;
    case Qt::Key_PageUp: moveTo(at - m_bar->pageStep()); break;
    case Qt::Key_PageDown: moveTo(at + m_bar->pageStep()); break;
    case Qt::Key_Home: moveTo(0); break;
    case Qt::Key_End: moveTo(std::numeric_limits<qint64>::max()); break;
    case Qt::Key_Left:
    case Qt::Key_Right:
        m_column =
            std::clamp(m_column + (event->key() == Qt::Key_Left ? -1 : 1), 0, std::max(0, m_model->columnCount() - 1));
        moveTo(at);
        return scrollTo(m_model->index(0, m_column));
    case Qt::Key_Space:
        moveTo(at);
        m_anchor = m_position;
        return selectUpToMark(Combine::Toggle);
    default: return sortBy(m_column);
    }
    if (!(event->modifiers() & Qt::ShiftModifier)) {
        m_anchor = m_position;
        return;
    }
    if (!m_anchor) m_anchor = at;
    selectUpToMark(Combine::Add);
}

void RowTable::mousePressEvent(QMouseEvent* event) {
    const QModelIndex cell = indexAt(event->position().toPoint());
    if (!cell.isValid()) return;
    m_column = cell.column();
    moveTo(static_cast<qint64>(m_model->page()->first) + cell.row());
    if (event->button() != Qt::LeftButton) return;
    const bool extends = event->modifiers() & Qt::ShiftModifier, toggles = event->modifiers() & Qt::ControlModifier;
    if (!extends || !m_anchor) m_anchor = m_position;
    m_dragging = extends ? Combine::Add : toggles ? Combine::Toggle : Combine::Replace;
}

void RowTable::mouseMoveEvent(QMouseEvent* event) {
    if (!m_dragging || m_model->rowCount() == 0) return;
    const double rows = std::floor(event->position().y() / verticalHeader()->defaultSectionSize());
    moveTo(static_cast<qint64>(m_model->page()->first) + static_cast<qint64>(rows));
}

void RowTable::mouseReleaseEvent(QMouseEvent*) {
    const std::optional<Combine> how = std::exchange(m_dragging, std::nullopt);
    if (how && m_model->page()) selectUpToMark(*how);
    viewport()->update();
}

void RowTable::contextMenuEvent(QContextMenuEvent* event) {
    Q_EMIT menuWanted(event->globalPos());
}

void RowTable::wheelEvent(QWheelEvent* event) {
    const bool across = std::abs(event->angleDelta().x()) > std::abs(event->angleDelta().y());
    QCoreApplication::sendEvent(across ? horizontalScrollBar() : m_bar, event);
}

void RowTable::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    askForPage();
}

void RowTable::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    const Theme theme(palette(), font());
    QPainter painter(viewport());
    const RowPage* page = m_model->page();
    if (page && page->list->size() == 0) {
        const RowView& view = page->list->request().view;
        const bool narrowedFurther = view.cluster || !view.search.isEmpty();
        QString text = page->list->remark().isEmpty() ? "No row matches" : page->list->remark();
        if (view.filter == RowFilter::Selected && !narrowedFurther) text = "No row is selected";
        if (view.filter == RowFilter::LeftOut && !narrowedFurther) text = "No row is left out";
        if (view.filter == RowFilter::Neighbors && !narrowedFurther) text = "Click a point to list its neighbours";
        painter.setPen(theme.mutedInk);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, text + '.');
    }
    if (!page || !m_position) return;
    // The outline is of the marked row, or of all the rows that a drag is about to select.
    const std::size_t other = m_dragging ? m_anchor.value_or(*m_position) : *m_position;
    const auto topOf = [&](std::size_t position) {
        const double rows = static_cast<double>(position) - static_cast<double>(page->first);
        return std::clamp(rows * verticalHeader()->defaultSectionSize(), -4.0, height() + 4.0);
    };
    painter.setPen(QPen(theme.ink, 1));
    painter.drawRect(QRectF(QPointF(0, topOf(std::min(other, *m_position))),
                            QPointF(viewport()->width() - 1, topOf(std::max(other, *m_position) + 1) - 1)));
}

} // namespace lloyd
