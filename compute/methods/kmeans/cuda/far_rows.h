#pragma once

#include "compute/cuda/point_store.h"
#include "compute/methods/kmeans/cuda/kernels/batch.h"

namespace lloyd::cuda {

/// Labels, in double, the far rows that a pass left unsettled, and adds what that changes to the batch's one record.
///
/// A desktop card does double at 1/32 or 1/64 of its float32 rate, and any number of rows anywhere in the data can turn
/// out far. So the passes never search for them, and this counts them first and sizes its launches by measured time.
void settleFarRows(PointStore& points, Batch batch, Pacer& pacer);

} // namespace lloyd::cuda
