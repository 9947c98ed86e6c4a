#include "gui/rows/selection_commands.h"

#include "app/document/document.h"
#include "app/explore/neighbor_finder.h"
#include "app/io/number_text.h"
#include "gui/rows/row_table.h"
#include "gui/rows/rows_pane.h"
#include "gui/rows/selection_strip.h"
#include "gui/views/scatter_view.h"
#include "gui/widgets/commands.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>

namespace lloyd {

SelectionCommands::SelectionCommands(Commands& commands, Document& document, NeighborFinder& neighbors,
                                     ScatterView& view, RowsPane& pane)
    : QObject(&view),
      m_commands(&commands),
      m_document(&document),
      m_neighbors(&neighbors),
      m_view(&view),
      m_pane(&pane),
      m_overlay(new LassoOverlay(view, pane.selector())),
      m_copier(document),
      m_finder(document.engine(), [this](const std::optional<FoundPoint>& point) {
          m_pane->table().mark(point ? std::optional(table()->rowMap.inputRow(point->row)) : std::nullopt);
          openMenu(m_menuPosition, point ? point->cluster : std::nullopt);
          m_finder.forget();
      }) {
    QMenu* menu = commands.selectMenu;
    const QList<QAction*> others = menu->actions();
    addTool("&Lasso", Qt::Key_S, LassoOverlay::Shape::Lasso);
    addTool("B&ox", Qt::Key_R, LassoOverlay::Shape::Box);
    menu->addSeparator();
    addListActions();
    menu->addSeparator();
    addSelectActions();
    for (const char* name : {"Export Selection", "Leave Out Selection", "Cluster Selection", "Back to All Rows"})
        menu->addAction(commands.action(name));
    menu->addActions(others);

    RowTable& rows = pane.table();
    connect(&rows, &RowTable::markChanged, this, [this, &rows] {
        m_overlay->mark(rows.marked());
        Q_EMIT m_commands->stateChanged();
    });
    connect(&rows, &RowTable::menuWanted, this, [this, &rows](QPoint at) { openMenu(at, rows.markedCluster()); });
    connect(m_overlay, &LassoOverlay::menuWanted, this, [this](QPointF position) {
        if (!table()) return;
        const Moment& moment = m_document->playback().moment();
        m_menuPosition = m_view->mapToGlobal(position.toPoint() + m_view->viewportRect().topLeft());
        PointQuery query{moment.run->subject, m_view->space(), m_view->viewport(), position};
        if (moment.frame()) query.labelledBy = moment.frame()->labelledBy;
        m_finder.find(std::move(query));
    });
    connect(&document.playback(), &Playback::runReplaced, this, [this] {
        m_finder.forget();
        if (!table()) m_overlay->setShape(LassoOverlay::Shape::None);
    });
    connect(&neighbors, &NeighborFinder::changed, this, &SelectionCommands::followNeighbors);
    connect(&m_copier, &RowCopier::copied, this, [this](const QString& text, const QString& message) {
        QGuiApplication::clipboard()->setText(text);
        Q_EMIT m_commands->done(message);
    });
    view.installEventFilter(this);
    rows.installEventFilter(this);
}

const Table* SelectionCommands::table() const {
    return m_document->run() ? m_document->run()->subject->tableFile() : nullptr;
}

bool SelectionCommands::eventFilter(QObject*, QEvent* event) {
    // The usual key for Copy belongs to the palette's menu, and comes here while that has no use for it.
    const bool copies =
        event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy);
    if (copies) m_copier.copy();
    return copies;
}

void SelectionCommands::addTool(const QString& text, Qt::Key key, LassoOverlay::Shape shape) {
    const auto toggle = [this, shape] {
        m_overlay->setShape(m_overlay->shape() == shape ? LassoOverlay::Shape::None : shape);
        Q_EMIT plotWanted();
        Q_EMIT m_commands->stateChanged();
    };
    QAction* action = m_commands->add(m_commands->selectMenu, text, key, toggle, [this] { return table() != nullptr; });
    action->setCheckable(true);
    action->setToolTip(QString("%1 (%2): drag around points to select their rows. Shift adds, and Ctrl subtracts.")
                           .arg(action->objectName(), action->shortcut().toString()));
    m_commands->track([this, action, shape] { action->setChecked(m_overlay->shape() == shape); });
}

void SelectionCommands::addListActions() {
    QMenu* menu = m_commands->selectMenu;
    const auto hasTable = [this] { return table() != nullptr; };
    const auto find = [this] {
        Q_EMIT rowsWanted();
        m_pane->focusSearch();
    };
    m_commands->add(menu, "&Find Rows", Qt::CTRL | Qt::Key_F, find, hasTable);
    m_commands->add(menu, "Most T&ypical Rows", {}, [this] { list(RowFilter::Typical); }, hasTable);
    m_commands->add(menu, "&Most Unusual Rows", {}, [this] { list(RowFilter::Unusual); }, hasTable);
    m_commands->add(
        menu, "Nei&ghbours of This Row", {}, [this] { list(RowFilter::Neighbors); },
        [this] {
            const std::optional<std::size_t> row = m_pane->table().marked();
            return table() && row && table()->rowMap.clusteredRow(*row);
        });
}

void SelectionCommands::addSelectActions() {
    QMenu* menu = m_commands->selectMenu;
    const auto hasTable = [this] { return table() != nullptr; };
    const auto hasSelection = [this] { return table() && !m_document->annotations().selection.empty(); };
    const auto listed = [this](Combine how) {
        return [this, how] {
            Q_EMIT rowsWanted();
            m_pane->selectListed(how);
        };
    };
    m_commands->add(menu, "Select &All Listed Rows", Qt::CTRL | Qt::Key_A, listed(Combine::Replace), hasTable)
        ->setToolTip("Selects what the table lists: all rows, one cluster, or those that a search has found.");
    m_commands->add(menu, "A&dd Listed Rows", {}, listed(Combine::Add), hasTable);
    m_commands->add(menu, "Subtrac&t Listed Rows", {}, listed(Combine::Subtract), hasSelection);
    m_commands->add(
                  menu, "&Invert Selection", Qt::CTRL | Qt::Key_I, [this] { m_pane->selector().invert(); }, hasTable)
        ->setToolTip("Selects the clustered rows that are not selected.");
    m_commands
        ->add(
            menu, "Clear Selectio&n", Qt::CTRL | Qt::Key_D, [this] { m_pane->selector().clear(); }, hasSelection)
        ->setToolTip("Selects nothing.");
    menu->addSeparator();
    m_commands
        ->add(
            menu, "Copy S&election", Qt::CTRL | Qt::SHIFT | Qt::Key_C, [this] { m_copier.copy(); }, hasSelection)
        ->setToolTip("Copies the selected rows with their clusters, for a spreadsheet. It takes up to " +
                     formatCount(RowCopier::mostCells, "cell") + '.');
}

void SelectionCommands::list(RowFilter filter, std::optional<int> cluster) {
    m_pane->list(filter, cluster);
    Q_EMIT rowsWanted();
}

void SelectionCommands::followNeighbors() {
    const std::optional<std::size_t> row = m_neighbors->selected();
    if (std::exchange(m_picked, row) == row || !table()) return;
    if (!row) return m_pane->table().mark({});
    if (m_view->isVisible()) Q_EMIT pointPicked();
    const std::size_t inputRow = table()->rowMap.inputRow(*row);
    m_pane->isVisible() ? m_pane->table().reveal(inputRow) : m_pane->table().mark(inputRow);
}

std::optional<int> SelectionCommands::clusterOfLabel(int label) const {
    const Frame* frame = m_document->playback().moment().frame();
    if (!table() || !frame || !frame->labelledBy || label < 0 || label >= frame->labelledBy->labelCount()) return {};
    return label < frame->labelledBy->count() ? label : -1;
}

void SelectionCommands::selectLabel(int label, Qt::KeyboardModifiers modifiers) {
    if (const auto cluster = clusterOfLabel(label)) m_pane->selector().selectCluster(*cluster, combineFor(modifiers));
}

void SelectionCommands::addLabelActions(QMenu& menu, int label) {
    if (const auto cluster = clusterOfLabel(label)) addClusterActions(menu, *cluster);
}

void SelectionCommands::addClusterActions(QMenu& menu, int cluster) {
    const QString which = cluster < 0 ? "the Noise" : "Cluster " + QString::number(cluster);
    const auto addSelect = [&](const QString& text, Combine how) {
        menu.addAction(text, this, [this, cluster, how] { m_pane->selector().selectCluster(cluster, how); });
    };
    menu.addSeparator();
    addSelect("Select " + which, Combine::Replace);
    if (!m_document->annotations().selection.empty()) {
        addSelect("Add " + which + " to Selection", Combine::Add);
        addSelect("Subtract " + which + " from Selection", Combine::Subtract);
    }
    menu.addSeparator();
    menu.addAction("List Its Rows", this, [this, cluster] { list(RowFilter::All, cluster); });
    if (cluster < 0) return;
    menu.addAction("Its Most Typical Rows", this, [this, cluster] { list(RowFilter::Typical, cluster); });
    menu.addAction("Its Most Unusual Rows", this, [this, cluster] { list(RowFilter::Unusual, cluster); });
}

void SelectionCommands::openMenu(QPoint globalPosition, std::optional<int> cluster) {
    auto* menu = new QMenu(m_view);
    menu->setObjectName("row menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (cluster) addClusterActions(*menu, *cluster);
    const auto addIfEnabled = [&](const QList<QAction*>& actions) {
        menu->addSeparator();
        for (QAction* action : actions)
            if (action->isEnabled()) menu->addAction(action);
    };
    const auto named = std::bind_front(&Commands::action, m_commands);
    addIfEnabled({named("Neighbours of This Row")});
    addIfEnabled({named("Lasso"), named("Box"), named("Invert Selection"), named("Clear Selection")});
    addIfEnabled(actionsOnSelection(*m_commands));
    menu->popup(globalPosition);
}

} // namespace lloyd
