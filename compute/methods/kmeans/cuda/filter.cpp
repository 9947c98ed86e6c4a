#include "compute/methods/kmeans/cuda/filter.h"

#include "compute/methods/kmeans/cuda/kernels/filtered_pass.h"
#include "compute/methods/kmeans/cuda/kernels/wide_passes.h"

namespace lloyd::cuda {
namespace {

/// One block multiplies its rows by all the centroids, which for this many coordinates takes about a slice.
constexpr std::size_t mostCoordinates = 1 << 26;

/// The scratch memory of the chunks in flight takes up to this much, and up to a quarter of the room.
constexpr std::size_t mostScratchBytes = 80 << 20;

} // namespace

bool Filter::suits(const DeviceInfo& device, int columns, int k) {
    return hasHalfProducts(device) && columns > 4 && k > centroidGroup &&
           static_cast<std::size_t>(k) * columns <= mostCoordinates;
}

void Filter::keepRows() {
    const std::size_t bytes = HalfRows::bytesFor(m_points.info.rows, m_points.view().columns);
    if (m_kept.data() || m_points.streamed() || !m_points.context->memory().canSpare(bytes + 4 * mostScratchBytes))
        return;
    m_filled = false;
    try {
        const PointStore::Hold hold(m_points);
        m_kept = m_points.context->allocate<std::byte>(bytes);
    } catch (const OutOfDeviceMemory&) { // Another program took the room in the meantime.
        m_kept = {};
    }
}

void Filter::queueAssign(Batch batch, int pass, std::size_t mostRows, Pacer& pacer) {
    Context& context = *m_points.context;
    const auto range = context.profile("filter");
    if (m_points.streamed()) trim(); // Memory has run out.
    const int columns = batch.points.columns;
    const auto forCentroids = context.allocate<std::byte>(FilterCentroids::bytesFor(batch.k, columns));
    const auto centroids = FilterCentroids::in(forCentroids.data(), batch.k, columns);
    prepareFilter(context.queue(), batch, pass, centroids);

    // A slot of scratch memory has a chunk's lists, its moves, and its rounded rows unless those are kept.
    const std::size_t listBytes = centroids.across * sizeof(Shortlists::Four), workBytes = listBytes + sizeof(Move);
    const std::size_t rowBytes = workBytes + (m_kept.data() ? 0 : HalfRows::bytesPerRow(columns));
    const std::size_t slots = m_points.chunkSlots();
    // Asking for more than the pool holds takes a slow call to the driver, so small data asks for only what it needs.
    const std::size_t wanted = std::min(mostScratchBytes, slots * mostRows * rowBytes);
    const std::size_t room = m_kept.data() ? wanted : context.memory().room(4 * wanted) / 4;
    const std::size_t fitting = std::max<std::size_t>(1, room / (slots * rowBytes * RowRange::alignment));
    const std::size_t rows = std::min(mostRows, fitting * RowRange::alignment);
    const auto scratch = context.allocate<std::byte>(slots * (rows * rowBytes + sizeof(unsigned)));
    auto* moveCounts = reinterpret_cast<unsigned*>(scratch.data() + slots * rows * rowBytes);

    m_points.forChunks({rows, slots}, pacer, [&](const RowChunk& part) {
        batch.points = part.points;
        std::byte* own = scratch.data() + part.slot * rows * rowBytes;
        const FilterChunk chunk{part.rows,
                                m_kept.data()
                                    ? HalfRows::in(m_kept.data(), m_points.info.rows, columns).from(part.rows.begin)
                                    : HalfRows::in(own + rows * workBytes, rows, columns),
                                {reinterpret_cast<Shortlists::Four*>(own), rows},
                                {moveCounts + part.slot, reinterpret_cast<Move*>(own + rows * listBytes)}};
        if (!m_kept.data() || !m_filled) roundRows(part.queue, part.points, part.rows, chunk.halves);
        listCandidates(part.queue, batch, pass, chunk, centroids);
        assignListed(part.queue, batch, pass, chunk, centroids);
        if (batch.log.keepsSums()) sumMoves(part.queue, batch, pass, part.rows, chunk.moves);
    });
    m_filled = true;
}

} // namespace lloyd::cuda
