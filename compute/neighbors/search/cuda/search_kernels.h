#pragma once

#include "compute/cuda/context.h"
#include "compute/neighbors/search/rules/search_passes.h"

// The kernels behind `SearchPasses`, which says what each does.

namespace lloyd::cuda {

void runStep(const Queue& queue, const TreeStep& step, std::size_t begin, std::size_t end);
void runStep(const Queue& queue, const ForestStep& step, std::size_t begin, std::size_t end);

void searchInWarps(Context& context, const CoreJob& job, Pacer& pacer);
void searchInWarps(Context& context, const NearestJob& job, Pacer& pacer);

void splitRows(Context& context, const KdTree& tree, const PointsView& points, Pacer& pacer);

/// Finishes `splitRows`, once every node of more than `smallNodeRows` places has been split.
constexpr int smallNodeRows = 4096;
void splitSmallNodes(Context& context, const KdTree& tree, const PointsView& points, Pacer& pacer);

void sortEdges(Context& context, TreeEdge* edges, std::size_t count, std::size_t rows, Pacer& pacer);

} // namespace lloyd::cuda
