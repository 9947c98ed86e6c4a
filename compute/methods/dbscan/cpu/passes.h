#pragma once

#include "compute/core/pacer.h"
#include "compute/methods/dbscan/rules/scan_job.h"

namespace lloyd::cpu {

/// Runs a pass of DBSCAN for the items from 0 to `items`. The job's arrays are in host memory.
void runDbscanPass(dbscan::Pass pass, const dbscan::ScanJob& job, std::uint32_t items, Pacer& pacer);

} // namespace lloyd::cpu
