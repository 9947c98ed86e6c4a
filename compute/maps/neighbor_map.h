#pragma once

#include "compute/cluster/method.h"
#include "compute/maps/map_settings.h"

namespace lloyd {

/// A neighbour map (UMAP) of some points.
struct NeighborMap {
    std::vector<float> coordinates; ///< x and y of each row. They have no unit, and mostly lie within ±20.
    int epochs = 0;
    bool exact = true;              ///< Whether each row was compared with all others.
    std::vector<std::string> notes; ///< Sentences that the user should see.
    std::vector<Stage> stages;
};

/// Lets a caller watch a map unfold. It has no effect on the result.
struct MapWatcher {
    /// Gets x and y of each row after `epoch` of `epochs`: first the start, as epoch 0, and then at most once in each
    /// `milliseconds` of work. The span is valid only during the call, which is made on the calling thread with nothing
    /// in flight.
    std::function<void(std::span<const float> coordinates, int epoch, int epochs)> show = {};
    double milliseconds = 100;
    int everyEpochs = 0; ///< If positive, `show` is also called after this many epochs, however quick they were.
};

/// What every place that shows or writes a map tells the user.
constexpr const char* mapCaveat =
    "A map keeps neighbours together. The sizes of its groups, and the gaps between them, mean little.";

/// The ranges of `MapSettings`.
constexpr int leastMapNeighbors = 2, mostMapNeighbors = 200;
constexpr double greatestMinDistance = 1;

/// Throws an `Error` that names the setting which is out of range.
void checkMapSettings(const MapSettings& settings);

/// Maps any number of rows, from 1. The same points and settings give the same bits on either backend and with any
/// number of threads. Weights play no part. Under the cosine metric a row is taken in the user's units, and all rows of
/// zeros are neighbours of one another.
///
/// It names its stages to `pacer`, and reports the fraction done of each. Throws an `Error` for bad settings or too
/// little memory.
NeighborMap makeMap(const Points& points, const MapSettings& settings, Pacer& pacer, const MapWatcher& watcher = {});

/// The same in one dimension: every y is 0.
NeighborMap makeLineMap(const Points& points, const MapSettings& settings, Pacer& pacer);

} // namespace lloyd
