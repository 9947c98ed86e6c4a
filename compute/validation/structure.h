#pragma once

#include "compute/backend/backend.h"
#include "compute/cluster/partition.h"

namespace lloyd {

/// Whether data has real clusters: dense groups with thinner stretches between them. Any method cuts a single cloud
/// into pieces, and often into the same pieces every time, so stability cannot tell.
struct Structure {
    enum class Verdict { Clustered, Unclear, OneCloud, TooFewRows };

    Verdict verdict = Verdict::TooFewRows;
    double evidence = 0; ///< For the deepest valley: see `valleyBetween`.
    std::size_t sampledRows = 0;
};

/// Tests a sample of `rows` for valleys between neighbouring clusters of `partition`, and of k-means runs of its own.
/// It takes a second or so at any size. The same seed gives the same result on either backend.
Structure testStructure(const Dataset& rows, const Partition& partition, std::uint64_t seed, Backend& backend,
                        Pacer& pacer);

} // namespace lloyd
