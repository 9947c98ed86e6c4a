#include "gui/pages/profiles/figure_tabs.h"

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

} // namespace

FigureTabs::FigureTabs(PageContext& context)
    : m_profiles(new ProfileModel(this)),
      m_counts(new CrossTableModel(this)),
      m_profileView(makeTableView("Profiles")),
      m_countView(makeTableView("Cross-table")),
      m_key(makeTextLabel("profile key")),
      m_agreement(makeTextLabel("agreement")) {
    setDocumentMode(true);
    tabBar()->setAccessibleName("Figures");
    m_profileView->setModel(m_profiles);
    m_countView->setModel(m_counts);
    m_key->setForegroundRole(QPalette::PlaceholderText);
    m_agreement->setToolTip("How well clusters and groups agree: 1 is fully, and 0 no better than chance.");
    auto* showing = new QComboBox;
    showing->addItems({"Mean", "Mean ± deviation", "Median", "Range", "Sum", "Share of the sum"}); // As in `Showing`.

    const auto add = [this](const QString& title, QTableView* view, QLabel* remark) {
        view->setShowGrid(true);
        view->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter); // Beside its swatch.
        auto* tab = new QWidget;
        auto* above = new QHBoxLayout;
        QVBoxLayout* layout = makeStack(tab);
        above->setSpacing(6);
        above->setContentsMargins(0, 4, 0, 4);
        layout->addLayout(above);
        layout->addWidget(view, 1);
        addTab(tab, title);
        return [above, remark](const QString& label, QWidget* field, const QString& toolTip) {
            addField(above, label, field, toolTip);
            above->addWidget(remark, 1);
        };
    };
    add("Every column", m_profileView, m_key)("Show", showing,
                                              "What each cell says of a cluster, in the column's own units.");
    add("Against known groups", m_countView,
        m_agreement)("Compare with", new GroupingBox(context.explorer, GroupingBox::Purpose::Comparing),
                     "Counts the rows of each cluster by their value in a column that is not clustered.");
    connect(showing, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_profiles->setShowing(static_cast<ProfileModel::Showing>(index));
        fitTables();
    });
}

void FigureTabs::showPortraits(const PortraitsShown& shown, const std::shared_ptr<const ClusterSummary>& summary) {
    m_profiles->show(shown);
    m_counts->show(shown, summary);
    m_key->setText(shown.clusters ? "Orange is above the mean of all rows, and blue below."
                                  : "The rows have no clusters yet.");
    m_agreement->setText(summary && summary->agreement ? "Adjusted Rand index " + formatAgreement(*summary->agreement)
                                                       : "");
    fitTables();
}

void FigureTabs::fitTables() {
    for (QTableView* view : {m_profileView, m_countView}) {
        const int titles = std::min(titleWidth(*view) + 16, width() / 3);
        const int room = width() - titles - view->verticalScrollBar()->sizeHint().width() - 4;
        const int least = std::max(cellWidth(*view), view->fontMetrics().horizontalAdvance("0000000")) + 14;
        const int each = std::max(least, std::min(room / std::max(view->model()->columnCount(), 1), 3 * least));
        view->verticalHeader()->setFixedWidth(titles);
        if (view->horizontalHeader()->defaultSectionSize() != each)
            view->horizontalHeader()->setDefaultSectionSize(each);
    }
}

void FigureTabs::resizeEvent(QResizeEvent* event) {
    QTabWidget::resizeEvent(event);
    fitTables();
}

} // namespace lloyd
