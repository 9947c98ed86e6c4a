#pragma once

#include "app/io/output_file.h"
#include "app/portrait/soundness.h"
#include "app/report/table_result.h"

namespace lloyd {

struct PlotSpace;

struct ReportOptions {
    /// Whether to add the rows. Without them, the report holds nothing that gives a row away: see docs/report.md.
    bool rows = false;
    std::shared_ptr<const PlotSpace> space = {}; ///< As in `TableLook`. If null, the table's default axes are taken.
    std::shared_ptr<const Soundness> soundness = {}; ///< The result's, if it has been measured already.
};

/// Throws an `Error` if a page with the table's rows would be too large for a browser.
void checkRowsFitReport(const Table& table, const RowSet& setAside);

/// Writes one HTML file that loads nothing and has no script. It leaves `file` for the caller to commit, and returns
/// sentences that the user should see. Call on the subject's thread.
std::vector<std::string> writeReport(OutputFile& file, const TableResult& result, const ReportOptions& options,
                                     Pacer& pacer);

} // namespace lloyd
