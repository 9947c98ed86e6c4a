#include "compute/methods/gmm/cuda/device_pass.h"

#include "compute/methods/gmm/cuda/tile_kernels.h"

namespace lloyd::cuda {

MixturePasses::~MixturePasses() {
    m_scratch = {};
    m_context.memory().trim();
}

std::size_t MixturePasses::reserve(std::size_t fixedBytes, std::size_t tileBytes, std::size_t mostTiles) {
    if (m_scratch.size() < fixedBytes + tileBytes) {
        m_scratch = {};
        // The scratch takes at most half of the room, which leaves the rest for streamed points and for drawing.
        const std::size_t wanted =
            std::min({mostTiles * tileBytes, m_context.device().memory / 32, std::size_t{480} << 20});
        const std::size_t room = m_context.memory().room(2 * wanted) / 2;
        m_scratch = m_context.allocate<std::byte>(fixedBytes + std::max(room, tileBytes));
    }
    return std::min(mostTiles, (m_scratch.size() - fixedBytes) / tileBytes);
}

std::optional<std::vector<double>> MixturePasses::pass(const gmm::Densities& densities, gmm::RowOutputs outputs,
                                                       Pacer& pacer) try {
    using gmm::tileRows;
    const auto range = m_context.profile("mixture pass");
    const gmm::PassShape& shape = densities.shape;
    const std::size_t k = shape.k, count = shape.totalCount(), rows = m_points.info.rows;
    const double arithmetic = 2.0 * static_cast<double>(shape.factorSize() + 2 * shape.momentCount());
    const double operationsPerRow =
        shape.k * (100 + arithmetic * (densities.inDouble() ? m_context.device().doubleCost : 1));
    if (m_context.estimateMilliseconds(operationsPerRow * tileRows) > 30 * Pacer::sliceMilliseconds) return {};

    // The model has room for doubles, so that a change of precision needs no new memory.
    const std::size_t modelBytes = roundUp(shape.constantAt(shape.k) * sizeof(double), 256);
    const std::size_t fixedBytes = modelBytes + roundUp(count * sizeof(double), 256);
    const std::size_t listBytes = tileRows * (sizeof(float) + sizeof(std::uint16_t)) + sizeof(int);
    const std::size_t tileBytes = k * listBytes + count * sizeof(double);
    const std::size_t tiles = reserve(fixedBytes, tileBytes, m_points.chunkRows(operationsPerRow) / tileRows);

    MixtureWork work{};
    work.shape = shape;
    work.model = m_scratch.data();
    work.inDouble = densities.inDouble();
    work.totals = reinterpret_cast<double*>(m_scratch.data() + modelBytes);
    work.shares = reinterpret_cast<float*>(m_scratch.data() + fixedBytes);
    work.members = reinterpret_cast<std::uint16_t*>(work.shares + tiles * k * tileRows);
    work.tileTotals = reinterpret_cast<double*>(work.members + tiles * k * tileRows);
    work.memberCounts = reinterpret_cast<int*>(work.tileTotals + tiles * count);
    DeviceBuffer<float> probabilities;
    if (outputs.probabilities) probabilities = m_points.allocateForRows<float>(rows);
    work.outputs = outputs;
    work.outputs.probabilities = probabilities.data();

    m_context.uploadSmall(densities.bytes().data(), m_scratch.data(), densities.bytes().size());
    m_points.forChunks({tiles * tileRows, 1}, pacer, [&](const RowChunk& chunk) {
        work.points = chunk.points;
        work.rows = chunk.rows;
        queueMixturePass(chunk.queue, work);
    });
    std::vector<double> totals = m_context.toHost(work.totals, count);
    if (outputs.probabilities)
        m_context.download(probabilities.data(), outputs.probabilities, rows * sizeof(float), pacer);
    return totals;
} catch (const OutOfDeviceMemory&) {
    return {};
}

} // namespace lloyd::cuda
