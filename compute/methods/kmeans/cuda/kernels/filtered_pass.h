#pragma once

#include "compute/methods/kmeans/cuda/kernels/wide_passes.h"

// `assignWide` with the same result from far fewer distances: the tensor cores score every centroid in half precision,
// and only those that the bound on their error cannot rule out get a direct distance. See `centroid_scores.cuh`.

namespace lloyd::cuda {

bool suitsFilter(const DeviceInfo& device, int columns, int k);

/// The size of the centroids in the forms that the filter reads.
std::size_t filterBytes(int columns, int k);

/// Writes those forms to `prepared`, from the batch's grouped centroids as they stand.
void prepareFilter(const Queue& queue, const Batch& batch, std::byte* prepared);

/// With `ranks`, it changes no label and no sum, but readies those for `assignInSlices`. It then leaves open the rows
/// whose candidates it could not list.
void assignFiltered(const Queue& queue, const Batch& batch, std::byte* prepared, int pass, RowRange range, Rank* ranks);

} // namespace lloyd::cuda
