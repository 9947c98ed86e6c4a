#pragma once

#include "app/cli/option.h"
#include "app/cli/session.h"
#include "app/tables/table.h"

namespace lloyd::cli {

/// The table that a command works on, and the options for reading it.
class TableInput {
public:
    /// The data in the engine's form, and what is still needed of the table that it came from.
    struct Loaded {
        std::shared_ptr<const Dataset> dataset;
        std::vector<std::string> columnNames;
        double readMilliseconds = 0;
    };

    /// Appends a command's own options to these.
    std::vector<Option> before(const std::vector<Option>& own);

    const std::string& path() const { return m_path; }
    const TableOptions& options() const { return m_options; }

    Loaded load(Session& session) const;

private:
    std::string m_path;
    TableOptions m_options;
};

} // namespace lloyd::cli
