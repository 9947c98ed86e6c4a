#pragma once

#include "compute/maps/map_settings.h"

#include <QWidget>

#include <optional>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QSpinBox;

namespace lloyd {

class Commands;
class Document;
class TableExplorer;

/// Sets up the map that the points are plotted on, and offers to cluster it. It is hidden on other axes.
class MapBar : public QWidget {
public:
    MapBar(Document& document, TableExplorer& explorer);

    void addActions(Commands& commands);

private:
    void showSettings();
    void takeSettings();
    void toggleClustering();

    /// Clusters the places on this map, or else the table's own columns.
    void cluster(const std::optional<MapSettings>& map);

    Document* m_document;
    TableExplorer* m_explorer;
    QSpinBox* m_neighbors;
    QDoubleSpinBox* m_minDistance;
    QComboBox* m_metric;
    QCheckBox* m_clustered;
};

} // namespace lloyd
