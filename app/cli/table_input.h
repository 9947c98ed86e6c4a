#pragma once

#include "app/cli/context.h"
#include "app/cli/option.h"
#include "app/tables/table.h"
#include "compute/cluster/settings.h"

namespace lloyd::cli {

/// The table that a command works on, and the options for reading it.
class TableInput {
public:
    /// The data in the engine's form, and the table that it came from, which no longer has its values.
    struct Loaded {
        std::shared_ptr<const Dataset> dataset;
        Table table;
        double readMilliseconds = 0;
        std::unique_ptr<Points> points = {}; ///< From `loadOnBackend`, in the place of `dataset`.
    };

    /// Who picks the columns and their scaling: the user (`Chosen`), or a saved model (`Given`). `InOwnUnits` is like
    /// `Chosen`, but scales and fills in nothing unless the user asks.
    enum class Columns { Chosen, InOwnUnits, Given };
    enum class Cells { Keep, Free };

    /// Returns the table's options, with the command's `own` among them.
    std::vector<Option> before(const std::vector<Option>& own, Columns columns = Columns::Chosen);

    const std::string& path() const { return m_path; }
    const TableOptions& options() const { return m_options; }

    /// Reads the table and prints its notes. `load` goes on to put it in the engine's form, with each row at
    /// length 1 if `asUnitRows`, or if a run with `settings` takes it so.
    Table read(Context& context, Cells cells = Cells::Free, bool asUnitRows = false) const;
    Loaded load(Context& context, bool asUnitRows, Cells cells = Cells::Free) const;
    Loaded load(Context& context, const Settings& settings, Cells cells = Cells::Free) const;

    /// Like `load`, for a command that needs the points only on the backend. That saves a GPU's host a copy.
    Loaded loadOnBackend(Context& context, bool asUnitRows, Cells cells) const;

private:
    std::vector<Option> preparationOptions();

    std::string m_path;
    TableOptions m_options;
};

} // namespace lloyd::cli
