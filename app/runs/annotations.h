#pragma once

#include "app/tables/row_set.h"
#include "compute/core/pixels.h"

#include <QString>

#include <map>
#include <optional>

namespace lloyd {

/// What the user has given one cluster.
struct ClusterStyle {
    QString name = {}; ///< Empty if it has none.
    std::optional<Argb> color = {};

    bool operator==(const ClusterStyle&) const = default;
};

/// By a cluster's id: see `Clusters::ids`.
using ClusterStyles = std::map<int, ClusterStyle>;

/// What the user has marked on a run. None of it changes a result.
struct Annotations {
    RowSet selection = {};
    ClusterStyles styles = {};

    bool operator==(const Annotations&) const = default;
};

} // namespace lloyd
