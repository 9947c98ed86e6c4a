#pragma once

#include "app/cli/context.h"
#include "app/cli/option.h"
#include "compute/methods/kmeans/clustering.h"

namespace lloyd::cli {

/// The options of every command that clusters.
class ClusteringOptions {
public:
    enum class K { Required, Optional };

    /// Appends them to a command's own. `defaultRestarts` is for the help.
    std::vector<Option> after(std::vector<Option> own, const std::string& defaultRestarts, K need = K::Required);

    /// The same for a command that clusters a table, whose effort `setTableEffort` chooses.
    std::vector<Option> forTableAfter(std::vector<Option> own);

    int k() const { return m_plan.k; }
    bool hasK() const { return m_plan.k > 0; }
    bool hasRestarts() const { return m_restarts > 0; }

    /// The file that --init names; empty for a way of seeding.
    const std::string& startFile() const { return m_startFile; }

    /// Throws a `UsageError` for options that contradict each other, and an `Error` for a start file that is missing.
    void check() const;

    /// All but what a start file gives.
    Plan withoutStart(const Context& context, int defaultRestarts) const;

    /// Reads the start file, if there is one, for data with these columns.
    Plan plan(Context& context, const std::vector<std::string>& columnNames, int defaultRestarts) const;

    /// Gives `plan` the restarts and refinement that suit its k and the table's size, unless these options decide them.
    void setTableEffort(Plan& plan, const PointsInfo& table) const;

private:
    void setInit(const std::string& text);

    Plan m_plan{{.k = 0}};
    int m_restarts = 0; ///< 0 until given.
    bool m_noRefine = false;
    std::string m_startFile;
};

} // namespace lloyd::cli
