#include "gui/pages/points/points_page.h"

#include "gui/pages/points/axes_bar.h"
#include "gui/pages/points/chart_pane.h"
#include "gui/pages/points/row_card.h"
#include "gui/pages/points/rows_area.h"
#include "gui/pages/points/table_view_keeping.h"
#include "gui/views/point_selector.h"
#include "gui/views/scatter_view.h"
#include "gui/widgets/controls.h"

#include <QSplitter>

namespace lloyd {

PointsPage::PointsPage(PageContext& context)
    : Page(context, {"points", "&Points", Qt::CTRL | Qt::Key_1}),
      m_points(new ScatterView(document().playback(), context.display)),
      m_figure(new QSplitter(Qt::Vertical)) {
    m_points->setAccessibleName("Points");
    QVBoxLayout* layout = makeStack(this);
    m_figure->addWidget(m_points);
    auto* charts = new ChartPane(document(), m_figure);
    m_figure->addWidget(charts);
    m_figure->setChildrenCollapsible(false);
    m_figure->setSizes({7000, 3000});
    m_rows = new RowsArea(context, *m_figure, *charts);
    layout->addWidget(m_rows, 1);
    layout->insertWidget(
        0, new AxesBar(document(), context.explorer)); // Added last, so that the Tab key does not skip it.
    setFocusProxy(m_points);
    new RowCard(*m_points, context.display);
    new PointSelector(*m_points, context.neighbors);
}

void PointsPage::addActions(Commands& commands) {
    findChild<AxesBar*>()->addActions(commands, *this);
    m_rows->addActions(commands, *this, *m_points);
}

QWidget& PointsPage::figure() {
    return m_figure->widget(1)->isHidden() ? static_cast<QWidget&>(*m_points) : *m_figure;
}

Canvas* PointsPage::canvas() const {
    return m_points;
}

void PointsPage::save(SceneView& view) const {
    if (context().explorer.look().subject) view.table = tableViewOf(context().explorer);
    if (const auto row = context().neighbors.selected(); row && context().display.value().pointDistances)
        view.pages[info().id] = QJsonObject{{"point", static_cast<qint64>(*row + 1)}};
}

void PointsPage::restore(const SceneView& view) {
    if (view.table && context().explorer.look().subject) restoreTableView(*view.table, context().explorer);
    const qint64 point = view.pages[info().id]["point"].toInteger();
    if (point > 0 && std::cmp_less_equal(point, document().run()->subject->info.rows))
        context().neighbors.select(point - 1);
}

} // namespace lloyd
