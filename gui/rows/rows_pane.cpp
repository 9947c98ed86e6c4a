#include "gui/rows/rows_pane.h"

#include "app/document/document.h"
#include "app/explore/neighbor_finder.h"
#include "app/io/number_text.h"
#include "gui/rows/row_model.h"
#include "gui/rows/row_table.h"
#include "gui/widgets/controls.h"

#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QScrollBar>
#include <QStringListModel>
#include <QToolButton>

namespace lloyd {
namespace {

template <typename Widget>
Widget* described(Widget* widget, const QString& name, const QString& toolTip) {
    widget->setAccessibleName(name);
    widget->setToolTip(toolTip);
    return widget;
}

} // namespace

RowsPane::RowsPane(Document& document, const DisplayModel& display, NeighborFinder& neighbors)
    : m_document(&document),
      m_display(&display),
      m_neighbors(&neighbors),
      m_browser(document, neighbors),
      m_selector(document),
      m_table(new RowTable(document.playback(), m_browser, m_selector, display)),
      m_filter(new QComboBox),
      m_cluster(new QComboBox),
      m_clusterNames(new QStringListModel({"Any cluster"}, this)),
      m_neighborCount(makeSpinBox(1, 100)),
      m_search(new QLineEdit),
      m_count(new QLabel) {
    setObjectName("rows pane");
    QVBoxLayout* layout = makeStack(this);
    layout->addWidget(makeBar());
    auto* body = new QHBoxLayout;
    layout->addLayout(body, 1);
    body->addWidget(m_table);
    body->addWidget(m_table->scrollBar());

    m_typing.setSingleShot(true);
    m_typing.setInterval(250);
    connect(&m_typing, &QTimer::timeout, this, &RowsPane::takeSearch);
    connect(&m_browser, &RowBrowser::viewChanged, this, &RowsPane::showView);
    connect(&m_browser, &RowBrowser::pageChanged, this, &RowsPane::showView);
    connect(&display, &DisplayModel::changed, this, &RowsPane::showView);
    connect(&neighbors, &NeighborFinder::changed, this, &RowsPane::showView);
    showView();
}

RowsPane::~RowsPane() {
    delete m_table; // It uses the members, which would be destroyed before the children.
}

QWidget* RowsPane::makeBar() {
    auto* bar = new QWidget;
    bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed); // It never widens the window.
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(6, 0, 6, 3);

    m_filter->addItems({"All rows", "Clustered rows", "Selected rows", "Most typical", "Most unusual",
                        "Nearest neighbours", "Left out"});
    row->addWidget(described(m_filter, "Rows to list", "Which rows the table lists."));
    connect(m_filter, &QComboBox::activated, this, [this](int index) {
        RowView view = m_browser.view();
        view.filter = static_cast<RowFilter>(index);
        if (view.filter == RowFilter::Neighbors || view.filter == RowFilter::LeftOut) return list(view.filter);
        if (view.filter == RowFilter::Typical || view.filter == RowFilter::Unusual)
            return list(view.filter, view.cluster);
        m_browser.setView(view);
    });

    m_cluster->setModel(m_clusterNames);
    m_cluster->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_cluster->setMinimumContentsLength(12);
    static_cast<QListView*>(m_cluster->view())->setUniformItemSizes(true);
    row->addWidget(described(m_cluster, "Cluster to list", "Lists the rows of one cluster alone, or the noise."));
    connect(m_cluster, &QComboBox::activated, this, [this](int index) {
        RowView view = m_browser.view();
        view.cluster = index == 0 ? std::nullopt : std::optional(index > std::ssize(m_named.ids) ? -1 : index - 1);
        m_browser.setView(view);
    });

    row->addWidget(described(m_neighborCount, "Neighbours to list", "How many of the nearest rows are listed."));
    connect(m_neighborCount, &QSpinBox::valueChanged, m_neighbors, &NeighborFinder::setCount);

    m_search->setPlaceholderText("Search: text, or column > 100");
    row->addWidget(described(m_search, "Search the rows",
                             "<p>Lists the rows that contain this text, or that meet conditions such as "
                             "<i>spend &gt; 100 and plan = basic</i>. Enter selects them.</p>"),
                   1);
    connect(m_search, &QLineEdit::textEdited, &m_typing, qOverload<>(&QTimer::start));
    connect(m_search, &QLineEdit::returnPressed, this,
            [this] { m_search->text().trimmed().isEmpty() ? takeSearch() : selectListed(Combine::Replace); });

    m_count->setObjectName("rows listed");
    row->addWidget(m_count);
    auto* select = new QToolButton;
    select->setText("Select These");
    row->addWidget(described(select, "Select These",
                             "Selects all the listed rows. With Shift it adds them, and with Ctrl it subtracts them."));
    connect(select, &QToolButton::clicked, this,
            [this] { selectListed(combineFor(QGuiApplication::keyboardModifiers())); });
    return bar;
}

void RowsPane::list(RowFilter filter, std::optional<int> cluster) {
    m_typing.stop();
    m_browser.setView({filter, cluster});
    const Run* run = m_document->run();
    const auto marked = m_table->marked();
    if (filter != RowFilter::Neighbors || !marked || !run->subject->tableFile()) return;
    m_neighbors->select(run->subject->tableFile()->rowMap.clusteredRow(*marked));
}

void RowsPane::takeSearch() {
    m_typing.stop();
    RowView view = m_browser.view();
    view.search = m_search->text().trimmed();
    m_browser.setView(view);
}

void RowsPane::selectListed(Combine how) {
    takeSearch();
    m_browser.whenListed([this, how](const RowList& listed) { m_selector.selectRows(listed.members(), how); });
}

void RowsPane::focusSearch() {
    m_search->setFocus();
    m_search->selectAll();
}

void RowsPane::showClusters() {
    const RowPage* page = m_browser.page().get();
    const Clusters* clusters = page ? page->list->request().clusters.get() : nullptr;
    const Named named =
        clusters ? Named{clusters->ids, clusters->hasNoise, m_display->value().annotations.styles} : Named();
    if (std::exchange(m_named, named) == named) return;
    QStringList names{"Any cluster"};
    for (int cluster = 0; clusters && cluster < clusters->labelCount(); ++cluster)
        names << numberAndName(named.styles, *clusters, cluster < clusters->count() ? cluster : -1);
    m_clusterNames->setStringList(names);
}

void RowsPane::showView() {
    const RowView& view = m_browser.view();
    showClusters();
    m_filter->setCurrentIndex(static_cast<int>(view.filter));
    m_cluster->setCurrentIndex(!view.cluster ? 0 : *view.cluster < 0 ? m_cluster->count() - 1 : *view.cluster + 1);
    m_neighborCount->setVisible(view.filter == RowFilter::Neighbors);
    showValue(m_neighborCount, m_neighbors->count());
    if (!m_typing.isActive() && m_search->text().trimmed() != view.search) m_search->setText(view.search);
    const RowPage* page = m_browser.page().get();
    m_count->setText(page ? formatCount(static_cast<double>(page->list->size()), "row") : "");
}

} // namespace lloyd
