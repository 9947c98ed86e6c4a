#include "app/cli/map_options.h"

#include "app/scenes/map_json.h"
#include "app/subjects/mapped_rows.h"

namespace lloyd::cli {

std::vector<Option> mapOptions(MapSettings& settings) {
    const auto setNeighbors = [&](const std::string& text) {
        settings.neighbors = static_cast<int>(parseWhole(text, leastMapNeighbors, mostMapNeighbors));
    };
    const auto setMinDistance = [&](const std::string& text) {
        settings.minDistance = parseNonNegative(text);
        if (settings.minDistance > greatestMinDistance) throw UsageError("must be from 0 to 1, not " + text + ".");
    };
    return {{"--neighbors", "N", "How many neighbours the map keeps near a row, itself included (default 15)",
             setNeighbors},
            {"--min-dist", "X", "How closely the map may pack rows, from 0 to 1 (default 0.1)", setMinDistance}};
}

Setter setMapMetric(MapSettings& settings) {
    return [&settings](const std::string& text) { settings.cosine = parseChoice(text, {"l2", "cosine"}) == 1; };
}

std::vector<Option> OnMapOptions::after(std::vector<Option> own) {
    own.push_back({"--on-map", "", "Cluster the rows' places on their map (see map). --metric is then the map's",
                   [this](const std::string&) { m_asked = true; }});
    std::vector<Option> needing = mapOptions(m_settings);
    needing.push_back(
        {"--map-seed", "N", "The seed of the map (default: that of --seed)", setWhole(m_seed, 0, UINT64_MAX)});
    for (Option& option : needing) {
        option.set = [this, set = option.set, name = option.names](const std::string& text) {
            set(text);
            m_given = name;
        };
        own.push_back(option);
    }
    return own;
}

std::optional<MapSettings> OnMapOptions::settings(const Context& context, MethodOptions& method) {
    if (!m_asked && !m_given.empty()) throw UsageError(m_given + " needs --on-map.");
    if (!m_asked) return std::nullopt;
    try {
        setMapMetric(m_settings)(method.take("metric").value_or("l2"));
    } catch (const UsageError& error) {
        throw UsageError(std::string("--metric ") + error.what());
    }
    m_settings.seed = m_seed.value_or(context.options().seed);
    return m_settings;
}

std::shared_ptr<const Dataset> mapToCluster(Context& context, std::shared_ptr<const Dataset> rows,
                                            const MapSettings& settings) {
    const NeighborMap map =
        makeMap(*context.backend().load(std::move(rows), context.pacer()), settings, context.pacer());
    context.note(map.notes);
    context.note({mapClustersNote});
    return mapDataset(map.coordinates, context.pacer());
}

void markAsOnMap(Report& report, const MapSettings& settings) {
    report.json["on_map"] = mapToJson(settings);
    if (report.json.contains("centroids")) report.json["map_centers"] = report.json.take("centroids");
    report.text = "The rows' places on their map were clustered. " + std::string(mapCaveat) + '\n' + report.text;
}

} // namespace lloyd::cli
