#include "gui/shell/docks.h"

#include "gui/pages/page_context.h"
#include "gui/panels/cluster_table.h"
#include "gui/panels/clustering_panel.h"
#include "gui/panels/convergence_panel.h"
#include "gui/panels/data_panel.h"
#include "gui/panels/timing_panel.h"
#include "gui/rows/selection_commands.h"
#include "gui/shell/presenter.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/scroll_panel.h"

#include <QDockWidget>
#include <QEvent>
#include <QGuiApplication>
#include <QMainWindow>
#include <QMenu>

namespace lloyd {
namespace {

ClusterTable* makeClusterTable(Commands& commands, PageContext& context) {
    auto* clusters = new ClusterTable(context.document, context.display, commands);
    auto* selection = commands.window().findChild<SelectionCommands*>();
    QObject::connect(clusters, &ClusterTable::clicked, selection, [selection](const QModelIndex& cell) {
        selection->selectLabel(cell.row(), QGuiApplication::keyboardModifiers());
    });
    QObject::connect(clusters, &ClusterTable::menuOpening, selection,
                     [selection](QMenu* menu, int row) { selection->addLabelActions(*menu, row); });
    return clusters;
}

} // namespace

Docks::Docks(Commands& commands, PageContext& context, const Presenter& presenter)
    : QObject(&commands),
      m_commands(&commands),
      m_window(&commands.window()),
      m_presenter(&presenter),
      m_data(new DataPanel(context.document)),
      m_clustering(new ClusteringPanel(context.document,
                                       {commands.action("Pick a Colour to Lock"), commands.action("Unlock All")})) {
    using enum ScrollPanel::Kind;
    Document& document = context.document;
    QDockWidget* left = add("Data", Qt::LeftDockWidgetArea, new ScrollPanel(m_data, Snug));
    add("Clustering", Qt::LeftDockWidgetArea, new ScrollPanel(m_clustering, Snug));
    add("Clusters", Qt::LeftDockWidgetArea, makeClusterTable(commands, context));
    QDockWidget* right = add("Timing", Qt::RightDockWidgetArea,
                             new ScrollPanel(new TimingPanel(document, commands.action("Compare")), Growing));
    add("Convergence", Qt::RightDockWidgetArea, new ScrollPanel(new ConvergencePanel(document.playback()), Growing));
    const int width = left->widget()->minimumWidth();
    m_window->resizeDocks({left, right}, {width, width}, Qt::Horizontal);

    m_fitting.setSingleShot(true);
    connect(&m_fitting, &QTimer::timeout, this, &Docks::fitHeights);
    m_window->installEventFilter(this);
    connect(&presenter, &Presenter::changed, this, &Docks::arrange);
}

QDockWidget* Docks::add(const QString& title, Qt::DockWidgetArea area, QWidget* panel) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(title);
    dock->setWidget(panel);
    panel->setMinimumWidth(m_window->fontMetrics().height() * 18);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    // Only the title is bold.
    for (QWidget* widget : QList<QWidget*>{dock, panel}) {
        QFont weighted = widget->font();
        weighted.setBold(widget == dock);
        widget->setFont(weighted);
    }
    m_window->addDockWidget(area, dock);
    m_commands->panelsMenu->addAction(dock->toggleViewAction());
    dock->installEventFilter(this);
    if (const auto* scrolling = qobject_cast<ScrollPanel*>(panel))
        connect(scrolling, &ScrollPanel::needChanged, &m_fitting, qOverload<>(&QTimer::start));
    m_docks << dock;
    return dock;
}

void Docks::arrangeFor(Workspace workspace) {
    m_wanted = workspace;
    m_data->setOffersSources(workspace == Workspace::Learn);
    m_clustering->setBrief(workspace != Workspace::Learn);
    arrange();
}

void Docks::setChoices(const QVariantMap& choices) {
    m_choices = choices;
    arrange();
}

void Docks::arrange() {
    m_arranged.reset();
    if (m_presenter->presenting()) return;
    for (QDockWidget* dock : std::as_const(m_docks)) {
        const QString title = dock->objectName();
        dock->setVisible(m_choices.value(title, infoOf(m_wanted).panels.contains(title)).toBool());
    }
    m_arranged = m_wanted;
}

void Docks::fitHeights() {
    for (const Qt::DockWidgetArea side : {Qt::LeftDockWidgetArea, Qt::RightDockWidgetArea}) {
        QList<QDockWidget*> docks;
        QList<int> heights;
        bool cramped = false;
        for (QDockWidget* dock : std::as_const(m_docks)) {
            if (!dock->isVisible() || m_window->dockWidgetArea(dock) != side) continue;
            const auto* panel = qobject_cast<ScrollPanel*>(dock->widget());
            const int needed = panel ? panel->neededHeight() : dock->widget()->minimumSizeHint().height();
            cramped = cramped || needed > dock->widget()->height();
            docks << dock;
            heights << needed + dock->height() - dock->widget()->height();
        }
        if (cramped) m_window->resizeDocks(docks, heights, Qt::Vertical);
    }
}

bool Docks::eventFilter(QObject* watched, QEvent* event) {
    const bool shown = event->type() == QEvent::ShowToParent, hidden = event->type() == QEvent::HideToParent;
    if (shown || hidden || (watched == m_window && event->type() == QEvent::Resize)) m_fitting.start();
    if (watched == m_window || !(shown || hidden) || !m_arranged || m_presenter->presenting()) return false;
    const QString title = watched->objectName();
    if (shown == infoOf(*m_arranged).panels.contains(title))
        m_choices.remove(title);
    else
        m_choices[title] = shown;
    return false;
}

} // namespace lloyd
