#pragma once

#include "compute/cuda/point_store.h"
#include "compute/methods/kmeans/cuda/kernels/batch.h"

namespace lloyd::cuda {

/// Labels, in double, the far points that a pass left unsettled, and adds the changes to the batch's only record.
///
/// A desktop card does double at 1/32 or 1/64 of its float32 rate, and any number of rows can turn out to be far. So a
/// pass never searches in double. This function lists the far points first, and sizes its launches by measured time.
void settleFarRows(PointStore& points, Batch batch, Pacer& pacer);

} // namespace lloyd::cuda
