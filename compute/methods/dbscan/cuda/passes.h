#pragma once

#include "compute/backend/backend.h"
#include "compute/methods/dbscan/rules/scan_job.h"

namespace lloyd::cuda {

/// Runs a pass of DBSCAN for the items from 0 to `items`, on the device that holds `points` and the job's arrays.
void runDbscanPass(const Points& points, dbscan::Pass pass, const dbscan::ScanJob& job, std::uint32_t items,
                   Pacer& pacer);

} // namespace lloyd::cuda
