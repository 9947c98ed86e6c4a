#include "gui/pages/points/rows_area.h"

#include "gui/pages/page.h"
#include "gui/pages/points/chart_pane.h"
#include "gui/rows/rows_pane.h"
#include "gui/rows/selection_commands.h"
#include "gui/rows/selection_strip.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"

#include <QAction>
#include <QMenu>
#include <QSplitter>

namespace lloyd {

RowsArea::RowsArea(PageContext& context, QWidget& figure, ChartPane& charts)
    : m_context(&context),
      m_charts(&charts),
      m_pane(new RowsPane(context.document, context.display, context.neighbors)) {
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(&figure);
    splitter->addWidget(m_pane);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({6300, 3700});
    makeStack(this)->addWidget(splitter, 1);
    connect(&context.document.playback(), &Playback::runReplaced, this, &RowsArea::arrange);
    arrange();
}

void RowsArea::addActions(Commands& commands, Page& page, ScatterView& view) {
    const auto toggle = [this, &page] {
        showRows(m_pane->isHidden());
        Q_EMIT page.wanted();
    };
    m_toggle = commands.add(commands.selectMenu, "Table of Row&s", Qt::CTRL | Qt::Key_B, toggle,
                            [this] { return hasTable(); });
    m_toggle->setCheckable(true);
    m_toggle->setIconText("Rows");
    m_toggle->setToolTip("Shows or hides your rows under the plot. They take the place of a method's chart.");

    auto* selection = new SelectionCommands(commands, m_context->document, m_context->neighbors, view, *m_pane);
    commands.selectMenu->insertAction(commands.action("Find Rows"), m_toggle);
    connect(selection, &SelectionCommands::plotWanted, &page, &Page::wanted);
    connect(selection, &SelectionCommands::rowsWanted, &page, &Page::wanted);
    connect(selection, &SelectionCommands::rowsWanted, this, [this] { showRows(true); });
    connect(selection, &SelectionCommands::pointPicked, this, [this] {
        if (m_rowsWanted) showRows(true);
    });
    layout()->addWidget(new SelectionStrip(commands, m_context->document));
}

void RowsArea::setRowsWanted(bool wanted) {
    m_rowsWanted = wanted;
    arrange();
}

bool RowsArea::hasTable() const {
    const Run* run = m_context->document.run();
    return run && run->subject->tableFile();
}

void RowsArea::showRows(bool shown) {
    m_coveredChart = shown ? m_charts->chart() : nullptr;
    // Going back to a chart does not mean that the rows are unwanted under other methods.
    if (shown || !m_charts->chart()) m_rowsWanted = shown;
    arrange();
}

void RowsArea::arrange() {
    if (m_charts->chart() != m_coveredChart) m_coveredChart = nullptr;
    const bool rows = hasTable() && m_rowsWanted && m_charts->chart() == m_coveredChart;
    m_charts->setVisible(m_charts->chart() && !rows);
    m_pane->setVisible(rows);
    if (m_toggle) m_toggle->setChecked(rows);
}

} // namespace lloyd
