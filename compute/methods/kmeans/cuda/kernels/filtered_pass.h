#pragma once

#include "compute/methods/kmeans/cuda/kernels/wide_passes.h"

// The filtered pass gives the result of `assignWide` from far fewer distances: the tensor cores score every centroid in
// half precision, and only those that the error bound cannot rule out get an exact distance (`centroid_scores.cuh`).
// This function says whether the filter suits the device and the shape of the data.

namespace lloyd::cuda {

bool suitsFilter(const DeviceInfo& device, int columns, int k);

/// The size of the centroids in the forms that the filter reads.
std::size_t filterBytes(int columns, int k);

/// Converts the batch's current grouped centroids into `prepared`, which has `filterBytes` bytes.
void prepareFilter(const Queue& queue, const Batch& batch, std::byte* prepared);

/// Runs a filtered pass over `range`. If `ranks` is not null, it changes no label or sum, but fills `ranks` for
/// `assignInSlices`, with `openRank` for the rows whose candidates it could not list.
void assignFiltered(const Queue& queue, const Batch& batch, std::byte* prepared, int pass, RowRange range, Rank* ranks);

} // namespace lloyd::cuda
