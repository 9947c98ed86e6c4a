#pragma once

#include "compute/methods/kmeans/cuda/kernels/shortlists.h"

namespace lloyd::cuda {

/// The second step of a filtered pass: exact distances decide among each row's candidates. It sets the labels and, if
/// the pass keeps sums, fills `chunk.moves`.
void assignListed(const Queue& queue, const Batch& batch, int pass, const FilterChunk& chunk,
                  const FilterCentroids& centroids);

} // namespace lloyd::cuda
