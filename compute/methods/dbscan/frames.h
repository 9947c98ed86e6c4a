#pragma once

#include "compute/cluster/frame.h"

namespace lloyd::dbscan {

struct Scan;

/// Sends the frames of a finished run to `frames`, unless that is empty, and returns the last. It reads no rows.
Frame makeFrames(const std::shared_ptr<const Scan>& scan, const PointsInfo& info, const FrameSink& frames);

} // namespace lloyd::dbscan
