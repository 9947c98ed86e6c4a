#pragma once

#include "app/cli/context.h"
#include "app/cli/option.h"
#include "app/report/table_result.h"

namespace lloyd::cli {

/// The files in which a command hands a table's clusters over: --report and --profiles.
class ReportOutputs {
public:
    /// Returns the command's `own` options, followed by those for these outputs.
    std::vector<Option> after(std::vector<Option> own);

    /// Opens the requested outputs through `Context::openOutput`.
    void open(Context& context, const std::vector<std::string>& inputs);
    bool wanted() const { return m_reportFile || m_profilesFile; }

    /// Throws if the outputs cannot be made of this table, before any work is done for them. It is null for other data.
    void check(const Table* table, const RowSet& setAside) const;

    void write(Context& context, const TableResult& result) const;

private:
    std::string m_report, m_profiles;
    bool m_rows = false;
    OutputFile* m_reportFile = nullptr;
    OutputFile* m_profilesFile = nullptr;
};

} // namespace lloyd::cli
