#include "compute/cuda/neighbor_filter.h"

#include <numbers>
#include <numeric>

namespace lloyd::cuda {
namespace {

constexpr std::size_t fewestQueries = 256, fewestTargets = 4096, mostWanted = 256;

/// How the work is cut. Each band takes `listSteps` chunks of the pipeline to make its lists, and then `rankSteps`.
struct FilterPlan {
    std::size_t capacity; ///< Of a list. It grows with the targets, as does the cost of giving a query up.
    std::size_t places;
    std::size_t bandRows; ///< A tile for each multiprocessor.
    /// The room for a band's halves. The targets are rounded through it too, so few queries must not make it small.
    std::size_t roundedRows;
    std::size_t stepPlaces, listSteps;
    std::size_t stepRows, rankSteps;

    FilterPlan(const Context& context, const PairView& view, std::size_t count)
        : capacity(std::max(16 * count, std::clamp<std::size_t>(view.second.rows / 256, 1024, 4096))),
          places(roundUp(view.second.rows, HalfRows::alignment)) {
        const std::size_t fullBand = context.device().multiprocessors * NeighborLists::tileRows;
        bandRows = std::min(view.first.rows, fullBand);
        roundedRows = roundUp(std::max(bandRows, std::min(view.second.rows, fullBand)), RowRange::alignment);

        // The tensor cores of a GeForce do at least eight multiply-adds in the time of one plain instruction.
        const double pairCost = 2.0 * HalfRows::stepsFor(view.first.columns) + 2;
        stepPlaces =
            std::min(NeighborLists::mostPlaces,
                     roundUp(context.itemsPerLaunch(pairCost * static_cast<double>(bandRows)), HalfRows::alignment));
        listSteps = divideUp(places, stepPlaces);

        // An exact cell reads each of its values from another line of memory, and a list may be half full.
        const double rowCost = 100.0 * view.first.columns * static_cast<double>(capacity) / 2;
        rankSteps =
            divideUp(bandRows, std::min(context.itemsPerLaunch(rowCost), Pipeline::chunkBytes / sizeof(Rank) / count));
        stepRows = divideUp(bandRows, rankSteps);
    }

    std::size_t bytes(int columns, std::size_t count) const {
        return HalfRows::bytesFor(places + roundedRows, columns) + 8 * places + 12 * roundedRows +
               bandRows * capacity * sizeof(Rank) + stepRows * (count * sizeof(Rank) + columns * sizeof(float));
    }
};

/// Multiples of the golden ratio spread more evenly around a circle than those of any other number.
std::size_t shufflingStep(std::size_t count) {
    auto step = static_cast<std::size_t>(static_cast<double>(count) / std::numbers::phi);
    while (std::gcd(step, count) != 1) ++step;
    return step;
}

class NeighborFilter {
public:
    NeighborFilter(Context& context, const PairView& view, std::size_t count)
        : m_context(context), m_view(view), m_plan(context, view, count) {
        const auto halvesFor = [&](std::size_t rows) {
            return HalfRows::in(take<std::byte>(HalfRows::bytesFor(rows, view.first.columns)), rows,
                                view.first.columns);
        };
        const std::size_t rows = m_plan.roundedRows;
        m_targets = {halvesFor(m_plan.places), take<float>(m_plan.places), take<std::uint32_t>(m_plan.places),
                     view.second.rows, shufflingStep(view.second.rows)};
        m_lists = {.halves = halvesFor(rows),
                   .rows = rows,
                   .wanted = static_cast<unsigned>(count),
                   .capacity = static_cast<unsigned>(m_plan.capacity),
                   .entries = take<Rank>(m_plan.bandRows * m_plan.capacity),
                   .sizes = take<unsigned>(rows),
                   .floors = take<float>(rows),
                   .squares = take<float>(rows)};
        m_ranks = take<Rank>(m_plan.stepRows * count);
    }

    void run(const FilteredSink& sink, Pacer& pacer) {
        m_context.forRanges(m_targets.count, m_plan.roundedRows, pacer, [&](RowRange rows) {
            roundRows(m_context.queue(), m_view.second, rows, m_lists.halves);
            placeTargets(m_context.queue(), m_lists.halves, rows, m_targets);
        });
        const auto retire = [&](const Chunk& chunk) {
            if (const Step step = stepOf(chunk); step.rankedRows > 0)
                sink(step.bandRow + step.firstRanked,
                     {reinterpret_cast<Rank*>(chunk.host), step.rankedRows * m_lists.wanted});
        };
        const std::size_t chunks = divideUp(m_view.first.rows, m_plan.bandRows) * stepsPerBand();
        m_context.pipeline().run({chunks, m_plan.stepRows * m_lists.wanted * sizeof(Rank),
                                  [&](const Chunk& chunk) { issue(chunk); }, retire, Phase::Distances},
                                 pacer);
    }

private:
    /// What one chunk does: it lists some places, or ranks some queries, or in a short last band perhaps nothing.
    struct Step {
        std::size_t bandRow, bandRows;
        std::size_t firstPlace = 0, endPlace = 0;
        std::size_t firstRanked = 0, rankedRows = 0;
    };

    template <typename T>
    T* take(std::size_t count) {
        return reinterpret_cast<T*>(m_memory.emplace_back(m_context.allocate<std::byte>(count * sizeof(T))).data());
    }

    std::size_t stepsPerBand() const { return m_plan.listSteps + m_plan.rankSteps; }

    Step stepOf(const Chunk& chunk) const {
        const std::size_t first = chunk.index / stepsPerBand() * m_plan.bandRows, index = chunk.index % stepsPerBand();
        Step step{first, std::min(m_plan.bandRows, m_view.first.rows - first)};
        if (index < m_plan.listSteps) {
            step.firstPlace = index * m_plan.stepPlaces;
            step.endPlace = std::min(m_plan.places, step.firstPlace + m_plan.stepPlaces);
        } else {
            step.firstRanked = std::min(step.bandRows, (index - m_plan.listSteps) * m_plan.stepRows);
            step.rankedRows = std::min(m_plan.stepRows, step.bandRows - step.firstRanked);
        }
        return step;
    }

    void issue(const Chunk& chunk) {
        if (chunk.index > 0) chunk.follow(chunk.lanes.streamOf(chunk.index - 1)); // All share the lists.
        const Step step = stepOf(chunk);
        m_lists.rows = step.bandRows;
        if (step.endPlace > 0) chunk.compute("filter", [&](const Queue& queue) { list(queue, step); });
        if (step.rankedRows == 0) return;
        chunk.compute("exact cells", [&](const Queue& queue) {
            rankLists(queue, m_lists, m_targets, m_view, step.bandRow, step.firstRanked, step.rankedRows, m_ranks);
        });
        chunk.download(m_ranks, step.rankedRows * m_lists.wanted * sizeof(Rank));
    }

    void list(const Queue& queue, const Step& step) const {
        if (step.firstPlace == 0) {
            PointsView band = m_view.first;
            band.values += step.bandRow;
            roundRows(queue, band, {0, step.bandRows}, m_lists.halves);
            startLists(queue, m_lists);
        }
        for (std::size_t place = step.firstPlace; place < step.endPlace;) {
            const std::size_t end = std::min(step.endPlace, std::max(HalfRows::alignment, 2 * place));
            listTargets(queue, m_lists, m_targets, place, end);
            pruneLists(queue, m_lists, m_view, end == m_plan.places);
            place = end;
        }
    }

    Context& m_context;
    PairView m_view;
    FilterPlan m_plan;
    std::vector<DeviceBuffer<std::byte>> m_memory;
    Targets m_targets{};
    NeighborLists m_lists{};
    Rank* m_ranks = nullptr;
};

} // namespace

bool suitsNeighborFilter(Context& context, const PairView& view, std::size_t count) {
    // This leaves room for the tiles of the rows that the filter gives up.
    constexpr std::size_t tileBytes = 64 << 20;
    return hasHalfProducts(context.device()) && (view.metric == Metric::Euclidean || view.metric == Metric::Cosine) &&
           view.first.rows >= fewestQueries && view.second.rows >= fewestTargets && count <= mostWanted &&
           context.memory().canSpare(FilterPlan(context, view, count).bytes(view.first.columns, count) + tileBytes);
}

void filterNeighbors(Context& context, const PairView& view, std::size_t count, const FilteredSink& sink,
                     Pacer& pacer) {
    NeighborFilter(context, view, count).run(sink, pacer);
}

} // namespace lloyd::cuda
