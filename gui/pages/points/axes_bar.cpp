#include "gui/pages/points/axes_bar.h"

#include "app/explore/table_explorer.h"
#include "app/subjects/mapped_rows.h"
#include "app/tables/table_words.h"
#include "compute/maps/principal_components.h"
#include "gui/pages/page.h"
#include "gui/pages/points/map_bar.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"

#include <QAction>
#include <QListView>
#include <QProxyStyle>
#include <QPushButton>
#include <QStringListModel>

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

enum AxesKind { OfColumns, OfComponents, OfMap };

constexpr const char* mapHelp = "Lays the rows out so that neighbours stay together (UMAP). It shows groups that "
                                "principal components run into one smear.";

/// Lists every column, first those that are not clustered, since a wide table has few of them.
std::vector<std::size_t> coloringColumns(const Table& table) {
    std::vector<std::size_t> columns = groupingColumns(table);
    std::vector<bool> listed(table.columns.size());
    for (const std::size_t column : columns) listed[column] = true;
    for (std::size_t column = 0; column < listed.size(); ++column)
        if (!listed[column]) columns.push_back(column);
    return columns;
}

/// Has a combo box drop down a list that scrolls, and not a menu that measures every entry.
class ListStyle : public QProxyStyle {
public:
    explicit ListStyle(QObject& owner) : QProxyStyle("Fusion") { setParent(&owner); }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        return hint == SH_ComboBox_Popup ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

/// Suits a combo box to thousands of entries of any length.
void makeRoomy(QComboBox& box, int letters) {
    box.setModel(new QStringListModel(&box));
    box.setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box.setMinimumContentsLength(letters);
    box.setStyle(new ListStyle(box));
    box.setMaxVisibleItems(20);
    static_cast<QListView*>(box.view())->setUniformItemSizes(true);
}

void setEntries(QComboBox& box, const QStringList& entries) {
    static_cast<QStringListModel*>(box.model())->setStringList(entries);
    const QString longest = entries.isEmpty() ? QString() : std::ranges::max(entries, {}, &QString::size);
    box.view()->setMinimumWidth(std::min(box.fontMetrics().horizontalAdvance(longest) + 40, 420));
}

} // namespace

GroupingBox::GroupingBox(TableExplorer& explorer, Purpose purpose) : m_explorer(&explorer), m_purpose(purpose) {
    makeRoomy(*this, purpose == Purpose::Coloring ? 4 : 14);
    connect(&explorer, &TableExplorer::tableReplaced, this, &GroupingBox::fill);
    connect(&explorer, &TableExplorer::changed, this, &GroupingBox::showChoice);
    connect(this, &QComboBox::activated, this, [this](int index) {
        if (m_purpose == Purpose::Coloring)
            index > 0 ? m_explorer->colorBy(m_columns[index - 1]) : m_explorer->colorByCluster();
        else
            index > 0 ? m_explorer->groupBy(m_columns[index - 1], false) : m_explorer->ungroup();
    });
}

void GroupingBox::fill() {
    const Subject* source = m_explorer->look().subject.get();
    const auto listed = m_purpose == Purpose::Coloring ? coloringColumns : groupingColumns;
    m_columns = source ? listed(*source->tableFile()) : std::vector<std::size_t>();
    QStringList entries{m_purpose == Purpose::Coloring ? "Cluster" : "Nothing"};
    for (const std::size_t column : m_columns) entries << columnTitle(source->tableFile()->columns, column);
    setEntries(*this, entries);
    setEnabled(!m_columns.empty());
}

void GroupingBox::showChoice() {
    std::optional<std::size_t> chosen;
    if (m_purpose == Purpose::Coloring)
        chosen = m_explorer->look().coloredColumn();
    else if (m_explorer->grouping())
        chosen = m_explorer->grouping()->column;
    setCurrentIndex(chosen ? static_cast<int>(std::ranges::find(m_columns, *chosen) - m_columns.begin()) + 1 : 0);
}

AxesBar::AxesBar(Document& document, TableExplorer& explorer)
    : m_explorer(&explorer),
      m_kind(new QComboBox),
      m_linear(new QWidget),
      m_mapButton(new QPushButton("Make a Map")),
      m_mapBar(new MapBar(document, explorer)) {
    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins(6, 4, 6, 4);
    lines->setSpacing(4);
    auto* row = new QHBoxLayout;
    lines->addLayout(row);
    m_kind->addItems({"Columns", "PCA", "Map"});
    m_kind->setAccessibleName("Axes");
    m_kind->setToolTip("Plots some of the columns; or the principal components of them all, which are the directions "
                       "in which the rows spread most; or a map that keeps neighbours together.");
    row->addWidget(m_kind);
    row->addSpacing(6);
    connect(m_kind, &QComboBox::activated, this, &AxesBar::chooseKind);
    row->addWidget(m_linear, 3);
    auto* axes = new QHBoxLayout(m_linear);
    axes->setContentsMargins({});
    for (std::size_t axis = 0; axis < m_axes.size(); ++axis) {
        QComboBox* box = m_axes[axis] = new QComboBox;
        makeRoomy(*box, 4);
        addField(axes, QChar("xyz"[axis]), box,
                 axis < 2 ? "What this axis shows." : "What the upright axis shows, which makes the plot 3-D.", 1);
        connect(box, &QComboBox::activated, this, [this, axis] { choose(axis); });
    }
    auto* colors = new GroupingBox(explorer, GroupingBox::Purpose::Coloring);
    colors->setMaximumWidth(18 * fontMetrics().height());
    addField(row, "Colour", colors,
             "Colours the points by cluster, or by any column. For a column of classes, ARI, the adjusted Rand index, "
             "says how well the two agree: 1 is fully, and 0 no better than chance.",
             1);
    row->addStretch();
    m_mapButton->setAccessibleName(m_mapButton->text());
    m_mapButton->setToolTip(mapHelp);
    row->addWidget(m_mapButton);
    connect(m_mapButton, &QPushButton::clicked, this, [this] {
        m_kind->setFocus(); // The button is about to be hidden.
        chooseKind(OfMap);
    });
    lines->addWidget(m_mapBar);
    connect(&explorer, &TableExplorer::tableReplaced, this, [this] {
        m_columnNames.clear();
        if (const Subject* source = m_explorer->look().subject.get(); source && !clusteredMap(*source))
            for (std::size_t feature = 0; feature < source->info.columns; ++feature)
                m_columnNames << axisTitle(*source->tableFile(), feature);
    });
    connect(&explorer, &TableExplorer::changed, this, &AxesBar::showChoice);
    hide();
}

void AxesBar::addActions(Commands& commands, Page& page) {
    QAction* map = commands.add(commands.exploreMenu, "M&ap of the Rows", Qt::Key_U, [this, &page] {
        const AxisChoice& choice = m_explorer->axisChoice();
        const AxesKind linear = choice.components ? OfComponents : OfColumns;
        chooseKind(choice.map ? linear : OfMap);
        Q_EMIT page.wanted();
    });
    map->setCheckable(true);
    map->setToolTip(mapHelp);
    const auto refresh = [this, map] {
        map->setEnabled(m_columnNames.size() > 1);
        map->setChecked(m_explorer->axisChoice().map.has_value());
    };
    refresh();
    connect(m_explorer, &TableExplorer::changed, map, refresh);
    connect(m_explorer, &TableExplorer::changed, &commands, &Commands::stateChanged);
    m_mapBar->addActions(commands);
}

void AxesBar::chooseKind(int kind) {
    AxisChoice choice = m_explorer->axisChoice();
    choice.map = kind == OfMap ? std::optional(m_explorer->mapSettings()) : std::nullopt;
    if (kind != OfMap && std::exchange(choice.components, kind == OfComponents) != (kind == OfComponents))
        std::iota(choice.indices.begin(), choice.indices.end(), 0);
    m_explorer->chooseAxes(choice);
}

void AxesBar::choose(std::size_t axis) {
    AxisChoice choice = m_explorer->axisChoice();
    std::vector<int>& indices = choice.indices;
    const int wanted = m_axes[axis]->currentIndex() - (axis == 2 ? 1 : 0);
    if (wanted < 0) {
        indices.resize(2);
        return m_explorer->chooseAxes(choice);
    }
    if (axis == indices.size()) {
        int unused = 0;
        while (std::ranges::count(indices, unused) > 0) ++unused;
        indices.push_back(unused);
    }
    // If another axis already shows the wanted index, the two axes swap.
    std::ranges::replace(indices, wanted, int{indices[axis]});
    indices[axis] = wanted;
    m_explorer->chooseAxes(choice);
}

void AxesBar::showChoice() {
    setVisible(m_explorer->look().subject != nullptr);
    if (isHidden()) return;
    const AxisChoice& choice = m_explorer->axisChoice();
    QStringList names = m_columnNames;
    if (choice.components) {
        const PrincipalComponents* found = m_explorer->components();
        names.resize(std::min<qsizetype>(names.size(), 3));
        for (int i = 0; i < names.size(); ++i)
            names[i] = found ? componentName(*found, i) : "PC" + QString::number(i + 1);
    }
    const bool renamed = std::exchange(m_listed, names) != names;
    const AxesKind linear = choice.components ? OfComponents : OfColumns;
    m_kind->setCurrentIndex(choice.map ? OfMap : linear);
    m_linear->setVisible(!choice.map);
    m_mapButton->setVisible(!choice.map && m_columnNames.size() > 3);
    m_kind->setEnabled(m_columnNames.size() > 1);
    for (std::size_t axis = 0; axis < m_axes.size(); ++axis) {
        if (renamed) setEntries(*m_axes[axis], axis == 2 ? QStringList{"None"} + names : names);
        const int index = axis < choice.indices.size() ? choice.indices[axis] : -1;
        m_axes[axis]->setCurrentIndex(index + (axis == 2 ? 1 : 0));
        m_axes[axis]->setEnabled(names.size() > std::max<qsizetype>(static_cast<qsizetype>(axis), 1));
    }
}

} // namespace lloyd
