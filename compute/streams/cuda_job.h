#pragma once

#include "compute/backend/backend.h"
#include "compute/streams/chunked_job.h"

namespace lloyd::cuda {

/// `context` must outlive the result.
std::unique_ptr<ChunkedJob> makeChunkedJob(Context& context, const Workload& workload, int chunks, bool pinned);

} // namespace lloyd::cuda
