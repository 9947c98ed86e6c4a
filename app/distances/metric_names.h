#pragma once

#include <lloyd/distances.h>

#include <QStringList>

#include <array>
#include <string>

namespace lloyd {

/// The names of the `Metric` values in files and on the command line, in the enum's order.
inline QStringList metricNames() {
    return {"l1", "l2", "cosine", "dot"};
}

inline std::string titleOf(Metric metric) {
    constexpr std::array titles{"L1 distances", "Euclidean distances", "Cosine distances", "Dot products"};
    return titles[static_cast<std::size_t>(metric)];
}

} // namespace lloyd
