#pragma once

#include "app/jobs/task.h"
#include "app/playback/playback.h"
#include "app/render/plot_space.h"
#include "app/tables/grouping.h"
#include "compute/maps/map_settings.h"

namespace lloyd {

struct Shading;

struct AxisChoice {
    bool components = false;
    std::vector<int> indices = {};       ///< One to three distinct indices, of components or of used columns.
    std::optional<MapSettings> map = {}; ///< If set, the axes are those of this map.

    bool operator==(const AxisChoice&) const = default;
};

/// How the rows of a table are plotted.
struct TableLook {
    std::shared_ptr<const Subject> subject = {};   ///< The look suits any subject with the `sameRows`.
    std::shared_ptr<const PlotSpace> space = {};   ///< Its axes take the features before scaling.
    std::shared_ptr<const Grouping> coloring = {}; ///< Null where the clusters give the colours.
    std::shared_ptr<const Shading> shading = {};   ///< Set where the numbers of a column give the colours.
};

/// Holds the axes and the grouping that the user chose for a playback's table, and finds principal components and a
/// column's groups on the worker. The choices stay for as long as the subject has the same rows and columns.
class TableExplorer : public Task {
    Q_OBJECT
public:
    explicit TableExplorer(const Playback& playback);

    /// The look is empty unless the subject is a table. It shows the first columns until the components are found.
    const TableLook& look() const { return m_look; }

    const AxisChoice& axisChoice() const { return m_choice; }
    void chooseAxes(const AxisChoice& choice);

    /// The principal components. Null until they have been asked for and found.
    const PrincipalComponents* components() const { return m_components.get(); }

    /// What the clusters are compared with. Null until a column is chosen and read.
    const std::shared_ptr<const Grouping>& grouping() const { return m_grouping; }

    /// Reads the groups of a column. They colour the points if `coloring` is set or an earlier grouping did.
    void groupBy(std::size_t column, bool coloring);

    /// If none is chosen, groups by the first column of text that has several groups, and not too many.
    void suggestGrouping();
    void colorByCluster();
    void ungroup();

    std::optional<Activity> activity() const override;
    void cancel() override;

Q_SIGNALS:
    /// Another table is shown, or none.
    void tableReplaced();
    void changed();

private:
    void adopt(const std::shared_ptr<const Subject>& subject);
    void showAxes();
    void ended(const std::exception_ptr& failure);

    Engine* m_engine;
    TableLook m_look;
    AxisChoice m_choice;
    std::shared_ptr<const PrincipalComponents> m_components;
    std::shared_ptr<const Grouping> m_grouping;
    bool m_suggested = false;
    Lane m_analysing, m_reading;
};

} // namespace lloyd
