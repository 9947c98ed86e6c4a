#pragma once

#include "app/jobs/task.h"
#include "app/playback/playback.h"
#include "app/render/plot_space.h"
#include "app/tables/grouping.h"

namespace lloyd {

struct AxisChoice {
    bool components = false;
    std::vector<int> indices = {}; ///< One to three different ones: of the components, or among the columns in use.

    bool operator==(const AxisChoice&) const = default;
};

/// How the rows of a table are plotted.
struct TableLook {
    std::shared_ptr<const Subject> subject = {};   ///< The rest applies to any data that has the `sameRows` as this.
    std::shared_ptr<const PlotSpace> space = {};   ///< They take the table's original units.
    std::shared_ptr<const Grouping> coloring = {}; ///< Null where the clusters give the colours.
};

/// The choices that are made in looking at the table of a playback, and what the worker finds for them: principal
/// components, and the groups of a column. They stay for as long as the data has the same rows and columns.
class TableExplorer : public Task {
    Q_OBJECT
public:
    explicit TableExplorer(const Playback& playback);

    /// Empty for anything but a table's file. Until the components are found, it has the first columns.
    const TableLook& look() const { return m_look; }

    const AxisChoice& axisChoice() const { return m_choice; }
    void chooseAxes(const AxisChoice& choice);

    /// Null until they have been asked for and found.
    const PrincipalComponents* components() const { return m_components.get(); }

    /// What the clusters are compared with. Null until a column is chosen and read.
    const std::shared_ptr<const Grouping>& grouping() const { return m_grouping; }

    /// Reads the groups of a column. With `coloring` they then colour the points, as they do if others did before.
    void groupBy(std::size_t column, bool coloring);

    /// If none is chosen, groups by the first column of text that has several groups, and not too many.
    void suggestGrouping();
    void colorByCluster();
    void ungroup();

    std::optional<Activity> activity() const override;
    void cancel() override;

Q_SIGNALS:
    /// The table is another, or there is none now.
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
