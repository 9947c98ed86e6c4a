#include "compute/methods/dbscan/dbscan.h"

#include "compute/cluster/parameter_table.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"
#include "compute/methods/dbscan/density_clusters.h"
#include "compute/methods/dbscan/frames.h"
#include "compute/methods/dbscan/scan.h"

namespace lloyd {
namespace {

const ParameterTable<DbscanOptions>& table() {
    static const ParameterTable<DbscanOptions> declared(
        {}, {{&DbscanOptions::eps,
              {.key = "eps",
               .label = "Radius ε",
               .help = "Rows at most this far apart are neighbours. It is in the units that are clustered: z-scores "
                       "or metres, where the table was converted to those.",
               .most = 1e300,
               .mostInWindow = 1e15,
               .step = 0.1,
               .automatic = true,
               .tunes = true}},
             {&DbscanOptions::minSamples,
              {.key = "min_samples",
               .label = "Min samples",
               .help = "A row with at least this many neighbours, itself included, is a core row.",
               .least = 1,
               .stops = {1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100},
               .tunes = true}}});
    return declared;
}

class Dbscan : public Method {
public:
    Dbscan() {
        id = "dbscan";
        name = "DBSCAN";
        predictionRule = "the cluster of the nearest core row within eps, or else -1";
        parameters = table().parameters();
    }

    Outcome run(const Points& points, const RunRequest& request, Pacer& pacer) const override {
        request.settings.check();
        const auto* previous = dynamic_cast<const dbscan::DensityClusters*>(request.previous.get());
        Outcome outcome{{.converged = true}, {}};
        const auto scan = std::make_shared<const dbscan::Scan>(
            dbscan::scanPoints(points, table().read(request.settings), static_cast<bool>(request.frames),
                               previous ? previous->scan.get() : nullptr, outcome.summary, pacer));
        outcome.last = dbscan::makeFrames(scan, points.info(), request.frames);
        if (!request.wantsLabels) return outcome;
        Stopwatch download(pacer);
        outcome.labels = outcome.last.shown->rowLabels(points, pacer);
        outcome.summary.timings.download += download.lap();
        return outcome;
    }

    void requireMemory(const Settings&, const PointsInfo& info, bool onGpu) const override {
        // The host always holds the labels and the k-distances. The CPU adds a sorted copy and the passes' arrays.
        const std::size_t perRow = onGpu ? 12 : 32 + 5 * info.columns;
        requireHostMemory(static_cast<double>(info.rows) * static_cast<double>(perRow),
                          "The neighbourhoods of " + counted(info.rows, "row"));
    }
};

} // namespace

const Method& dbscanMethod() {
    static const Dbscan method;
    return method;
}

Settings settingsOf(const DbscanOptions& options) {
    Settings settings(dbscanMethod());
    table().write(options, settings);
    return settings;
}

} // namespace lloyd
