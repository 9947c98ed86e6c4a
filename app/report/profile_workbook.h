#pragma once

#include "app/io/output_file.h"
#include "app/report/table_result.h"

namespace lloyd {

/// Writes a workbook with a sheet of the clusters, one of what sets each apart, and one for each `Statistic`. It has
/// every cluster and column, however small. It leaves `file` for the caller to commit. Call on the subject's thread.
void writeProfileWorkbook(OutputFile& file, const TableResult& result, Pacer& pacer);

} // namespace lloyd
