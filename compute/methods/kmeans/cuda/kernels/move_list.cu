#include "compute/methods/kmeans/cuda/kernels/move_list.h"

#include "compute/methods/kmeans/cuda/kernels/wide_batch.cuh"

// The sums of all clusters seldom fit in shared memory, where atomic additions are several times as fast. So each layer
// of the grid takes a few of every cluster's words, and its blocks share the list.

namespace lloyd::cuda {
namespace {

constexpr int moveThreads = 512, blocksPerMultiprocessor = 2;
constexpr int mostWords = 8;
constexpr std::size_t mostSharedBytes = 64 << 10;

/// Where the terms of one word of the sums come from.
struct Word {
    const float* column;
    ColumnFormat format;
    bool fine;
};

/// If `Plain`, the sums have no fine words and a layer's fit in `sharedBytes`. Otherwise that may be 0, for no room.
template <bool Plain>
__global__ void __launch_bounds__(moveThreads, blocksPerMultiprocessor)
    sumMovesKernel(const Batch batch, int pass, RowRange range, const MoveList list, int layerWords, int sharedBytes) {
    extern __shared__ std::uint32_t memory[];
    alignas(Word) __shared__ std::byte sourceMemory[mostWords * sizeof(Word)];
    const PointsView& points = batch.points;
    const unsigned count = *list.count;
    if (isSkipped(batch, pass)) return;
    const bool shared = Plain || sharedBytes > 0;
    // A block takes enough moves to be worth clearing and reading its shared sums.
    const unsigned share = max((count + gridDim.x - 1) / gridDim.x, shared ? batch.k / 2U : 0);
    const unsigned begin = blockIdx.x * share, end = min(count, begin + share);
    if (begin >= end) return;

    const int stride = wordsPerCluster(points.columns, points.words), first = static_cast<int>(blockIdx.y) * layerWords;
    const int words = min(layerWords, stride - first);
    auto* sources = reinterpret_cast<Word*>(sourceMemory);
    if (const auto i = static_cast<int>(threadIdx.x); i < mostWords) {
        const int word = first + min(i, words - 1), column = max(word - 1, 0) % points.columns;
        sources[i] = {points.column(column), points.formats[column], word > points.columns};
    }
    const BlockSums sums(memory, sharedBytes, batch.k * layerWords, nullptr);
    __syncthreads();
    const auto logged = [&](int cluster, int word) {
        return batch.log.changes(pass) + static_cast<std::size_t>(cluster) * stride + first + word;
    };
    const auto add = [&](int cluster, int word, std::int64_t amount) {
        if (shared)
            sums.addShared(word * batch.k + cluster, amount);
        else
            addToWord(logged(cluster, word), amount);
    };

    const bool assigned = batch.assigned || pass > 0;
    for (unsigned index = begin + threadIdx.x; index < end; index += moveThreads) {
        const Move move = list.moves[index];
        const std::size_t row = range.begin + move.row;
        const std::uint32_t weight = points.weight(row);
        float values[mostWords];
#pragma unroll
        for (int i = 0; i < mostWords; ++i) values[i] = __ldg(sources[i].column + row);
#pragma unroll
        for (int i = 0; i < mostWords; ++i) {
            const ColumnFormat& format = sources[i].format;
            const std::int64_t term = !Plain && sources[i].fine ? format.fine(values[i]) : format.coarse(values[i]);
            const std::int64_t amount =
                (i == 0 && first == 0 ? 1 : term) * weight; // A cluster's first word is its weight.
            if (i < words) add(move.after, i, amount);
            if (i < words && assigned) add(move.before, i, -amount);
        }
    }
    if (!shared) return;
    __syncthreads();
    for (auto cell = static_cast<int>(threadIdx.x); cell < batch.k * mostWords; cell += moveThreads) {
        const int cluster = cell / mostWords, word = cell % mostWords;
        if (const std::int64_t sum = word < words ? sums.take(word * batch.k + cluster) : 0; sum != 0)
            addToWord(logged(cluster, word), sum);
    }
}

} // namespace

void sumMoves(const Queue& queue, const Batch& batch, int pass, RowRange range, const MoveList& list) {
    const std::size_t bytesPerWord = batch.k * sizeof(std::int64_t);
    const std::size_t fitting = std::min<std::size_t>(mostWords, mostSharedBytes / bytesPerWord);
    const std::size_t layerWords = fitting > 0 ? fitting : mostWords, sharedBytes = fitting * bytesPerWord;
    const std::size_t layers = divideUp(wordsPerCluster(batch.points.columns, batch.points.words), layerWords);
    const std::size_t twoWaves = std::size_t{2} * blocksPerMultiprocessor * queue.device->multiprocessors;
    const std::size_t blocks = std::clamp<std::size_t>(twoWaves / layers, 1, divideUp(range.size(), moveThreads));
    const auto kernel = sharedBytes > 0 && batch.points.words == 1 ? sumMovesKernel<true> : sumMovesKernel<false>;
    launch(queue, Grid{Grid::Queued, blocks, moveThreads, sharedBytes, layers}, kernel, batch, pass, range, list,
           static_cast<int>(layerWords), static_cast<int>(sharedBytes));
}

} // namespace lloyd::cuda
