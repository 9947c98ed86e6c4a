#include "compute/maps/neighbor_map.h"

#include "compute/cluster/stage_clock.h"
#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/maps/cpu/map_passes.h"
#include "compute/maps/curve.h"
#include "compute/maps/first_spots.h"
#include "compute/maps/near_rows.h"
#ifdef LLOYD_WITH_CUDA
#include "compute/maps/cuda/map_passes.h"
#endif

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

using namespace maps;

/// The steps of one map on one backend.
class MapSteps {
public:
    MapSteps(const Points& points, const MapSettings& settings, bool onLine, Pacer& pacer, const MapWatcher& watcher)
        : m_points(points),
          m_settings(settings),
          m_onLine(onLine),
          m_pacer(pacer),
          m_watcher(watcher),
          m_rows(points.info().rows),
          m_pitch(static_cast<int>(roundUp(points.info().columns + (settings.cosine ? 1 : 0), 4))),
          m_count(static_cast<int>(std::min<std::size_t>(settings.neighbors, m_rows)) - 1),
          m_plan(SearchPlan::choose(m_rows, points.info().columns)) {}

    /// The most memory that a backend needs: for the search, or later for the graph.
    std::size_t bytes() const {
        const std::size_t search = 4 * m_pitch + 8 * m_count + 12 * m_plan.probes + 20;
        return m_rows * std::max<std::size_t>(search, 24 * m_count + 48) + 64 * m_plan.cells * 4 * m_pitch;
    }

    NeighborMap make(MapPasses& passes) const {
        const Random random(m_settings.seed);
        NeighborMap map{std::vector<float>(2 * m_rows), isSmall() ? 500 : 200, m_plan.exact(), notes(), {}};
        StageClock clock(m_pacer);
        clock.begin("Principal components");
        Rows rows = copyRows(passes);
        Buffer<Spot> first = firstSpots(passes, rows, random.fork(0), m_pacer);
        // Every force acts between two rows, so rows that start on a line stay on it.
        if (m_onLine)
            for (Spot& spot : first) spot.y = 0;
        if (m_watcher.show) m_watcher.show({&first[0].x, 2 * m_rows}, 0, map.epochs);

        clock.begin("Neighbours");
        auto lists = nearRows(passes, rows, m_count, m_plan, random.fork(1), m_pacer);
        rows = {};

        clock.begin("Graph");
        const OwnedGraph graph = graphOf(passes, lists.get());
        lists.reset();

        clock.begin("Layout");
        layOut(passes, graph.view(), first, random.fork(2), map);
        RunSummary summary;
        clock.finish(m_points, summary);
        map.stages = std::move(summary.stages);
        return map;
    }

private:
    struct OwnedGraph {
        Array<std::uint32_t> rowAt, placeOf;
        Array<std::uint64_t> starts;
        Array<Edge> edges;

        Graph view() const { return {rowAt.get(), placeOf.get(), starts.get(), edges.get()}; }
    };

    /// A small table gets more epochs, and defers far pulls, which keeps thin bridges from tearing. In a large table's
    /// fewer epochs those pulls would keep groups from parting.
    bool isSmall() const { return m_rows <= 10'000; }

    std::vector<std::string> notes() const {
        if (m_count + 1 < m_settings.neighbors)
            return {"There are only " + counted(m_rows, "row") + ", so each has all the others as its neighbours."};
        if (m_plan.exact()) return {};
        return {"The map's neighbours are approximate: each row was compared with the rows of at most " +
                grouped(m_plan.probes) + " nearby k-means cells, of about " + grouped(m_plan.cells) + "."};
    }

    Rows copyRows(MapPasses& passes) const {
        Rows rows{passes.allocate<float>(m_rows * m_pitch), m_rows, m_pitch};
        Array<float> origins;
        int exponent = 0;
        if (m_settings.cosine) {
            const Units& units = m_points.info().units;
            for (const double shift : units.shift) // A column far from 0 for its spread must not overflow.
                if (shift != 0) exponent = std::min(exponent, 60 - std::ilogb(shift) - units.exponent);
            std::vector<float> scaled;
            scaled.reserve(units.shift.size());
            for (const double shift : units.shift)
                scaled.push_back(static_cast<float>(std::ldexp(shift, units.exponent + exponent)));
            origins = passes.upload(scaled);
        }
        passes.copyRows({{}, rows.values.get(), m_pitch, origins.get(), std::ldexp(1.0F, exponent)});
        return rows;
    }

    OwnedGraph graphOf(MapPasses& passes, std::uint64_t* lists) const {
        const auto total = static_cast<float>(std::log2(m_count + 1));
        passes.run(WeighNeighbors{lists, m_count, total, m_settings.cosine}, m_rows,
                   60.0 * WeighNeighbors::bisections * m_count);

        const DirectedEdges directed{lists, m_count};
        const double lookUps = 50.0 * m_count * (m_count + 8);
        const auto counts = passes.filled(m_rows, 0);
        passes.run(CountIncoming{directed, counts.get()}, m_rows, lookUps);

        // A hub may be the neighbour of every row. It pulls them all, but only the heaviest edges pull it.
        const std::uint64_t mostIncoming = 2 * m_count + 36;
        const Buffer<std::uint64_t> incoming = passes.download(counts, m_rows);
        const Buffer<std::uint32_t> rowAt = byDegree(incoming);
        Buffer<std::uint32_t> placeOf(m_rows);
        Buffer<std::uint64_t> starts(m_rows + 1);
        starts[0] = 0;
        for (std::uint32_t place = 0; place < m_rows; ++place) {
            placeOf[rowAt[place]] = place;
            starts[place + 1] = starts[place] + m_count + std::min(mostIncoming, incoming[rowAt[place]]);
        }
        OwnedGraph graph{passes.upload(rowAt), passes.upload(placeOf), passes.upload(starts),
                         passes.filled(starts[m_rows], 0)};
        passes.run(JoinEdges{directed, graph.view()}, m_rows, 4 * lookUps);
        return graph;
    }

    /// The rows of a group step together for as long as any has an edge left, so they should have like degrees. They
    /// are sorted only within stretches, so that their spots stay near in memory.
    Buffer<std::uint32_t> byDegree(const Buffer<std::uint64_t>& degrees) const {
        Buffer<std::uint32_t> order(m_rows);
        parallelFor(m_rows, 64 * Epoch::groupRows, m_pacer, [&](std::size_t begin, std::size_t end) {
            const std::span stretch(&order[begin], end - begin);
            std::iota(stretch.begin(), stretch.end(), static_cast<std::uint32_t>(begin));
            std::ranges::stable_sort(stretch, {}, [&](std::uint32_t row) { return degrees[row]; });
        });
        return order;
    }

    void layOut(MapPasses& passes, Graph graph, const Buffer<Spot>& first, Random random, NeighborMap& map) const {
        Array<Spot> before = passes.allocate<Spot>(m_rows + Epoch::groupRows);
        Array<Spot> after = passes.allocate<Spot>(m_rows + Epoch::groupRows);
        for (std::size_t place = 0; place < m_rows + Epoch::groupRows; place += m_rows)
            passes.uploadBytes(first.data(), before.get() + place,
                               std::min(m_rows, m_rows + Epoch::groupRows - place) * sizeof(Spot));

        const Curve curve = fitCurve(m_settings.minDistance);
        const auto fetch = [&] { passes.downloadBytes(before.get(), map.coordinates.data(), m_rows * sizeof(Spot)); };
        double shownAt = m_pacer.milliseconds();
        for (int done = 0; done < map.epochs; ++done) {
            const bool due = (m_watcher.everyEpochs > 0 && done % m_watcher.everyEpochs == 0) ||
                             m_pacer.milliseconds() - shownAt >= m_watcher.milliseconds;
            if (m_watcher.show && done > 0 && due) {
                fetch();
                m_watcher.show(map.coordinates, done, map.epochs);
                shownAt = m_pacer.milliseconds();
            }
            const double fraction = static_cast<double>(done) / map.epochs;
            m_pacer.report(Phase::Iterations, fraction);
            // A linear decay, as in umap-learn, leaves rows that all move at once too little time to settle.
            const double rate = (1 - fraction) * (1 - fraction);
            const Epoch epoch{graph,
                              before.get(),
                              after.get(),
                              m_rows,
                              curve,
                              static_cast<std::uint32_t>(done),
                              static_cast<std::uint32_t>(random.bits(done)),
                              static_cast<float>(rate),
                              isSmall() ? 1.0F : 0.0F};
            passes.run(epoch, m_rows, 6000 + 100.0 * m_count);
            std::swap(before, after);
        }
        fetch();
    }

    const Points& m_points;
    const MapSettings& m_settings;
    bool m_onLine;
    Pacer& m_pacer;
    const MapWatcher& m_watcher;
    std::size_t m_rows;
    int m_pitch;
    int m_count; ///< A row's neighbours other than itself.
    SearchPlan m_plan;
};

NeighborMap mapOnBackend(const Points& points, const MapSettings& settings, bool onLine, Pacer& pacer,
                         const MapWatcher& watcher) {
    checkMapSettings(settings);
    const std::size_t rows = points.info().rows;
    if (rows == 1) return {{0, 0}, 0, true, {}, {}};
    const MapSteps steps(points, settings, onLine, pacer, watcher);
    const auto require = [&](std::size_t bytes) {
        requireHostMemory(static_cast<double>(bytes + 64 * rows), "A map of " + counted(rows, "row"));
    };
    const auto onHost = [&](const PointsView& view) {
        require(steps.bytes());
        return steps.make(*cpu::makeMapPasses(view, pacer));
    };
#ifdef LLOYD_WITH_CUDA
    if (cuda::PointStore* store = points.onDevice()) {
        require(0);
        try {
            if (store->context->memory().canSpare(steps.bytes()))
                return steps.make(*cuda::makeMapPasses(*store, pacer));
        } catch (const cuda::OutOfDeviceMemory&) { // NOLINT(bugprone-empty-catch): the CPU takes over below.
        }
        if (!store->host.owner) store->evict();
        NeighborMap map = onHost(store->host.view);
        map.notes.emplace_back("The map did not fit in the GPU's memory, so the CPU made it.");
        return map;
    }
#endif
    return onHost(*points.onHost());
}

} // namespace

void checkMapSettings(const MapSettings& settings) {
    if (settings.neighbors < leastMapNeighbors || settings.neighbors > mostMapNeighbors)
        throw Error("A map needs from " + grouped(leastMapNeighbors) + " to " + grouped(mostMapNeighbors) +
                    " neighbours.");
    if (std::isnan(settings.minDistance) || settings.minDistance < 0 || settings.minDistance > greatestMinDistance)
        throw Error("A map's minimum distance must be from 0 to 1.");
}

NeighborMap makeMap(const Points& points, const MapSettings& settings, Pacer& pacer, const MapWatcher& watcher) {
    return mapOnBackend(points, settings, false, pacer, watcher);
}

NeighborMap makeLineMap(const Points& points, const MapSettings& settings, Pacer& pacer) {
    return mapOnBackend(points, settings, true, pacer, {});
}

} // namespace lloyd
