#pragma once

#include "app/cli/method_options.h"
#include "app/cli/report.h"
#include "compute/maps/neighbor_map.h"

namespace lloyd::cli {

/// The options that `map` and `cluster --on-map` share.
std::vector<Option> mapOptions(MapSettings& settings);

/// Takes the value of --metric.
Setter setMapMetric(MapSettings& settings);

/// The options with which `cluster` clusters a table's map.
class OnMapOptions {
public:
    /// Returns the command's `own` options, and these after them.
    std::vector<Option> after(std::vector<Option> own);

    /// The map to cluster, if one was asked for. Its metric is taken away from the method's options.
    std::optional<MapSettings> settings(const Context& context, MethodOptions& method);

private:
    bool m_asked = false;
    MapSettings m_settings;
    std::optional<std::uint64_t> m_seed;
    std::string m_given; ///< The name of an option that needs --on-map, if one was given.
};

/// Maps `rows`, prints the notes, and returns the places as points to cluster.
std::shared_ptr<const Dataset> mapToCluster(Context& context, std::shared_ptr<const Dataset> rows,
                                            const MapSettings& settings);

/// Makes the report of a clustering say that it was made on this map, and that its centres lie there.
void markAsOnMap(Report& report, const MapSettings& settings);

} // namespace lloyd::cli
