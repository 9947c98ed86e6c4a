#include "gui/pages/points/axes_bar.h"

#include "app/explore/table_explorer.h"
#include "app/tables/table_words.h"
#include "compute/maps/principal_components.h"
#include "gui/widgets/controls.h"

#include <QListView>
#include <QProxyStyle>
#include <QStringListModel>

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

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
        const bool coloring = m_purpose == Purpose::Coloring;
        if (index > 0) return m_explorer->groupBy(m_columns[index - 1], coloring);
        coloring ? m_explorer->colorByCluster() : m_explorer->ungroup();
    });
}

void GroupingBox::fill() {
    const Subject* source = m_explorer->look().subject.get();
    m_columns = source ? groupingColumns(*source->tableFile()) : std::vector<std::size_t>();
    QStringList entries{m_purpose == Purpose::Coloring ? "Cluster" : "Nothing"};
    for (const std::size_t column : m_columns) entries << columnTitle(source->tableFile()->columns, column);
    setEntries(*this, entries);
    setEnabled(!m_columns.empty());
}

void GroupingBox::showChoice() {
    const auto& chosen = m_purpose == Purpose::Coloring ? m_explorer->look().coloring : m_explorer->grouping();
    setCurrentIndex(chosen ? static_cast<int>(std::ranges::find(m_columns, chosen->column) - m_columns.begin()) + 1
                           : 0);
}

AxesBar::AxesBar(TableExplorer& explorer) : m_explorer(&explorer), m_kind(new QComboBox) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 4, 0, 4);
    row->setSpacing(4);
    m_kind->addItems({"Columns", "PCA"});
    m_kind->setAccessibleName("Axes");
    m_kind->setToolTip("Plots some of the columns, or the principal components of them all: the directions in which "
                       "the rows spread most, each with its share of the variance.");
    row->addWidget(m_kind);
    row->addSpacing(6);
    connect(m_kind, &QComboBox::activated, this, [this](int kind) {
        if (m_explorer->axisChoice().components == (kind == 1)) return;
        AxisChoice choice{kind == 1, m_explorer->axisChoice().indices};
        std::iota(choice.indices.begin(), choice.indices.end(), 0);
        m_explorer->chooseAxes(choice);
    });
    for (std::size_t axis = 0; axis < m_axes.size(); ++axis) {
        QComboBox* box = m_axes[axis] = new QComboBox;
        makeRoomy(*box, 4);
        addField(row, QChar("xyz"[axis]), box,
                 axis < 2 ? "What this axis shows." : "What the upright axis shows, which makes the plot 3-D.", 1);
        connect(box, &QComboBox::activated, this, [this, axis] { choose(axis); });
    }
    addField(row, "Colour", new GroupingBox(explorer, GroupingBox::Purpose::Coloring),
             "Colours the points by cluster, or by a column that is not clustered. ARI, the adjusted Rand index, then "
             "says how well the two agree: 1 is fully, and 0 no better than chance.",
             1);
    connect(&explorer, &TableExplorer::tableReplaced, this, [this] {
        m_columnNames.clear();
        if (const Subject* source = m_explorer->look().subject.get())
            for (std::size_t feature = 0; feature < source->info.columns; ++feature)
                m_columnNames << axisTitle(*source->tableFile(), feature);
    });
    connect(&explorer, &TableExplorer::changed, this, &AxesBar::showChoice);
    hide();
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
    m_kind->setCurrentIndex(choice.components ? 1 : 0);
    m_kind->setEnabled(m_columnNames.size() > 1);
    for (std::size_t axis = 0; axis < m_axes.size(); ++axis) {
        if (renamed) setEntries(*m_axes[axis], axis == 2 ? QStringList{"None"} + names : names);
        const int index = axis < choice.indices.size() ? choice.indices[axis] : -1;
        m_axes[axis]->setCurrentIndex(index + (axis == 2 ? 1 : 0));
        m_axes[axis]->setEnabled(names.size() > std::max<qsizetype>(static_cast<qsizetype>(axis), 1));
    }
}

} // namespace lloyd
