#pragma once

#include "compute/data/dataset.h"

namespace lloyd::bench {

/// Rows like a language model's embeddings of texts. Each is a float32 vector of unit length: a mean that all share,
/// one of 40 topics of very unequal size, one of 25 subtopics, and noise with most of the variance, so that the groups
/// overlap. The variance of the i-th direction falls as 1 / (i + 10), and the directions are slanted to the columns.
RowSource embeddings(std::size_t rows, std::size_t columns, std::uint64_t seed);

} // namespace lloyd::bench
