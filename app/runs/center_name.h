#pragma once

#include "compute/cluster/method.h"

#include <QString>

namespace lloyd {

/// What the user calls the thing that stands at a cluster's centre.
inline QString centerName(const Method& method) {
    return method.id == "gmm" ? "Component" : "Centroid";
}

} // namespace lloyd
