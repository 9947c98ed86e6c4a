#pragma once

#include <lloyd/kmeans.h>

namespace lloyd::test {

/// Lloyd's algorithm in float64 with nothing clever in it, from `options.start`: the oracle for the engine. It fills in
/// the centroids, labels, sizes, inertia and iterations.
Result plainLloyd(const std::vector<double>& values, std::size_t columns, const Options& options,
                  std::vector<double> weights = {});

/// Fails the running test unless the engine's result is the oracle's, up to float32 rounding.
void compareWithOracle(const Result& result, const Result& oracle);

} // namespace lloyd::test
