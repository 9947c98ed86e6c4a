#include "gui/pages/profiles/profiles_page.h"

#include "app/io/number_text.h"
#include "gui/pages/points/axes_bar.h"
#include "gui/pages/profiles/summary_models.h"
#include "gui/widgets/controls.h"

#include <QHeaderView>
#include <QLabel>
#include <QScrollBar>
#include <QTableView>

#include <algorithm>

namespace lloyd {
namespace {

/// Widths are measured on this many leading rows and columns.
constexpr int mostMeasured = 24;

int titleWidth(const QTableView& view) {
    int width = 0;
    for (int row = 0; row < std::min(view.model()->rowCount(), 4 * mostMeasured); ++row)
        width = std::max(width,
                         view.fontMetrics().horizontalAdvance(view.model()->headerData(row, Qt::Vertical).toString()));
    return width;
}

int cellWidth(const QTableView& view) {
    const QAbstractItemModel& model = *view.model();
    int width = 0;
    for (int row = 0; row < std::min(model.rowCount(), mostMeasured); ++row)
        for (int column = 0; column < std::min(model.columnCount(), mostMeasured); ++column)
            width = std::max(width, view.fontMetrics().horizontalAdvance(model.index(row, column).data().toString()));
    return width;
}

int heightForAllRows(const QTableView& view, bool scrollsSideways) {
    return view.horizontalHeader()->sizeHint().height() + view.verticalHeader()->length() + 2 * view.frameWidth() +
           (scrollsSideways ? view.horizontalScrollBar()->sizeHint().height() : 0);
}

} // namespace

ProfilesPage::ProfilesPage(PageContext& context)
    : Page(context, {.id = "profiles",
                     .title = "Profile&s",
                     .key = Qt::CTRL | Qt::Key_6,
                     .toolTip = "What each cluster is like, and how the clusters meet the groups of another column."}),
      m_explorer(&context.explorer),
      m_summarizer(&context.summarizer),
      m_profiles(new ProfileModel(this)),
      m_counts(new CrossTableModel(this)),
      m_profileView(makeTableView("Profiles")),
      m_countView(makeTableView("Cross-table")),
      m_key(makeTextLabel("profile key")),
      m_agreement(makeTextLabel("agreement")) {
    m_profileView->setModel(m_profiles);
    m_countView->setModel(m_counts);
    for (QTableView* view : {m_profileView, m_countView}) {
        view->setShowGrid(true);
        view->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter); // Beside its swatch.
    }
    m_key->setForegroundRole(QPalette::PlaceholderText);
    m_agreement->setToolTip("How well clusters and groups agree: 1 is fully, and 0 no better than chance.");
    auto* statistic = new QComboBox;
    statistic->addItems({"Mean", "Mean ± deviation", "Range"}); // In the order of `ProfileModel::Statistic`.

    auto* above = new QHBoxLayout;
    addField(above, "Show", statistic, "What each cell says of a cluster, in the column's own units.");
    above->addWidget(m_key, 1);
    auto* between = new QHBoxLayout;
    addField(between, "Compare with", new GroupingBox(*m_explorer, GroupingBox::Purpose::Comparing),
             "Counts the rows of each cluster by their value in a column that is not clustered.");
    between->addWidget(m_agreement, 1);
    QVBoxLayout* layout = makeColumn(this);
    layout->addLayout(above);
    layout->addWidget(m_profileView, 100);
    layout->addSpacing(6);
    layout->addLayout(between);
    layout->addWidget(m_countView, 100);
    layout->addStretch(0);

    connect(statistic, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_profiles->setStatistic(static_cast<ProfileModel::Statistic>(index));
        fitTables();
    });
    for (const auto& [view, other] : {std::pair{m_profileView, m_countView}, {m_countView, m_profileView}})
        connect(view->horizontalScrollBar(), &QScrollBar::valueChanged, other->horizontalScrollBar(),
                &QScrollBar::setValue);
    connect(m_summarizer, &ClusterSummarizer::changed, this, &ProfilesPage::showSummary);
    connect(m_explorer, &TableExplorer::tableReplaced, this, [this] {
        if (isVisible()) m_explorer->suggestGrouping();
    });
}

void ProfilesPage::showSummary() {
    const auto summary = isVisible() ? m_summarizer->summary() : nullptr;
    m_profiles->setSummary(summary);
    m_counts->setSummary(summary);
    m_countView->setVisible(m_counts->rowCount() > 0);
    m_key->setText(summary ? "Orange is above the mean of all rows, and blue below."
                           : "The rows have no clusters yet.");
    m_agreement->setText(summary && summary->agreement ? "Adjusted Rand index " + formatAgreement(*summary->agreement)
                                                       : "");
    fitTables();
}

void ProfilesPage::fitTables() {
    const int titles = std::min(std::max(titleWidth(*m_profileView), titleWidth(*m_countView)) + 16, width() / 3);
    const int room = rect().marginsRemoved(layout()->contentsMargins()).width() - titles -
                     m_profileView->verticalScrollBar()->sizeHint().width() - 4;
    const int columns = std::max(m_profiles->columnCount(), 1);
    const int least =
        std::max(cellWidth(*m_profileView), m_profileView->fontMetrics().horizontalAdvance("000000")) + 14;
    const int each = std::max(least, std::min(room / columns, 2 * least));
    for (QTableView* view : {m_profileView, m_countView}) {
        view->verticalHeader()->setFixedWidth(titles);
        if (view->horizontalHeader()->defaultSectionSize() != each)
            view->horizontalHeader()->setDefaultSectionSize(each);
        view->setMaximumHeight(heightForAllRows(*view, each * columns > room));
    }
}

void ProfilesPage::showEvent(QShowEvent*) {
    m_explorer->suggestGrouping();
    m_summarizer->setProfilesWanted(true);
    showSummary();
}

void ProfilesPage::hideEvent(QHideEvent*) {
    m_summarizer->setProfilesWanted(false);
    showSummary();
}

void ProfilesPage::resizeEvent(QResizeEvent*) {
    fitTables();
}

} // namespace lloyd
