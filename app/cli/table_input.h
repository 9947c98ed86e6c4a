#pragma once

#include "app/cli/context.h"
#include "app/cli/option.h"
#include "app/tables/table.h"

namespace lloyd::cli {

/// The table that a command works on, and the options for reading it.
class TableInput {
public:
    /// The data in the engine's form, and the table that it came from, which no longer has its values.
    struct Loaded {
        std::shared_ptr<const Dataset> dataset;
        Table table;
        double readMilliseconds = 0;
    };

    /// Whether the user chooses the columns and their scaling, or something else does. `InOwnUnits` is `Chosen` with
    /// nothing scaled or filled in unasked.
    enum class Columns { Chosen, InOwnUnits, Given };
    enum class Cells { Keep, Free };

    /// Appends a command's own options to these.
    std::vector<Option> before(const std::vector<Option>& own, Columns columns = Columns::Chosen);

    const std::string& path() const { return m_path; }
    const TableOptions& options() const { return m_options; }

    /// Reads the table and prints its notes. `load` goes on to put it in the engine's form.
    Table read(Context& context, Cells cells = Cells::Free) const;
    Loaded load(Context& context, Cells cells = Cells::Free) const;

private:
    std::vector<Option> preparationOptions();

    std::string m_path;
    TableOptions m_options;
};

} // namespace lloyd::cli
