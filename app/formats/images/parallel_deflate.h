#pragma once

#include "compute/core/pacer.h"

#include <QByteArray>

#include <cstdint>
#include <functional>
#include <vector>

namespace lloyd {

/// Gives the bytes of one piece of a stream. Called on any thread.
using PieceFunction = std::function<std::vector<std::uint8_t>(std::size_t index)>;

/// Compresses `count` (at least 1) pieces on all threads, at libdeflate's `level`. The results, end to end, are one
/// zlib stream. Each piece is compressed alone, so the bytes do not depend on the number of threads.
std::vector<QByteArray> deflateInParallel(std::size_t count, const PieceFunction& piece, int level, Pacer& pacer);

} // namespace lloyd
