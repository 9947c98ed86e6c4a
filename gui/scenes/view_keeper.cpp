#include "gui/scenes/view_keeper.h"

#include "app/document/document.h"
#include "app/explore/table_explorer.h"
#include "app/tables/column_choice.h"
#include "gui/pages/distances/distances_page.h"
#include "gui/pages/distances/matrix_view.h"
#include "gui/pages/view_tabs.h"
#include "gui/views/image_view.h"
#include "gui/views/scatter_view.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace lloyd {
namespace {

/// In the order of `ViewTabs::Tab`.
QStringList pageNames() {
    return {"points", "image", "side-by-side", "seeds", "choose-k", "profiles", "distances", "streams"};
}

constexpr std::array<std::pair<const char*, bool Display::*>, 4> switches{{{"cells", &Display::cells},
                                                                           {"trails", &Display::trails},
                                                                           {"true_blobs", &Display::trueComponents},
                                                                           {"label_map", &Display::labelMap}}};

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

ViewKeeper::ViewKeeper(Document& document, DisplayModel& display, ViewTabs& views)
    : m_display(&display), m_views(&views) {
    connect(&views.explorer(), &TableExplorer::changed, this, &ViewKeeper::placeCameras);
    connect(&document, &Document::requested, this, [this] { m_waitingCameras.clear(); });
}

SceneView ViewKeeper::view() const {
    SceneView view{.page = pageNames()[m_views->currentIndex()], .metric = m_views->distances().finder().metric()};
    if (m_views->explorer().look().subject) view.table = tableViewOf(m_views->explorer());
    if (m_views->isTabVisible(ViewTabs::ImageTab)) view.divider = m_views->imageView().divider();
    for (const auto& [name, option] : switches) view.switches[name] = m_display->value().*option;
    view.cameras = m_waitingCameras;
    for (const auto& [name, canvas] : canvases()) view.cameras.emplace(name, canvas->pose());
    return view;
}

void ViewKeeper::restore(const SceneView& view) {
    if (view.metric) m_views->distances().finder().setMetric(*view.metric);
    if (view.divider) m_views->imageView().moveDivider(*view.divider - m_views->imageView().divider());
    for (const auto& [name, option] : switches)
        if (const auto found = view.switches.find(name); found != view.switches.end())
            m_display->set(option, found->second);
    if (view.table && m_views->explorer().look().subject) restoreTableView(*view.table, m_views->explorer());
    if (const auto tab = static_cast<int>(pageNames().indexOf(view.page)); tab >= 0 && m_views->isTabVisible(tab))
        m_views->setCurrentIndex(tab);
    m_waitingCameras = view.cameras;
    placeCameras();
}

std::map<QString, Canvas*> ViewKeeper::canvases() const {
    std::map<QString, Canvas*> all{{"points", &m_views->pointsView()}, {"matrix", &m_views->distances().matrix()}};
    if (m_views->isTabVisible(ViewTabs::ImageTab))
        all.insert({{"image", &m_views->imageView()}, {"cloud", &m_views->cloudView()}});
    return all;
}

void ViewKeeper::placeCameras() {
    const TableExplorer& explorer = m_views->explorer();
    if (explorer.look().subject && explorer.axisChoice().components && !explorer.components()) return;
    const std::map<QString, CameraPose> poses = std::exchange(m_waitingCameras, {});
    for (const auto& [name, canvas] : canvases())
        if (const auto found = poses.find(name); found != poses.end()) canvas->setPose(found->second);
}

} // namespace lloyd
