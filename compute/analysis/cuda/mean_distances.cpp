#include "compute/analysis/cuda/mean_distances.h"

#include "compute/analysis/cuda/silhouette_kernels.h"
#include "compute/core/inner_pacers.h"
#include "compute/cuda/launch_sizer.h"

namespace lloyd::cuda {
namespace {

using namespace silhouettes;

/// The most runs whose sums a row keeps between two kernels.
constexpr std::size_t mostRunsAtOnce = 64;

/// Returns how many rows a band has: enough to fill the card, if there is room for two bands and their scratch.
std::size_t rowsPerBand(Context& context, const PointsView& sorted) {
    const auto columns = static_cast<std::size_t>(sorted.columns);
    const std::size_t rowBytes = (2 * columns + mostRunsAtOnce) * sizeof(float) + sizeof(MeanDistances);
    const std::size_t wanted = std::min(roundUp(sorted.rows, Run::mostRows),
                                        std::clamp<std::size_t>((16 << 20) / columns, 8 << 10, 256 << 10));
    context.memory().makeRoom((Run::mostRows + rowAlignment) * rowBytes, "The rows of a silhouette");
    const std::size_t rows = context.memory().room((wanted + rowAlignment) * rowBytes) / rowBytes - rowAlignment;
    return std::max<std::size_t>(1, rows / Run::mostRows) * Run::mostRows;
}

/// Room on the device for one band at a time.
class BandBuffer {
public:
    BandBuffer(Context& context, const PointsView& sorted, std::size_t rows)
        : m_context(context),
          m_sorted(sorted),
          m_rows(rows),
          m_staged(paddedRows(rows) * sorted.columns),
          m_values(context.allocate<float>(m_staged.size())) {}

    RowBand load(std::size_t first, Pacer& pacer) {
        const std::size_t rows = std::min(m_rows, m_sorted.rows - first), stride = paddedRows(rows);
        copyRows(m_sorted, first, roundUp(rows, rowAlignment), m_staged.data(), stride);
        Pacer quiet = pollingOnly(pacer);
        m_context.upload(m_staged.data(), m_values.data(), stride * m_sorted.columns * sizeof(float), quiet);
        return {{.values = m_values.data(), .rows = rows, .stride = stride, .columns = m_sorted.columns}, first};
    }

private:
    Context& m_context;
    PointsView m_sorted;
    std::size_t m_rows;
    Buffer<float> m_staged;
    DeviceBuffer<float> m_values;
};

/// Calls `measure` for each band, with the band's part of `known` on the device.
void forBands(Context& context, const PointsView& sorted, std::size_t bandRows, std::span<MeanDistances> known,
              Pacer& pacer, const std::function<void(const RowBand&, MeanDistances*)>& measure) {
    const auto range = context.profile("silhouette");
    BandBuffer buffer(context, sorted, bandRows);
    const auto onDevice = context.allocate<MeanDistances>(bandRows);
    for (std::size_t first = 0; first < sorted.rows; first += bandRows) {
        const RowBand band = buffer.load(first, pacer);
        context.clear(onDevice);
        measure(band, onDevice.data());
        std::ranges::copy(context.toHost(onDevice.data(), band.points.rows), &known[first]);
    }
}

/// Calls `launch(first, count)` for pieces of the items [begin, end), and waits and polls after each.
void inLaunches(const Context& context, std::size_t begin, std::size_t end, LaunchSizer& sizer, Pacer& pacer,
                const std::function<void(std::size_t, std::size_t)>& launch) {
    while (begin < end) {
        const std::size_t count = std::min(sizer.items(), end - begin);
        Stopwatch watch(pacer);
        launch(begin, count);
        context.synchronize();
        sizer.record(count, watch.lap());
        pacer.poll();
        begin += count;
    }
}

} // namespace

void measureRuns(Context& context, const PointsView& sorted, std::span<const Run> runs, std::span<MeanDistances> known,
                 Pacer& pacer) {
    const auto runsOnDevice = context.toDevice(runs);
    const std::size_t bandRows = rowsPerBand(context, sorted);
    const double runCost = static_cast<double>(bandRows * Run::mostRows) * (2.0 * sorted.columns + 12);
    const std::size_t most = std::min(mostRunsAtOnce, context.itemsPerLaunch(runCost));
    LaunchSizer sizer(most, most);
    const auto scratch = context.allocate<float>(most * paddedRows(bandRows));
    BandBuffer otherBuffer(context, sorted, bandRows);
    const auto firstRunFrom = [&](std::size_t row) -> std::size_t {
        return std::ranges::partition_point(runs, [&](const Run& run) { return run.rows.begin < row; }) - runs.begin();
    };
    forBands(context, sorted, bandRows, known, pacer, [&](const RowBand& rows, MeanDistances* own) {
        for (std::size_t first = 0; first < sorted.rows; first += bandRows) {
            const RowBand others = first == rows.first ? rows : otherBuffer.load(first, pacer);
            inLaunches(context, firstRunFrom(first), firstRunFrom(first + bandRows), sizer, pacer,
                       [&](std::size_t run, std::size_t count) {
                           addRuns(context.queue(), rows, others, runsOnDevice.data() + run, count, scratch.data(),
                                   own);
                       });
        }
    });
}

void measureBalls(Context& context, const PointsView& sorted, const Balls& balls, std::span<MeanDistances> known,
                  Pacer& pacer) {
    const auto columns = static_cast<std::size_t>(sorted.columns);
    const std::size_t bandRows = rowsPerBand(context, sorted);
    const double ballCost = static_cast<double>(bandRows * columns) * std::max(50, 4 * context.device().doubleCost);
    const std::size_t most = std::min(divideUp(1 << 16, columns), context.itemsPerLaunch(ballCost));
    LaunchSizer sizer(most, most);
    forBands(context, sorted, bandRows, known, pacer, [&](const RowBand& rows, MeanDistances* own) {
        inLaunches(context, 0, balls.each.size(), sizer, pacer, [&](std::size_t first, std::size_t count) {
            const auto some = context.toDevice(std::span(balls.each).subspan(first, count));
            const auto means = context.toDevice(std::span(balls.means).subspan(first * columns, count * columns));
            addBalls(context.queue(), rows, some.data(), means.data(), count, own);
        });
    });
}

} // namespace lloyd::cuda
