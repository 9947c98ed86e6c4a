#include "app/scenes/map_json.h"

#include "compute/maps/neighbor_map.h"

namespace lloyd {

QJsonObject mapToJson(const MapSettings& settings) {
    return {{"neighbors", settings.neighbors},
            {"min_dist", settings.minDistance},
            {"metric", settings.cosine ? "cosine" : "l2"},
            {"seed", jsonSeed(settings.seed)}};
}

MapSettings mapFromJson(const JsonField& json) {
    return {static_cast<int>(json["neighbors"].whole(leastMapNeighbors, mostMapNeighbors)),
            json["min_dist"].number(0, greatestMinDistance), json["metric"].choice({"l2", "cosine"}) == 1,
            json["seed"].seed()};
}

} // namespace lloyd
