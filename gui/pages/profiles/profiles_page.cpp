#include "gui/pages/profiles/profiles_page.h"

#include "app/document/naming.h"
#include "app/explore/soundness_check.h"
#include "app/io/number_text.h"
#include "gui/pages/profiles/entry_model.h"
#include "gui/pages/profiles/figure_tabs.h"
#include "gui/pages/profiles/handover_actions.h"
#include "gui/pages/profiles/trait_list.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"

#include <QAction>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSplitter>

namespace lloyd {
namespace {

QSplitter* makeSplitter(Qt::Orientation orientation, QWidget* first, QWidget* second, const QList<int>& sizes) {
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace

ProfilesPage::ProfilesPage(PageContext& context)
    : Page(context, {.id = "profiles",
                     .title = "Profile&s",
                     .key = Qt::CTRL | Qt::Key_6,
                     .toolTip = "What each cluster is, how stable it is, and a report to hand over."}),
      m_profiler(new Profiler(context.document)),
      m_check(new SoundnessCheck(context.document)),
      m_entries(new EntryModel(this)),
      m_entryView(makeTableView("Clusters to describe")),
      m_traits(new TraitList),
      m_figures(new FigureTabs(context)),
      m_figure(new QWidget),
      m_buttons(new QHBoxLayout),
      m_verdict(makeTextLabel("verdict")),
      m_sampling(makeTextLabel("sampling")),
      m_heading(makeTextLabel("chosen cluster")),
      m_picture(new QLabel) {
    m_profiler->setParent(this);
    m_check->setParent(this);
    m_picture->setAccessibleName("The cluster's picture");
    auto* chosen = new QWidget;
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(4, 2, 0, 4);
    heading->setSpacing(8);
    heading->addWidget(m_picture);
    heading->addWidget(m_heading, 1);
    QVBoxLayout* stack = makeStack(chosen);
    stack->addLayout(heading);
    stack->addWidget(m_traits, 1);

    stack = makeStack(m_figure);
    stack->setSpacing(6);
    stack->addWidget(m_verdict);
    stack->addWidget(makeSplitter(Qt::Vertical, makeSplitter(Qt::Horizontal, makeEntryPane(), chosen, {4700, 5300}),
                                  m_figures, {5500, 4500}),
                     1);
    QVBoxLayout* layout = makeColumn(this);
    layout->addLayout(m_buttons);
    layout->addWidget(m_figure, 1);

    connect(m_profiler, &Profiler::changed, this, &ProfilesPage::refresh);
    connect(&context.summarizer, &ClusterSummarizer::changed, this, &ProfilesPage::refresh);
    connect(&context.display, &DisplayModel::changed, this, &ProfilesPage::refresh);
    connect(&document(), &Document::activityChanged, this, &ProfilesPage::refresh);
    connect(&context.explorer, &TableExplorer::tableReplaced, this, [this] {
        m_namingDue = false;
        if (isVisible()) this->context().explorer.suggestGrouping();
    });
}

QWidget* ProfilesPage::makeEntryPane() {
    m_entryView->setModel(m_entries);
    m_entryView->setSelectionMode(QAbstractItemView::SingleSelection);
    m_entryView->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_entryView->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    m_entryView->verticalHeader()->hide();
    QHeaderView* header = m_entryView->horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setResizeContentsPrecision(0);
    header->setSectionResizeMode(QHeaderView::ResizeToContents);
    header->setSectionResizeMode(EntryModel::Name, QHeaderView::Stretch);
    m_sampling->setForegroundRole(QPalette::PlaceholderText);
    m_sampling->setFont(m_entryView->font());
    connect(m_entryView->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& cell) {
                if (cell.isValid() && !m_refreshing) m_chosen = cell.row() - m_entries->shown().firstCluster();
                showChosen();
            });
    // The view is still closing its editor when the model reports the name.
    connect(
        m_entries, &EntryModel::renamed, this,
        [this](int id, const QString& name) { renameClusters(document(), {{id, name}}); }, Qt::QueuedConnection);
    auto* pane = new QWidget;
    QVBoxLayout* stack = makeStack(pane);
    stack->setSpacing(4);
    stack->addWidget(m_entryView, 1);
    stack->addWidget(m_sampling);
    return pane;
}

void ProfilesPage::addActions(Commands& commands) {
    const auto showsTable = [this] { return appliesTo(document().run()); };
    const auto profileSelection = [this] {
        m_chosen = -1;
        Q_EMIT wanted();
        setWanted(true);
    };
    commands
        .add(commands.selectMenu, "&Profile Selection", {}, profileSelection,
             [this, showsTable] { return showsTable() && !document().annotations().selection.empty(); })
        ->setToolTip("Shows what sets the selected rows apart from the rest.");
    commands.tableMenu->addSeparator();
    QAction* naming = commands.add(
        commands.tableMenu, "Use Su&ggested Names", {}, [this] { useSuggestedNames(); },
        [this, showsTable] { return showsTable() && document().canName(); });
    naming->setToolTip("Gives each cluster that has no name the one that its columns suggest, shown in italics.");
    addHandoverActions(commands, context(), *m_check);

    m_buttons->addWidget(makeButton(naming));
    QLabel* hint = makeTextLabel("naming hint");
    hint->setText("Or double-click a name to type your own.");
    hint->setForegroundRole(QPalette::PlaceholderText);
    m_buttons->addWidget(hint, 1);
    for (const auto& [name, text] :
         {std::pair{"Export Report", "Report…"}, {"Export Profiles as Workbook", "Workbook…"}}) {
        QPushButton* button = makeButton(commands.action(name));
        button->setText(text);
        m_buttons->addWidget(button);
    }
}

void ProfilesPage::useSuggestedNames() {
    Q_EMIT wanted();
    m_namingDue = true;
    setWanted(true);
}

void ProfilesPage::setWanted(bool wanted) {
    if (wanted) context().explorer.suggestGrouping();
    m_namingDue &= wanted;
    m_profiler->setWanted(wanted);
    m_check->setWanted(wanted);
    context().summarizer.setWanted(wanted);
    refresh();
}

void ProfilesPage::refresh() {
    m_profiler->setPictures(context().display.value().pictures);
    PortraitsShown shown{
        m_profiler->clusters(), m_profiler->selection(), {}, context().display.value().annotations.styles};
    if (shown.clusters) {
        shown.colors = document().run()->colors;
        shown.soundness = m_check->of(shown.clusters->clusters);
        shown.canName = document().canName() && shown.clusters->clusters == document().run()->frames.back().labelledBy;
    }
    const std::shared_ptr<const ClusterSummary>& summary = context().summarizer.summary();
    if (const bool same = shown == m_entries->shown(); std::exchange(m_summary, summary) != summary || !same) {
        const QScopedValueRollback guard(m_refreshing, true);
        m_entries->show(shown);
        m_figures->showPortraits(shown, summary);
    }
    if (const int row = std::clamp(m_chosen + shown.firstCluster(), 0, std::max(shown.count() - 1, 0));
        row != m_entryView->currentIndex().row()) {
        const QScopedValueRollback guard(m_refreshing, true);
        m_entryView->setCurrentIndex(m_entries->index(row, EntryModel::Name));
    }
    showChosen();
    showVerdict();
    if (shown.canName && std::exchange(m_namingDue, false)) renameClusters(document(), shown.suggestions());
}

void ProfilesPage::showVerdict() {
    const std::shared_ptr<const Soundness>& soundness = m_entries->shown().soundness;
    const bool stopped = !soundness && !document().activity() && isVisible() && document().canName();
    QFont font = this->font();
    font.setBold(soundness && soundness->doubtful());
    m_verdict->setFont(font);
    m_verdict->setText(soundness             ? soundness->verdict()
                       : m_check->activity() ? "Testing whether the clusters are real and stable…"
                       : stopped ? "The test of the clusters was stopped. It starts again when you return to this page."
                                 : "");
    m_sampling->setText(soundness ? soundness->method() : "");
}

void ProfilesPage::showChosen() {
    constexpr int pictureSide = 84;
    const PortraitsShown& shown = m_entries->shown();
    const int row = m_entryView->currentIndex().row();
    m_traits->showEntry(shown, row);
    const PortraitsShown::Entry entry = row < 0 ? PortraitsShown::Entry() : shown.entry(row);
    m_heading->setText(!entry.portrait
                           ? ""
                           : entry.title() + ": " + formatCount(entry.rows(), "row") + ", " +
                                 formatShare(entry.rows() / static_cast<double>(entry.portrait->sizes.back())) +
                                 (m_traits->model()->rowCount() > 0 ? "" : ". No single column sets it apart."));
    const bool pictured = entry.cluster >= 0 && entry.cluster < std::ssize(shown.clusters->pictures);
    const QImage picture = pictured ? shown.clusters->pictures[entry.cluster] : QImage();
    m_picture->setVisible(!picture.isNull());
    if (picture.isNull()) return;
    m_picture->setPixmap(QPixmap::fromImage(
        picture.scaled(pictureSide, pictureSide, Qt::KeepAspectRatio,
                       picture.width() > pictureSide ? Qt::SmoothTransformation : Qt::FastTransformation)));
}

} // namespace lloyd
