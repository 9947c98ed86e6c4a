#pragma once

#include <lloyd/distances.h>

#include <QStringList>

#include <array>
#include <string>

namespace lloyd {

/// What files and the command line call each `Metric`, in their order.
inline QStringList metricNames() {
    return {"l1", "l2", "cosine", "dot"};
}

inline std::string titleOf(Metric metric) {
    constexpr std::array titles{"L1 distances", "Euclidean distances", "Cosine distances", "Dot products"};
    return titles[static_cast<std::size_t>(metric)];
}

} // namespace lloyd
