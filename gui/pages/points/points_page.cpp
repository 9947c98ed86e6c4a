#include "gui/pages/points/points_page.h"

#include "app/tables/column_choice.h"
#include "gui/pages/points/axes_bar.h"
#include "gui/pages/points/chart_pane.h"
#include "gui/pages/points/row_card.h"
#include "gui/views/point_selector.h"
#include "gui/views/scatter_view.h"
#include "gui/widgets/controls.h"

#include <QSplitter>
#include <numeric>
#include <set>

namespace lloyd {
namespace {

/// The name by which a scene knows each of the file's columns.
std::vector<std::string> columnNames(const Table& table) {
    std::vector<std::size_t> all(table.columns.size());
    std::iota(all.begin(), all.end(), 0);
    return namesOf(table.names(), all);
}

TableView tableViewOf(const TableExplorer& explorer) {
    const Table& table = *explorer.look().subject->tableFile();
    const AxisChoice& choice = explorer.axisChoice();
    TableView view{.colored = explorer.look().coloring != nullptr};
    if (choice.components)
        view.components = choice.indices;
    else
        for (const int index : choice.indices) view.axes.push_back(table.source.columnNames[index]);
    if (explorer.grouping()) view.grouping = columnNames(table)[explorer.grouping()->column];
    return view;
}

void restoreTableView(const TableView& view, TableExplorer& explorer) {
    const Table& table = *explorer.look().subject->tableFile();
    const std::vector<std::string>& used = table.source.columnNames;
    AxisChoice choice{!view.components.empty(), view.components};
    if (!choice.components)
        for (const std::string& name : view.axes)
            choice.indices.push_back(static_cast<int>(std::ranges::find(used, name) - used.begin()));
    const std::set<int> axes(choice.indices.begin(), choice.indices.end());
    if (axes.size() == choice.indices.size() && axes.size() >= std::min<std::size_t>(2, used.size()) &&
        axes.size() <= 3 && std::cmp_less(*axes.rbegin(), used.size()))
        explorer.chooseAxes(choice);

    explorer.ungroup();
    const std::vector<std::string> names = columnNames(table);
    for (const std::size_t column : groupingColumns(table))
        if (names[column] == view.grouping) explorer.groupBy(column, view.colored);
}

} // namespace

PointsPage::PointsPage(PageContext& context)
    : Page(context, {"points", "&Points", Qt::CTRL | Qt::Key_1}),
      m_points(new ScatterView(document().playback(), context.display)),
      m_figure(new QSplitter(Qt::Vertical)) {
    m_points->setAccessibleName("Points");
    QVBoxLayout* layout = makeStack(this);
    m_figure->addWidget(m_points);
    m_figure->addWidget(new ChartPane(document(), m_figure));
    m_figure->setChildrenCollapsible(false);
    m_figure->setSizes({7000, 3000});
    layout->addWidget(m_figure, 1);
    layout->insertWidget(0, new AxesBar(context.explorer)); // Added last, so that the Tab key does not skip it.
    setFocusProxy(m_points);
    new RowCard(*m_points, context.display);
    new PointSelector(*m_points, context.neighbors);
}

QWidget& PointsPage::figure() {
    return m_figure->widget(1)->isHidden() ? static_cast<QWidget&>(*m_points) : *m_figure;
}

Canvas* PointsPage::canvas() const {
    return m_points;
}

void PointsPage::save(SceneView& view) const {
    if (context().explorer.look().subject) view.table = tableViewOf(context().explorer);
}

void PointsPage::restore(const SceneView& view) {
    if (view.table && context().explorer.look().subject) restoreTableView(*view.table, context().explorer);
}

} // namespace lloyd
