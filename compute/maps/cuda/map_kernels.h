#pragma once

#include "compute/cuda/device/queue.h"
#include "compute/maps/rules/map_passes.h"

namespace lloyd::cuda {

void runStep(const Queue& queue, const maps::CopyRow& step, RowRange items);
void runStep(const Queue& queue, const maps::MapStep& step, RowRange items);

void searchTiles(const Queue& queue, const maps::SearchJob& job, const maps::SearchTile* tiles, std::size_t count);

} // namespace lloyd::cuda
