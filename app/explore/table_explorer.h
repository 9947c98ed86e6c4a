#pragma once

#include "app/jobs/task.h"
#include "app/playback/playback.h"
#include "app/render/plot_space.h"
#include "app/tables/grouping.h"
#include "compute/maps/map_settings.h"

namespace lloyd {

class MapMaker;
class RowPictures;
struct Shading;

struct AxisChoice {
    bool components = false;
    std::vector<int> indices = {};       ///< One to three distinct indices, of components or of used columns.
    std::optional<MapSettings> map = {}; ///< If set, this map replaces those axes once it has places.

    bool operator==(const AxisChoice&) const = default;
};

/// How the rows of a table are plotted.
struct TableLook {
    std::shared_ptr<const Subject> subject = {}; ///< The look also `suits` others with the same rows.
    std::shared_ptr<const PlotSpace> space = {}; ///< Its axes take the features before scaling.
    std::shared_ptr<const Grouping> coloring =
        {}; ///< Set where the groups that the clusters are compared with give the colours.
    std::shared_ptr<const Shading> shading = {}; ///< Set where any other column does.

    bool suits(const Subject& other) const;

    /// The column that colours the points, unless the clusters do.
    std::optional<std::size_t> coloredColumn() const;
};

/// Holds the axes, the colours and the grouping that the user chose for a playback's table, and has the worker find
/// what they need. The choices stay for as long as the same columns of the same file are clustered.
class TableExplorer : public Task {
    Q_OBJECT
public:
    explicit TableExplorer(const Playback& playback);
    ~TableExplorer() override;

    /// The look is empty unless the subject is a table. It shows the first columns until the components are found.
    const TableLook& look() const { return m_look; }

    const AxisChoice& axisChoice() const { return m_choice; }
    void chooseAxes(const AxisChoice& choice);

    /// Whether the look's axes are only a stand-in for the chosen ones, or a map that is still unfolding.
    bool awaitsAxes() const;

    /// The settings that the map last had for this table, or else the defaults.
    const MapSettings& mapSettings() const { return m_mapSettings; }

    /// Null unless the rows have been found to be pictures.
    const std::shared_ptr<const RowPictures>& pictures() const { return m_pictures; }

    /// The principal components. Null until they have been asked for and found.
    const PrincipalComponents* components() const { return m_components.get(); }

    /// What the clusters are compared with. Null until a column is chosen and read.
    const std::shared_ptr<const Grouping>& grouping() const { return m_grouping; }

    /// Reads the groups of a column. They colour the points if `coloring` is set or an earlier grouping did.
    void groupBy(std::size_t column, bool coloring);

    /// If none is chosen, groups by the first column of text that has several groups, and not too many.
    void suggestGrouping();

    /// Colours the points by any column. A column of classes also becomes the `grouping`.
    void colorBy(std::size_t column);
    void colorByCluster();
    void ungroup();

    std::optional<Activity> activity() const override;
    void cancel() override;

Q_SIGNALS:
    /// Another table is shown, or none.
    void tableReplaced();
    void changed();
    void noted(const QString& message);

private:
    void adopt(const std::shared_ptr<const Subject>& subject);
    void carryChoices(const Subject& before, const std::shared_ptr<const Subject>& subject);
    void findPictures();
    void showAxes();
    void abandonMap();
    void ended(const std::exception_ptr& failure);

    Engine* m_engine;
    TableLook m_look;
    AxisChoice m_choice;
    std::shared_ptr<const PrincipalComponents> m_components;
    std::shared_ptr<const Grouping> m_grouping;
    bool m_suggested = false;
    MapSettings m_mapSettings;
    std::unique_ptr<MapMaker> m_maps;
    std::shared_ptr<const RowPictures> m_pictures;
    Lane m_analysing, m_reading, m_coloring, m_picturing;
};

} // namespace lloyd
