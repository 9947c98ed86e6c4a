#pragma once

#include "compute/cuda/context.h"
#include "compute/cuda/kernels/neighbor_lists.h"

// Finds each row's least ranks without computing most of its cells. A band of queries is multiplied by all targets on
// the tensor cores, in half precision, and lists those that reach a floor. The floor rises each time that the number of
// targets seen has doubled, and since they come in a shuffled order, each doubling adds about as many as are wanted.
// Only the targets that are listed at the end get their exact cells. `kernels/neighbor_bound.cuh` has the proof.

namespace lloyd::cuda {

/// Takes the `count` least ranks of each of some consecutive rows, in no order. Those of a row are `noRank` where the
/// filter ruled too little out, as among hundreds of duplicates or for a far outlier.
using FilteredSink = std::function<void(std::size_t firstRow, std::span<Rank> ranks)>;

/// Whether the filter applies to these tables on the device, pays, and has room.
bool suitsNeighborFilter(Context& context, const PairView& view, std::size_t count);

/// Calls `sink` for all rows in order, while later ones are being searched.
void filterNeighbors(Context& context, const PairView& view, std::size_t count, const FilteredSink& sink, Pacer& pacer);

} // namespace lloyd::cuda
