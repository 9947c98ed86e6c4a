#pragma once

#include "compute/core/buffer.h"
#include "compute/data/points_info.h"

namespace lloyd {

/// Turns the user's weights into the engine's integers, padded like a column, and fills in the weight fields of `info`.
/// A positive weight stays positive; a note tells of any that lose much. Gives an empty buffer for no weights, and
/// throws an `Error` for bad ones.
Buffer<std::uint32_t> integerWeights(std::span<const double> weights, PointsInfo& info,
                                     std::vector<std::string>& notes);

} // namespace lloyd
