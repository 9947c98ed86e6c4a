#include "gui/pages/distances/distances_page.h"

#include "gui/pages/distances/matrix_view.h"
#include "gui/pages/distances/silhouette_view.h"
#include "gui/views/distance_words.h"
#include "gui/widgets/controls.h"

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

#include <algorithm>
#include <limits>

namespace lloyd {
namespace {

int boxValue(std::size_t number) {
    return static_cast<int>(std::min<std::size_t>(number, std::numeric_limits<int>::max()));
}

} // namespace

DistancesPage::DistancesPage(PageContext& context)
    : Page(context, {.id = "distances",
                     .title = "&Distances",
                     .key = Qt::CTRL | Qt::Key_7,
                     .toolTip = "The distances between all pairs of points, and the silhouette plot.",
                     .drawsPoints = false}),
      m_finder(context.neighbors),
      m_comparer(document().engine()),
      m_matrix(new MatrixView(document().playback(), context.display, m_finder)),
      m_figure(makePaper()),
      m_controls(new QHBoxLayout),
      m_metric(new QComboBox),
      m_row(makeSpinBox(0, 0)),
      m_count(makeSpinBox(1, 100)),
      m_rowCaption(new QLabel),
      m_neighbors(makeTextLabel("neighbours")),
      m_times(makeTextLabel("distance times")) {
    document().watch(m_comparer);
    addControls();
    auto* plots = new QHBoxLayout;
    plots->addWidget(m_matrix, 2);
    plots->addWidget(new SilhouetteView(document().playback(), context.display), 1);
    static_cast<QBoxLayout*>(m_figure->layout())->addLayout(plots);

    QWidget* sheet = makePaper();
    QVBoxLayout* column = makeStack(this);
    column->addLayout(m_controls);
    column->addWidget(m_figure, 1);
    column->addWidget(sheet);
    m_neighbors->setWordWrap(false);
    for (QLabel* label : {m_neighbors, m_times}) {
        label->setContentsMargins(10, 0, 10, 4);
        sheet->layout()->addWidget(label);
    }

    connect(&m_finder, &NeighborFinder::changed, this, &DistancesPage::refresh);
    connect(&m_comparer, &Task::activityChanged, this, &DistancesPage::refresh);
    connect(&document().playback(), &Playback::runReplaced, this, [this] {
        if (m_compared.lock() != document().run()->subject) m_comparer.clear();
    });
    refresh();
}

void DistancesPage::addControls() {
    m_controls->setContentsMargins(10, 6, 6, 6);
    m_controls->setSpacing(5);
    m_metric->addItems({"L1", "Euclidean", "Cosine", "Dot product"}); // In the order of `Metric`.
    addField(m_controls, "Metric", m_metric,
             "What the matrix and the neighbours measure. The clusters and the silhouette are always Euclidean.");
    m_controls->addWidget(m_rowCaption);
    m_controls->addWidget(m_row);
    m_controls->addSpacing(6);
    m_row->setAccessibleName("Selected point");
    m_row->setToolTip("The one whose neighbours are marked. A click selects one too, here or in Points.");
    m_row->setSpecialValueText("none");
    m_row->setMinimumWidth(1);
    addField(m_controls, "Neighbours", m_count, "How many of the nearest are marked, and exported.");
    m_controls->addStretch();
    connect(m_metric, &QComboBox::activated, this, [this](int index) {
        Q_EMIT document().requested();
        m_comparer.clear();
        m_finder.setMetric(static_cast<Metric>(index));
    });
    connect(m_row, &QSpinBox::valueChanged, this, &DistancesPage::selectNumber);
    connect(m_count, &QSpinBox::valueChanged, &m_finder, &NeighborFinder::setCount);
}

Canvas* DistancesPage::canvas() const {
    return m_matrix;
}

void DistancesPage::offer(QAction* action, const QString& text) {
    QPushButton* button = makeButton(action);
    button->setText(text);
    m_controls->addWidget(button);
}

bool DistancesPage::canCompare() const {
    return document().run() && !document().run()->subject->empty() && !document().activity();
}

void DistancesPage::compare() {
    if (!canCompare()) return;
    document().playback().pause();
    m_compared = document().run()->subject;
    m_comparer.start(document().run()->subject, m_finder.metric());
}

void DistancesPage::selectNumber(int number) {
    if (number == 0) return m_finder.select({});
    const Subject& shown = *document().run()->subject;
    const Table* table = shown.tableFile();
    if (!table) return m_finder.select(number - 1);
    // A row that was left out is passed over, in the direction of the change.
    const std::optional<std::size_t> before = m_finder.selected();
    const int way = before && boxValue(shown.rowNumber(*before)) > number ? -1 : 1;
    while (number > 0 && !table->rowMap.clusteredRow(number - 1)) number += way;
    m_finder.select(number > 0 ? table->rowMap.clusteredRow(number - 1) : std::nullopt);
    refresh();
}

void DistancesPage::refresh() {
    m_metric->setCurrentIndex(static_cast<int>(m_finder.metric()));
    showValue(m_count, m_finder.count());
    const Subject* shown = document().playback().moment().subject();
    const auto& times = m_comparer.times();
    m_times->setText(times && shown ? describe(*shown, *times) : "Timing the matrix…");
    m_times->setVisible(times || m_comparer.activity());
    if (!shown) return;
    const QSignalBlocker quiet(m_row);
    const std::optional<std::size_t> selected = m_finder.selected();
    m_rowCaption->setText(shown->words.row);
    if (const int last = shown->empty() ? 0 : boxValue(shown->rowNumber(shown->info.rows - 1));
        last != m_row->maximum())
        m_row->setMaximum(last);
    showValue(m_row, selected ? boxValue(shown->rowNumber(*selected)) : 0);
    showNeighbors();
}

void DistancesPage::showNeighbors() {
    const auto& found = m_finder.found();
    const auto shown = found ? found->subject.lock() : nullptr;
    const QString text = shown ? describe(*shown, *found)
                               : "Click a row, here or in Points, to mark its nearest neighbours. The wheel zooms.";
    m_neighbors->setText(m_neighbors->fontMetrics().elidedText(text, Qt::ElideRight, width() - 24));
    m_neighbors->setToolTip(shown ? "<p>" + text.toHtmlEscaped() + "</p>" : QString());
    m_neighbors->setForegroundRole(shown ? QPalette::Text : QPalette::PlaceholderText);
}

void DistancesPage::resizeEvent(QResizeEvent*) {
    showNeighbors();
}

} // namespace lloyd
