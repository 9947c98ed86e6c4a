#pragma once

#include "app/subjects/subject.h"

#include <lloyd/distances.h>

namespace lloyd {

/// A point and its nearest neighbours.
struct Neighborhood {
    struct Member {
        std::size_t row = 0;
        double distance = 0;            ///< From the point itself, `members[0]`.
        std::vector<double> point = {}; ///< In the user's units.
        Argb color = 0;                 ///< For an image.
    };

    std::weak_ptr<const Subject> subject;
    Metric metric = Metric::Euclidean;
    std::vector<Member> members = {}; ///< The point itself, and then the others from the nearest on.
};

/// Finds up to `count` neighbours of one row, in one pass over the host's copy and in little memory. The `cpu` backend
/// does the work, since uploading the rows to a GPU would take as long. Call it on the worker's thread.
Neighborhood neighborhoodOf(const std::shared_ptr<const Subject>& subject, std::size_t row, Metric metric,
                            std::size_t count, Backend& cpu, Pacer& pacer);

} // namespace lloyd
