#include "compute/cuda/assignment.h"

#include "compute/cpu/image_colors.h"
#include "compute/cuda/kernels/image_kernels.h"
#include "compute/cuda/kernels/narrow_passes.h"
#include "compute/cuda/kernels/row_queries.h"
#include "compute/cuda/kernels/wide_passes.h"

#include <algorithm>

namespace lloyd::cuda {
namespace {

constexpr std::size_t mostLogBytes = 4 << 20;

/// A narrow batch costs nothing for the passes that it does not reach; a wide one has to launch them all.
constexpr int mostNarrowPasses = 64;
constexpr int mostWidePasses = 24;

} // namespace

CudaAssignment::CudaAssignment(Context& context, const PointStore& points, int k)
    : m_context(context),
      m_points(points),
      m_k(k),
      m_labels(points.allocateForRows<std::uint8_t>(points.view().stride * bytesPerLabel(k))),
      m_sums(points.info, k) {}

double CudaAssignment::assignCost() const {
    const auto columns = static_cast<double>(m_points.info.columns);
    return std::max(m_points.readingCost(), m_k * (2 * columns + 3));
}

std::vector<Pass> CudaAssignment::iterate(std::span<const float> centroids, const PassPlan& plan, Pacer& pacer) {
    const auto range = m_context.profile("iterate");
    const PointsView points = m_points.view();
    const Queue queue = m_context.queue();
    const double passMilliseconds =
        m_points.streamed() ? INFINITY
                            : m_context.estimateMilliseconds(assignCost() * static_cast<double>(points.rows));
    // The narrow kernel cannot stop within a pass, so it is only for passes of a few slices at the very most.
    const bool narrow = suitsNarrowPasses(points.columns, m_k) && m_context.device().cooperative &&
                        passMilliseconds < 3 * Pacer::sliceMilliseconds;

    PassLog log{nullptr, m_sums.words().size()};
    const double bySize =
        static_cast<double>(mostLogBytes) / static_cast<double>(log.recordWords() * sizeof(std::int64_t));
    const double byTime =
        narrow ? mostNarrowPasses : std::min<double>(mostWidePasses, Pacer::sliceMilliseconds / passMilliseconds);
    const int passes = static_cast<int>(std::clamp<double>(std::min(bySize, byTime), 1, plan.maxPasses));

    const bool assigned = m_deviceSums.size() > 0;
    if (!assigned) m_deviceSums = m_context.zeros<std::int64_t>(log.sumWords);
    const auto logMemory = m_context.zeros<std::int64_t>(log.wordsFor(passes));
    log.words = logMemory.data();
    const auto current =
        narrow ? m_context.toDevice(centroids) : m_context.toDevice(groupCentroids(centroids, points.columns));
    Batch batch{
        points, labels(), assigned, m_k, plan.locked, plan.stopEarly, passes, current.data(), m_deviceSums.data(), log};
    if (narrow) {
        runNarrowPasses(queue, batch, Pacer::sliceMilliseconds);
        return readPasses(logMemory, passes);
    }

    Stopwatch watch(pacer);
    for (int pass = 0; pass < passes; ++pass) {
        m_points.forChunks(assignCost(), pacer, [&](const RowChunk& chunk) {
            batch.points = chunk.points;
            assignWide(chunk.queue, batch, pass, chunk.rows);
        });
        updateWide(queue, batch, pass);
    }
    std::vector<Pass> made = readPasses(logMemory, passes);
    // The device's clock does not stop for the polls within a long pass, as the pacer's does.
    if (passMilliseconds > Pacer::sliceMilliseconds) made.front().milliseconds = watch.lap();
    return made;
}

std::vector<Pass> CudaAssignment::readPasses(const DeviceBuffer<std::int64_t>& log, int passes) {
    std::vector<std::int64_t> words = m_context.toHost(log);
    const PassLog host{words.data(), m_sums.words().size()};
    std::vector<Pass> made;
    std::int64_t clock = host.startClock();
    for (int pass = 0; pass < passes && host.field(pass, PassLog::Clock) != 0; ++pass) {
        const std::int64_t previous = std::exchange(clock, host.field(pass, PassLog::Clock));
        m_sums.add({host.changes(pass), host.sumWords});
        made.push_back({m_sums, static_cast<std::uint64_t>(host.field(pass, PassLog::Moved)),
                        static_cast<double>(clock - previous) / 1e6});
    }
    return made;
}

void CudaAssignment::relabel(std::span<const float> centroids, Pacer& pacer) {
    const auto grouped = m_context.toDevice(groupCentroids(centroids, m_points.view().columns));
    m_points.forChunks(assignCost(), pacer, [&](const RowChunk& chunk) {
        labelWide(chunk.queue, chunk.points, chunk.rows, grouped.data(), m_k, labels());
    });
    m_context.synchronize();
}

void CudaAssignment::setLabels(const Labels& labels, Pacer& pacer) {
    m_context.clear(m_labels);
    m_context.upload(labels.view().bytes, m_labels.data(), m_points.info.rows * bytesPerLabel(m_k), pacer);
}

InertiaBins CudaAssignment::inertia(std::span<const float> centroids, Pacer& pacer) {
    const auto range = m_context.profile("inertia");
    const auto onDevice = m_context.toDevice(centroids);
    const auto sums = m_context.zeros<std::int64_t>(inertiaBinCount);
    m_points.forChunks(m_points.readingCost(), pacer, [&](const RowChunk& chunk) {
        sumInertia(chunk.queue, {chunk.points, labels(), onDevice.data()}, chunk.rows, sums.data());
    });
    InertiaBins bins;
    std::ranges::copy(m_context.toHost(sums), bins.begin());
    return bins;
}

std::vector<std::int64_t> CudaAssignment::clusterErrors(std::span<const float> centroids, double scale, Pacer& pacer) {
    const auto onDevice = m_context.toDevice(centroids);
    const auto errors = m_context.zeros<std::int64_t>(m_k);
    m_points.forChunks(m_points.readingCost(), pacer, [&](const RowChunk& chunk) {
        sumErrors(chunk.queue, {chunk.points, labels(), onDevice.data()}, chunk.rows, m_k, scale, errors.data());
    });
    return m_context.toHost(errors);
}

FarPoint CudaAssignment::farthest(std::span<const float> centroids, std::span<const float> passedOver, double ceiling,
                                  Pacer& pacer) {
    const auto onDevice = m_context.toDevice(centroids);
    const auto passed = m_context.toDevice(passedOver);
    const std::size_t blocks = m_context.queue().mostBlocks();
    const auto ofBlocks = m_context.zeros<FarPoint>(m_context.pipeline().slots() * blocks);
    const RepairRule rule{onDevice.data(), passed.data(), static_cast<int>(passedOver.size() / m_points.info.columns),
                          ceiling};
    pacer.poll();
    m_points.forChunks(2 * m_points.readingCost(), pacer, [&](const RowChunk& chunk) {
        findFarthest(chunk.queue, chunk.points, labels(), chunk.rows, rule, ofBlocks.data() + chunk.slot * blocks);
    });
    FarPoint best;
    for (const FarPoint& point : m_context.toHost(ofBlocks)) best.keepFarther(point);
    return best;
}

Labels CudaAssignment::rowLabels(Pacer& pacer) const {
    Labels host(m_points.info.rows, m_k);
    m_context.download(m_labels.data(), host.view().bytes, host.byteCount(), pacer);
    return host;
}

Labels CudaAssignment::pixelLabels(Pacer& pacer) const {
    const DeviceBuffer<std::uint32_t>& indices = m_points.colorOfPixel;
    if (indices.size() == 0) return cpu::labelPixels(m_points.host.colorOfPixel, rowLabels(pacer).view(), m_k, pacer);
    Labels host(indices.size(), m_k);
    const auto remapped = m_context.allocate<std::uint8_t>(host.byteCount());
    labelPixels(m_context.queue(), indices.data(), indices.size(), labels(), {remapped.data(), labels().wide});
    m_context.download(remapped.data(), host.view().bytes, host.byteCount(), pacer);
    return host;
}

} // namespace lloyd::cuda
