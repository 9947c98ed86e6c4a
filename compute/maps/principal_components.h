#pragma once

#include "compute/data/dataset.h"

namespace lloyd {

class Points;

/// A direction along which points spread. A point's score on it is the dot product of `direction` with the point less
/// the mean.
struct PrincipalComponent {
    /// A unit vector, which is the same in the user's units and the engine's. Its largest entry is positive.
    std::vector<double> direction;
    double share = 0;         ///< The share of the total variance, from 0 to 1; 0 if all points are equal.
    double low = 0, high = 0; ///< The least and greatest score, in the user's units.
};

struct PrincipalComponents {
    std::vector<double> mean;                   ///< The weighted mean, in the user's units.
    std::vector<PrincipalComponent> components; ///< The first three, or as many as there are columns.
    bool sampled = false;                       ///< Whether the directions come from a sample of the rows.
};

/// The directions of greatest weighted variance. They are found from a sample where there are over a million rows or
/// 16 million values; the mean, the shares and the ranges are always those of all the rows. The result does not depend
/// on the number of threads.
PrincipalComponents principalComponents(const Dataset& dataset, Pacer& pacer);

/// The same, to the bit, on the backend of `points`. The CPU takes points that are streamed, since it reads them sooner
/// than the bus could carry them.
PrincipalComponents principalComponents(const Points& points, Pacer& pacer);

} // namespace lloyd
