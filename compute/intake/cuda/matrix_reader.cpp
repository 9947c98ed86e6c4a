#include "compute/intake/cuda/matrix_reader.h"

#include "compute/core/pieces.h"

#include <bit>

namespace lloyd::cuda {

MatrixReader::MatrixReader(Context& context, const DeviceMatrix& matrix)
    : m_context(context), m_matrix(matrix), m_rows(matrix.rows) {
    if (const int own = context.device().index; matrix.gpu != own)
        throw Error("The array lies on GPU " + std::to_string(matrix.gpu) + ", and Lloydscope uses GPU " +
                    std::to_string(own) + ". Move it there, or choose the card with CUDA_VISIBLE_DEVICES.");
    checkCuda(cudaStreamSynchronize(cudaStreamLegacy));
}

MatrixReader::~MatrixReader() {
    cudaStreamSynchronize(m_context.queue().stream);
}

void MatrixReader::forRanges(int operations, Pacer& pacer, const std::function<void(RowRange)>& launch) const {
    const double rowCost =
        static_cast<double>(m_matrix.columns + 1) * (150 + operations * m_context.device().doubleCost);
    m_context.forRanges(m_rows, roundUp(m_context.itemsPerLaunch(rowCost), RowRange::alignment), pacer, launch);
}

std::vector<std::size_t> MatrixReader::useUnitRows(Pacer& pacer) {
    m_lengths = m_context.allocate<RowLength>(m_rows);
    const auto mask = m_context.zeros<std::uint32_t>(divideUp(m_rows, 32));
    const auto anyBad = m_context.zeros<int>(1);
    forRanges(12, pacer, [&](RowRange range) {
        measureRows(m_context.queue(), m_matrix, range, m_lengths.data(), mask.data(), anyBad.data());
    });
    if (m_context.toHost(anyBad).front() != 0) return {};
    std::vector<std::size_t> zeros = markedRows(m_context.toHost(mask));
    if (zeros.empty()) return zeros;

    std::vector<std::uint32_t> kept = roomFor<std::uint32_t>(m_rows - zeros.size());
    inPieces(m_rows, 1, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            if (const std::size_t passed = row - kept.size(); passed == zeros.size() || zeros[passed] != row)
                kept.push_back(static_cast<std::uint32_t>(row));
    });
    m_kept = m_context.toDevice(kept);
    m_rows = kept.size();
    return zeros;
}

template <typename T>
void MatrixReader::read(std::span<const std::size_t> indices, T* out, Pacer& pacer) {
    const std::size_t count = indices.empty() ? m_rows : indices.size(), columns = m_matrix.columns;
    if (count * columns == 0) return;
    const std::size_t step = std::clamp<std::size_t>(Pipeline::chunkBytes / sizeof(T) / columns, 1, count);
    const std::size_t chunks = divideUp(count, step);
    const auto list = m_context.toDevice(indices);
    const auto ring = m_context.allocate<T>(std::min(chunks, m_context.pipeline().slots()) * step * columns);
    faultIn(out, count * columns * sizeof(T));

    const auto rowsIn = [&](const Chunk& chunk) { return std::min(step, count - chunk.index * step); };
    const auto issue = [&](const Chunk& chunk) {
        T* slot = ring.data() + chunk.slot * step * columns;
        chunk.compute("rows", [&](const Queue& queue) {
            copyRowsOut(queue, rows(), list.data(), chunk.index * step, rowsIn(chunk), slot);
        });
        chunk.download(slot, rowsIn(chunk) * columns * sizeof(T));
    };
    const auto retire = [&](const Chunk& chunk) {
        copyOnHost(chunk.host, out + chunk.index * step * columns, rowsIn(chunk) * columns * sizeof(T));
    };
    m_context.pipeline().run({chunks, step * columns * sizeof(T), issue, retire}, pacer);
}

template void MatrixReader::read(std::span<const std::size_t>, float*, Pacer&);
template void MatrixReader::read(std::span<const std::size_t>, double*, Pacer&);

RowBounds MatrixReader::narrow(const Units& units, float* values, Pacer& pacer) {
    const auto shifts = m_context.toDevice(units.shift);
    const auto low = m_context.toDevice(std::vector<long long>(m_matrix.columns, INT64_MAX));
    const auto high = m_context.toDevice(std::vector<long long>(m_matrix.columns, INT64_MIN));
    const auto firstBadCell = m_context.toDevice(std::vector<unsigned long long>{UINT64_MAX});
    const NarrowingWork work{
        shifts.data(),      std::ldexp(1.0, units.exponent), values, paddedRows(m_rows), low.data(), high.data(),
        firstBadCell.data()};
    forRanges(m_lengths.size() > 0 ? 25 : 8, pacer, [&](RowRange range) {
        pacer.report(Phase::Preparation, static_cast<double>(range.begin) / static_cast<double>(m_rows));
        narrowRows(m_context.queue(), rows(), range, work);
    });
    const auto doublesIn = [&](const DeviceBuffer<long long>& bounds) {
        std::vector<double> doubles;
        for (const long long bits : m_context.toHost(bounds))
            doubles.push_back(std::bit_cast<double>(orderedBits(bits)));
        return doubles;
    };
    return {doublesIn(low), doublesIn(high), m_context.toHost(firstBadCell).front()};
}

std::vector<std::size_t> markedRows(std::span<const std::uint32_t> mask, std::size_t most) {
    std::vector<std::size_t> rows;
    for (std::size_t word = 0; word < mask.size(); ++word)
        for (std::uint32_t bits = mask[word]; bits != 0; bits &= bits - 1) {
            if (rows.size() == most) return rows;
            rows.push_back(32 * word + std::countr_zero(bits));
        }
    return rows;
}

} // namespace lloyd::cuda
