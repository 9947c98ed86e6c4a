#include "compute/methods/kmeans/cuda/passes.h"

#include "compute/core/pieces.h"
#include "compute/methods/kmeans/cuda/centroid_upload.h"
#include "compute/methods/kmeans/cuda/far_rows.h"
#include "compute/methods/kmeans/cuda/kernels/narrow_passes.h"
#include "compute/methods/kmeans/cuda/kernels/wide_passes.h"

#include <algorithm>
#include <bit>

namespace lloyd::cuda {
namespace {

/// A log of more words than this is a ring, with records for little more than the passes that are in flight.
constexpr std::size_t mostLogWords = 1 << 18;
/// The pipeline keeps several records in pinned memory, and the host adds one up between two polls.
constexpr std::size_t mostPipedSums = 3 * valuesPerPiece;
constexpr int mostPasses = 64;

/// One exact distance in the filtered kernel costs as much as this many in the plain kernel, whose loads are shared.
constexpr int doubtCost = 16;

double millisecondsOf(const PassLog& log) {
    return static_cast<double>(log.field(0, PassLog::End) - log.field(0, PassLog::Start)) / 1e6;
}

bool sumsInertia(const Batch& batch, const PassPlan& plan) {
    return plan.closes && batch.passes == plan.maxPasses;
}

std::size_t narrowLogWords(const Batch& batch) {
    return batch.log.wordsFor(batch.passes) + inertiaBinCount;
}

} // namespace

Passes::Passes(PointStore& points, LabelsView labels, int k)
    : m_context(*points.context), m_points(points), m_labels(labels), m_k(k), m_sums(points.info, k) {
    if (Filter::suits(m_context.device(), points.view().columns, k)) m_filter.emplace(points);
}

void Passes::trim() {
    m_sorted.reset();
    if (m_filter) m_filter->trim();
}

double Passes::rowCost() const {
    // Launches on streamed points are queued ahead and not timed, so they are sized as if the filter saved nothing.
    const std::size_t columns = m_points.info.columns;
    const double plain = m_k * (2 * static_cast<double>(columns) + 3);
    return std::max(m_points.movingCost(), m_filter && !m_points.streamed() ? Filter::rowCost(columns, m_k) : plain);
}

void Passes::judgeFilter(std::int64_t doubts, std::size_t rows) {
    if (doubts * doubtCost > static_cast<std::int64_t>(rows) * m_k) m_filter.reset();
}

double Passes::estimatedMilliseconds() const {
    if (m_points.streamed()) return INFINITY;
    return m_context.estimateMilliseconds(rowCost() * static_cast<double>(m_points.info.rows));
}

bool Passes::iterate(std::span<const float> centroids, const PassPlan& plan, const PassSink& sink, Pacer& pacer) {
    const auto range = m_context.profile("iterate");
    m_spherical = plan.spherical;
    // The narrow kernel cannot stop within a pass, so it is only for passes of a few slices at the very most. Its
    // updates are plain means.
    const bool narrow = !m_spherical && suitsNarrowPasses(m_points.view().columns, m_k) &&
                        m_context.device().cooperative && estimatedMilliseconds() < 3 * Pacer::sliceMilliseconds;
    Batch batch{};
    if (narrow && m_points.tryOnDevice([&] { batch = runNarrow(centroids, plan, pacer); }))
        return readNarrow(batch, centroids, plan, sink, pacer);
    m_sorted.reset();
    return iterateWide(centroids, plan, sink, pacer);
}

Batch Passes::beginBatch(const PassPlan& plan, int most) {
    const PassLog log{nullptr, m_sums.words().size()};
    const int passes = std::clamp(most, 1, plan.maxPasses);
    if (m_deviceSums.size() == 0) m_deviceSums = m_context.allocate<std::int64_t>(log.recordWords());
    return {m_points.view(), m_labels, m_assigned,          m_k, plan.locked, plan.stopEarly,
            passes,          nullptr,  m_deviceSums.data(), log};
}

Pass Passes::readPass(const PassLog& log) {
    m_sums.add({log.changes(0), log.sumWords});
    return {m_sums, static_cast<std::uint64_t>(log.field(0, PassLog::Moved)), millisecondsOf(log)};
}

Pass Passes::completePass(const PassLog& log, Batch batch, int pass, std::span<const float> start, Pacer& pacer) {
    Stopwatch watch(pacer);
    // The device has already updated its centroids, so this pass's are rebuilt from the host's sums of the pass before.
    std::vector<float> later = pass > 0 ? m_sums.means(start, batch.locked, pacer) : std::vector<float>();
    if (pass > 0 && m_spherical) scaleToUnits(later, m_k, pacer);
    const auto grouped = uploadGrouped(m_context, pass > 0 ? later : start, batch.points.columns, pacer);
    const bool movedAll = !batch.assigned && pass == 0;
    batch.assigned = true;
    batch.centroids = grouped.data();
    batch.log.words = m_deviceSums.data();
    std::int64_t* fields = m_deviceSums.data() + batch.log.sumWords;
    m_context.clear(fields, PassLog::FieldCount * sizeof(std::int64_t));
    settleRows(log, batch, pacer);
    if (m_sorted) copyLabelsToTiles(m_context.queue(), m_labels.bytes, m_points.info.rows, m_sorted->tiles());

    inPieces(batch.log.sumWords, 1, pacer, [&](std::size_t begin, std::size_t end) {
        std::vector<std::int64_t> changes = m_context.toHost(m_deviceSums.data() + begin, end - begin);
        for (std::size_t i = begin; i < end; ++i) changes[i - begin] -= m_sums.words()[i];
        m_sums.add(changes, begin);
    });
    const std::int64_t movedLater = movedAll ? 0 : m_context.toHost(fields + PassLog::Moved, 1).front();
    return {m_sums, static_cast<std::uint64_t>(log.field(0, PassLog::Moved) + movedLater),
            millisecondsOf(log) + watch.lap()};
}

void Passes::settleRows(const PassLog& log, const Batch& batch, Pacer& pacer) {
    bool anyFar = log.field(0, PassLog::Far) != 0;
    if (log.field(0, PassLog::Abandoned) != 0) {
        const auto range = m_context.profile("filter abandoned");
        m_filter.reset();
        queueAssign(batch, 0, pacer); // The rows that are settled already stay as they are.
        anyFar = m_context.toHost(&batch.log.field(0, PassLog::Far), 1).front() != 0;
    }
    if (anyFar) settleFarRows(m_points, batch, pacer);
}

Batch Passes::runNarrow(std::span<const float> centroids, const PassPlan& plan, Pacer& pacer) {
    const std::size_t recordBytes = (m_sums.words().size() + PassLog::FieldCount) * sizeof(std::int64_t);
    const auto fitting = static_cast<int>((m_context.landing().size() - sizeof(InertiaBins)) / recordBytes);
    Batch batch = beginBatch(plan, std::min(mostPasses, fitting));
    const bool longRun = plan.maxPasses > (plan.closes ? 4 : 1);
    if (!batch.assigned && longRun && SortedPoints::isWorthIt(m_points, m_k)) {
        m_context.clear(m_labels.bytes, batch.points.stride); // A sorted pass never writes the padding.
        m_sorted.emplace(m_points, pacer);
    }
    const auto exchange = m_context.zeros<std::uint64_t>(2 * narrowLogWords(batch));
    batch.log.words = reinterpret_cast<std::int64_t*>(m_context.landing().data());
    NarrowExtras extras{{},
                        m_sorted ? m_sorted->tiles() : SortedTiles{},
                        exchange.data(),
                        sumsInertia(batch, plan),
                        static_cast<std::int64_t>(Pacer::sliceMilliseconds * 1e6)};
    std::ranges::copy(centroids, extras.start);
    runNarrowPasses(m_context.queue(), batch, extras);
    m_context.synchronize();
    m_assigned = true;
    return batch;
}

bool Passes::readNarrow(const Batch& batch, std::span<const float> centroids, const PassPlan& plan,
                        const PassSink& sink, Pacer& pacer) {
    // The log is copied, because a download in the sink would overwrite the landing buffer.
    std::vector<std::int64_t> words(batch.log.words, batch.log.words + narrowLogWords(batch));
    const PassLog host{words.data(), batch.log.sumWords};
    InertiaBins bins;
    std::copy(words.end() - inertiaBinCount, words.end(), bins.begin());
    const auto ran = [&](int pass) { return pass < batch.passes && host.field(pass, PassLog::End) != 0; };
    for (int pass = 0; ran(pass); ++pass) {
        const PassLog record{host.changes(pass), host.sumWords};
        const bool whole = !record.leftRows(0);
        Pass made = whole ? readPass(record) : completePass(record, batch, pass, centroids, pacer);
        if (whole && sumsInertia(batch, plan) && pass == batch.passes - 1) made.inertia = &bins;
        if (!sink(made)) return !ran(pass + 1);
    }
    return true;
}

/// The pipeline brings each pass's record to the host, which works on it while the next few passes run.
bool Passes::iterateWide(std::span<const float> centroids, const PassPlan& plan, const PassSink& sink, Pacer& pacer) {
    const auto current = uploadGrouped(m_context, centroids, m_points.view().columns, pacer);
    const bool longPasses = estimatedMilliseconds() > Pacer::sliceMilliseconds;
    // With very many sums, a batch has one pass, whose changes bypass the pipeline and are downloaded piece by piece.
    const std::size_t apart = m_sums.words().size() > mostPipedSums ? m_sums.words().size() : 0;
    Batch batch = beginBatch(plan, longPasses || apart > 0 ? 1 : mostPasses / 2);
    const auto ring = static_cast<int>(
        std::max(std::bit_ceil(m_context.pipeline().slots()), std::bit_floor(mostLogWords / batch.log.recordWords())));
    const auto log = m_context.zeros<std::int64_t>(batch.log.wordsFor(std::min(ring, batch.passes)));
    batch.log.words = log.data();
    batch.log.ringMask = ring - 1;
    batch.centroids = current.data();
    if (m_filter && (m_assigned || plan.maxPasses > 1)) m_filter->keepRows();
    m_assigned = true;

    const std::size_t recordBytes = (batch.log.recordWords() - apart) * sizeof(std::int64_t);
    bool ended = false, overran = false;
    Stopwatch watch(pacer);
    const auto issue = [&](const Chunk& chunk) {
        const auto pass = static_cast<int>(chunk.index);
        if (pass >= ring) m_context.clear(batch.log.changes(pass), recordBytes);
        queueAssign(batch, pass, pacer);
        updateWide(m_context.queue(), batch, pass);
        if (m_spherical) scaleToUnitsWide(m_context.queue(), batch);
        chunk.follow(m_context.queue().stream);
        chunk.download(batch.log.changes(pass) + apart, recordBytes);
    };
    const auto retire = [&](const Chunk& chunk) {
        const PassLog record{reinterpret_cast<std::int64_t*>(chunk.host), batch.log.sumWords - apart};
        if (ended) {
            overran = overran || record.field(0, PassLog::End) != 0;
            return;
        }
        const bool whole = !record.leftRows(0);
        inPieces(whole ? apart : 0, 1, pacer, [&](std::size_t begin, std::size_t end) {
            m_sums.add(m_context.toHost(batch.log.changes(0) + begin, end - begin), begin);
        });
        Pass made =
            whole ? readPass(record) : completePass(record, batch, static_cast<int>(chunk.index), centroids, pacer);
        // A long pass is timed by the pacer's clock, which unlike the device's leaves out the polls within the pass.
        if (longPasses) made.milliseconds = watch.lap();
        judgeFilter(record.field(0, PassLog::Doubts), batch.points.rows);
        ended = !sink(made) || endsBatch(made.moved, record.field(0, PassLog::Halt) != 0, plan.stopEarly);
    };
    // If the filter is turned off mid-batch, passes may become too long to queue ahead, and the batch ends early.
    const auto enough = [&] { return ended || (!longPasses && estimatedMilliseconds() > Pacer::sliceMilliseconds); };
    m_context.pipeline().run({static_cast<std::size_t>(batch.passes), recordBytes, issue, retire, {}, enough}, pacer);
    return !overran;
}

void Passes::queueAssign(Batch batch, int pass, Pacer& pacer) {
    const ChunkLimits limits{m_points.chunkRows(rowCost()), m_points.chunkSlots()};
    if (m_filter) return m_filter->queueAssign(batch, pass, limits.rows, pacer);
    DeviceBuffer<Rank> forSlices;
    if (needsSlices(batch.points.columns, m_k)) {
        const auto range = m_context.profile("slices");
        forSlices = m_context.allocate<Rank>(limits.slots * limits.rows);
    }
    m_points.forChunks(limits, pacer, [&](const RowChunk& chunk) {
        batch.points = chunk.points;
        if (!forSlices.data()) return assignWide(chunk.queue, batch, pass, chunk.rows);
        Rank* ranks = forSlices.data() + chunk.slot * limits.rows;
        // The factor of 2 keeps a chunk that was sized for the plain kernel in one launch.
        const double centroidCost = 2.0 * static_cast<double>(chunk.rows.size()) * batch.points.columns;
        assignInSlices(chunk.queue, batch, pass, chunk.rows, 2 * m_context.itemsPerLaunch(centroidCost), ranks);
    });
}

void Passes::relabel(std::span<const float> centroids, Pacer& pacer) {
    const auto grouped = uploadGrouped(m_context, centroids, m_points.view().columns, pacer);
    const auto fields = m_context.zeros<std::int64_t>(PassLog::FieldCount);
    const Batch batch = Batch::forLabels(m_points.view(), m_labels, m_k, grouped.data(), fields.data());
    queueAssign(batch, 0, pacer);
    std::vector<std::int64_t> found = m_context.toHost(fields);
    const PassLog record{found.data(), 0};
    judgeFilter(record.field(0, PassLog::Doubts), m_points.info.rows);
    settleRows(record, batch, pacer);
}

} // namespace lloyd::cuda
