#pragma once

#include "compute/data/dataset.h"

// Generated points for the methods other than k-means. All lie within about ±40, and every value is a float32.

namespace lloyd::bench {

/// `count` Gaussians of unit variance and equal size, with centres in ±35.
RowSource unitGaussians(std::size_t rows, std::size_t columns, int count, std::uint64_t seed);

/// `count` slanted Gaussians in 2-D, up to 20 times as long as they are wide, of very unequal size and density.
RowSource stretchedGaussians(std::size_t rows, int count, std::uint64_t seed);

/// Points like those of a map: towns whose sizes follow Zipf's law, each with a dense centre and a heavy tail, and
/// roads between them. Coordinates are rounded, so the centres hold many duplicates.
RowSource mapPoints(std::size_t rows, std::uint64_t seed);

/// `count` curved sheets of eight dimensions that lie close together, with a little noise in every column.
RowSource curvedSheets(std::size_t rows, std::size_t columns, int count, std::uint64_t seed);

/// `source` with every 20th row replaced by uniform noise in ±40.
RowSource withNoise(RowSource source, std::uint64_t seed);

} // namespace lloyd::bench
