#include "gui/pages/points/map_bar.h"

#include "app/document/document.h"
#include "app/explore/table_explorer.h"
#include "app/runs/map_setup.h"
#include "compute/maps/neighbor_map.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>

namespace lloyd {
namespace {

std::optional<MapSettings> mapToCluster(const Document& document) {
    const auto* file = std::get_if<TableFile>(&document.recipe());
    return file ? file->clusteredMap : std::nullopt;
}

} // namespace

MapBar::MapBar(Document& document, TableExplorer& explorer)
    : m_document(&document),
      m_explorer(&explorer),
      m_neighbors(makeSpinBox(leastMapNeighbors, mostMapNeighbors)),
      m_minDistance(makeDecimalBox(0, greatestMinDistance, 2, 0.05)),
      m_metric(new QComboBox),
      m_clustered(new QCheckBox("Cluster the map")) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    addField(row, "Neighbours", m_neighbors,
             "How many of each row's nearest rows the map keeps close. Few show fine detail, and many the whole.");
    m_neighbors->setAccessibleName("Map neighbours");
    addField(row, "Min. distance", m_minDistance, "How tightly the map may pack rows: 0 makes dense clumps.");
    m_metric->addItems({"Euclidean", "Cosine"});
    m_metric->setAccessibleName("Map metric");
    m_metric->setToolTip("How the map finds a row's neighbours. Cosine compares directions, which suits embeddings.");
    row->addWidget(m_metric);
    m_clustered->setAccessibleName("On the map");
    m_clustered->setToolTip("Clusters the rows by their places on the map, and not by their own columns. That often "
                            "separates wide data better, but a map can also split a group that is really one.");
    row->addStretch(1);
    row->addWidget(m_clustered);

    connect(m_neighbors, &QSpinBox::valueChanged, this, &MapBar::takeSettings);
    connect(m_minDistance, &QDoubleSpinBox::valueChanged, this, &MapBar::takeSettings);
    connect(m_metric, &QComboBox::activated, this, &MapBar::takeSettings);
    connect(m_clustered, &QCheckBox::clicked, this, &MapBar::toggleClustering);
    connect(&explorer, &TableExplorer::changed, this, &MapBar::showSettings);
    connect(&document, &Document::setupChanged, this, &MapBar::showSettings);
    hide();
}

void MapBar::addActions(Commands& commands) {
    QAction* action = commands.add(
        commands.tableMenu, "Cluster the &Map", {}, [this] { toggleClustering(); },
        [this] { return isTable(m_document->recipe()) && m_explorer->look().subject; });
    action->setCheckable(true);
    action->setToolTip(m_clustered->toolTip());
    connect(m_clustered, &QCheckBox::toggled, action, &QAction::setChecked);
}

void MapBar::toggleClustering() {
    cluster(mapToCluster(*m_document) ? std::nullopt : std::optional(m_explorer->mapSettings()));
}

void MapBar::showSettings() {
    setVisible(m_explorer->axisChoice().map.has_value());
    const std::optional<MapSettings> clustered = mapToCluster(*m_document);
    const MapSettings settings = clustered.value_or(m_explorer->mapSettings());
    const QSignalBlocker neighbors(m_neighbors), minDistance(m_minDistance);
    showValue(m_neighbors, settings.neighbors);
    showValue(m_minDistance, settings.minDistance);
    m_metric->setCurrentIndex(settings.cosine ? 1 : 0);
    m_clustered->setChecked(clustered.has_value());
}

void MapBar::takeSettings() {
    AxisChoice choice = m_explorer->axisChoice();
    if (!choice.map) return;
    choice.map = {m_neighbors->value(), m_minDistance->value(), m_metric->currentIndex() == 1, choice.map->seed};
    mapToCluster(*m_document) ? cluster(choice.map) : m_explorer->chooseAxes(choice);
}

void MapBar::cluster(const std::optional<MapSettings>& map) {
    if (!isTable(m_document->recipe()) || map == mapToCluster(*m_document)) return;
    m_document->change(withClusteredMap(m_document->setup(), map), map ? "Cluster the Map" : "Cluster the Columns");
}

} // namespace lloyd
