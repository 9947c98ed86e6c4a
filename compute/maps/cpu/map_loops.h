#pragma once

#include "compute/maps/rules/epoch.h"

namespace lloyd::cpu {

void searchTile(const maps::SearchJob& job, const maps::SearchTile& tile);

/// Gives the bits of `epoch` for each row from `begin`, which starts a group, up to `end`.
void moveRows(const maps::Epoch& epoch, std::size_t begin, std::size_t end);

} // namespace lloyd::cpu
