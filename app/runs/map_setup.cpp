#include "app/runs/map_setup.h"

namespace lloyd {

Setup withClusteredMap(Setup setup, const std::optional<MapSettings>& map) {
    std::optional<MapSettings>& clustered = std::get<TableFile>(setup.recipe).clusteredMap;
    if (clustered.has_value() != map.has_value())
        for (const char* key : {"metric", "eps", "cut_distance", "cluster_selection_epsilon"})
            setup.settings.set(key, 0);
    clustered = map;
    setup.edits.clear();
    setup.position = Setup::atEnd;
    setup.playing = false;
    return setup;
}

} // namespace lloyd
