#include "compute/neighbors/search/cuda/search_kernels.h"

#include "compute/cuda/device/launch.cuh"

#include <cub/device/device_radix_sort.cuh>

#include <bit>

namespace lloyd::cuda {
namespace {

/// Pairs of a key and a value, with the memory to sort them.
class KeyedValues {
public:
    KeyedValues(Context& context, std::size_t count)
        : m_context(context),
          m_count(count),
          m_keyMemory(context.allocate<std::uint64_t>(2 * count)),
          m_valueMemory(context.allocate<std::uint32_t>(2 * count)),
          m_keys(m_keyMemory.data(), m_keyMemory.data() + count),
          m_values(m_valueMemory.data(), m_valueMemory.data() + count) {}

    std::uint64_t* keys() { return m_keys.Current(); }
    std::uint32_t* values() { return m_values.Current(); }

    /// A stable sort by the keys' lowest `bits`.
    void sort(int bits, Pacer& pacer) {
        std::size_t bytes = 0;
        const auto call = [&](void* scratch) {
            checkCuda(cub::DeviceRadixSort::SortPairs(scratch, bytes, m_keys, m_values, static_cast<int>(m_count), 0,
                                                      bits, m_context.queue().stream));
        };
        call(nullptr);
        if (bytes > m_scratch.size()) m_scratch = m_context.allocate<std::byte>(bytes);
        call(m_scratch.data());

        constexpr double operationsPerPair = 2000;
        m_queued += m_context.estimateMilliseconds(operationsPerPair * static_cast<double>(m_count));
        if (m_queued < Pacer::sliceMilliseconds) return;
        m_context.synchronize();
        pacer.poll();
        m_queued = 0;
    }

private:
    Context& m_context;
    std::size_t m_count;
    DeviceBuffer<std::uint64_t> m_keyMemory;
    DeviceBuffer<std::uint32_t> m_valueMemory;
    DeviceBuffer<std::byte> m_scratch;
    cub::DoubleBuffer<std::uint64_t> m_keys;
    cub::DoubleBuffer<std::uint32_t> m_values;
    double m_queued = 0; ///< The estimated milliseconds of sorting since the last poll.
};

/// A warp chooses the column in which to split a node of `1 << shift` places.
__global__ void columnsKernel(const PointsView points, const std::uint32_t* rows, std::size_t size, int shift,
                              RowRange nodes, int* columns) {
    for (std::size_t node = nodes.begin + threadInGrid() / warpLanes; node < nodes.end;
         node += threadsInGrid() / warpLanes) {
        const std::size_t begin = node << shift, count = lesser(size - begin, std::size_t{1} << shift);
        unsigned long long widest = 0;
        for (int j = laneInWarp(); j < points.columns; j += warpLanes)
            widest = max(widest, 1ULL * floatBits(spreadOf(points, j, rows + begin, count)) << 32 | j);
        widest = warpMax(widest);
        if (laneInWarp() == 0) columns[node] = static_cast<int>(widest & 0xffffffff);
    }
}

__global__ void placeKeysKernel(const PointsView points, const std::uint32_t* rows, std::size_t size, int shift,
                                const int* columns, std::uint64_t* keys) {
    for (std::size_t place = threadInGrid(); place < size; place += threadsInGrid())
        keys[place] = place >> shift << 32 | orderedBits(points.at(rows[place], columns[place >> shift]));
}

/// Edges are sorted by their higher row, and then by their length and lower row. These three kernels lie before,
/// between and after the two sorts.
__global__ void packEdgesKernel(const TreeEdge* edges, std::size_t count, std::uint64_t* keys, std::uint32_t* values) {
    for (std::size_t i = threadInGrid(); i < count; i += threadsInGrid()) {
        keys[i] = Forest::keyOf(edges[i].squaredLength, edges[i].high);
        values[i] = edges[i].low;
    }
}

__global__ void swapRowsKernel(std::size_t count, std::uint64_t* keys, std::uint32_t* values) {
    for (std::size_t i = threadInGrid(); i < count; i += threadsInGrid()) {
        const std::uint64_t key = keys[i];
        keys[i] = key >> 32 << 32 | values[i];
        values[i] = static_cast<std::uint32_t>(key);
    }
}

__global__ void unpackEdgesKernel(TreeEdge* edges, std::size_t count, const std::uint64_t* keys,
                                  const std::uint32_t* values) {
    for (std::size_t i = threadInGrid(); i < count; i += threadsInGrid())
        edges[i] = {floatOfBits(keys[i] >> 32), static_cast<std::uint32_t>(keys[i]), values[i]};
}

void copyRows(const Queue& queue, std::uint32_t* to, const std::uint32_t* from, std::size_t count) {
    checkCuda(cudaMemcpyAsync(to, from, count * sizeof *to, cudaMemcpyDeviceToDevice, queue.stream));
}

} // namespace

/// One sort, by node and then by coordinate, splits all the nodes of a level, down to those that fit in shared memory.
void splitRows(Context& context, const KdTree& tree, const PointsView& points, Pacer& pacer) {
    const Queue queue = context.queue();
    KeyedValues pairs(context, tree.size);
    const auto columns = context.allocate<int>(tree.firstLeaf);
    const std::size_t most = roundUp(context.itemsPerLaunch(10'000.0 * points.columns), RowRange::alignment);
    copyRows(queue, pairs.values(), tree.rows, tree.size);
    const int levels = std::countr_zero(tree.firstLeaf);
    constexpr int smallLevels = std::countr_zero(smallNodeRows / KdTree::leafRows);
    for (int level = 0; level < levels - smallLevels; ++level) {
        const int shift = levels - level + std::countr_zero(KdTree::leafRows);
        context.forRanges(divideUp(tree.size, std::size_t{1} << shift), most, pacer, [&](RowRange nodes) {
            launch(queue, nodes.size() * warpLanes, columnsKernel, points, pairs.values(), tree.size, shift, nodes,
                   columns.data());
        });
        launch(queue, tree.size, placeKeysKernel, points, pairs.values(), tree.size, shift, columns.data(),
               pairs.keys());
        pairs.sort(32 + level, pacer);
    }
    copyRows(queue, tree.rows, pairs.values(), tree.size);
    splitSmallNodes(context, tree, points, pacer);
}

void sortEdges(Context& context, TreeEdge* edges, std::size_t count, std::size_t rows, Pacer& pacer) {
    const Queue queue = context.queue();
    KeyedValues pairs(context, count);
    launch(queue, count, packEdgesKernel, edges, count, pairs.keys(), pairs.values());
    pairs.sort(static_cast<int>(std::bit_width(rows)), pacer);
    launch(queue, count, swapRowsKernel, count, pairs.keys(), pairs.values());
    pairs.sort(63, pacer);
    launch(queue, count, unpackEdgesKernel, edges, count, pairs.keys(), pairs.values());
}

} // namespace lloyd::cuda
