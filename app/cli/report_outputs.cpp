#include "app/cli/report_outputs.h"

#include "app/report/html_report.h"
#include "app/report/profile_workbook.h"

namespace lloyd::cli {

std::vector<Option> ReportOutputs::after(std::vector<Option> own) {
    own.insert(
        own.end(),
        {{"--report", "OUT.html", "Write a page that describes the clusters, with no rows or identifiers",
          setText(m_report)},
         {"--report-rows", "", "Add the table's rows to the report", [this](const std::string&) { m_rows = true; }},
         {"--profiles", "OUT.xlsx", "Write each cluster's means, medians, sums and shares as a workbook",
          setText(m_profiles)}});
    return own;
}

void ReportOutputs::open(Context& context, const std::vector<std::string>& inputs) {
    if (m_rows && m_report.empty()) throw UsageError("--report-rows needs --report OUT.html.");
    m_reportFile = context.openOutputIfNamed(m_report, OutputKind::Report, inputs);
    m_profilesFile = context.openOutputIfNamed(m_profiles, OutputKind::Workbook, inputs);
}

void ReportOutputs::check(const Table* table, const RowSet& setAside) const {
    if (wanted() && !table)
        throw UsageError(std::string(m_reportFile ? "--report" : "--profiles") + " needs the scene of a table.");
    if (m_rows) checkRowsFitReport(*table, setAside);
}

void ReportOutputs::write(Context& context, const TableResult& result) const {
    if (m_reportFile) {
        context.begin("Making the report");
        context.note(writeReport(*m_reportFile, result, {m_rows}, context.pacer()));
    }
    if (m_profilesFile) {
        context.begin("Making the profiles");
        writeProfileWorkbook(*m_profilesFile, result, context.pacer());
    }
}

} // namespace lloyd::cli
