#include "compute/neighbors/search/cpu/search_passes.h"

#include "compute/core/buffer.h"
#include "compute/core/parallel.h"
#include "compute/neighbors/search/cpu/packet_loops.h"
#include "compute/neighbors/search/cpu/splitting.h"

#include <array>
#include <bit>

namespace lloyd::cpu {
namespace {

void copyBytes(const void* from, void* to, std::size_t bytes, Pacer& pacer) {
    parallelFor(bytes, 1 << 20, pacer, [&](std::size_t begin, std::size_t end) {
        std::memcpy(static_cast<std::byte*>(to) + begin, static_cast<const std::byte*>(from) + begin, end - begin);
    });
}

template <typename Step>
void runStep(const Step& step, std::size_t first, std::size_t last, int reads, Pacer& pacer) {
    parallelFor(last - first, divideUp(1 << 15, reads), pacer, [&](std::size_t begin, std::size_t end) {
        const Step own = step; // A copy cannot alias what the step writes, so it stays in registers.
        for (std::size_t item = first + begin; item < first + end; ++item) own(item);
    });
}

constexpr int digitBits = 11;

/// One stable pass of a radix sort, by the digit that starts at bit `shift` of the edges' field `field`.
void sortByDigit(const TreeEdge* from, TreeEdge* to, std::size_t count, int field, int shift, Pacer& pacer) {
    constexpr std::size_t grain = 1 << 16, digits = 1 << digitBits;
    const auto digitOf = [=](const TreeEdge& edge) {
        return (field == 0 ? edge.high : field == 1 ? edge.low : floatBits(edge.squaredLength)) >> shift & (digits - 1);
    };
    std::vector<std::array<std::uint32_t, digits>> starts(divideUp(count, grain));
    parallelFor(count, grain, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) ++starts[begin / grain][digitOf(from[i])];
    });
    std::uint32_t total = 0;
    for (std::size_t digit = 0; digit < digits; ++digit)
        for (auto& chunk : starts) total += std::exchange(chunk[digit], total);
    parallelFor(count, grain, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) to[starts[begin / grain][digitOf(from[i])]++] = from[i];
    });
}

class CpuSearchPasses final : public SearchPasses {
public:
    std::shared_ptr<void> allocate(std::size_t bytes) override { return {allocateAligned(bytes), std::free}; }

    void upload(const void* host, void* to, std::size_t bytes, Pacer& pacer) override {
        copyBytes(host, to, bytes, pacer);
    }

    void download(const void* from, void* host, std::size_t bytes, Pacer& pacer) override {
        copyBytes(from, host, bytes, pacer);
    }

    void split(const KdTree& tree, const PointsView& points, Pacer& pacer) override { splitRows(tree, points, pacer); }

    void run(const TreeStep& step, std::size_t begin, std::size_t end, int reads, Pacer& pacer) override {
        runStep(step, begin, end, reads, pacer);
    }

    void run(const ForestStep& step, std::size_t begin, std::size_t end, int reads, Pacer& pacer) override {
        runStep(step, begin, end, reads, pacer);
    }

    void search(const CoreJob& job, Pacer& pacer) override { searchInPackets(job, pacer); }
    void search(const NearestJob& job, Pacer& pacer) override { searchInPackets(job, pacer); }

    void sort(TreeEdge* edges, std::size_t count, std::size_t rows, Pacer& pacer) override {
        Buffer<TreeEdge> spare(count);
        TreeEdge *from = edges, *to = spare.data();
        for (int field = 0; field < 3; ++field) {
            const int bits = field < 2 ? static_cast<int>(std::bit_width(rows)) : 31;
            for (int shift = 0; shift < bits; shift += digitBits) {
                sortByDigit(from, to, count, field, shift, pacer);
                std::swap(from, to);
            }
        }
        if (from != edges) copyBytes(from, edges, count * sizeof(TreeEdge), pacer);
    }
};

} // namespace

std::unique_ptr<SearchPasses> makeSearchPasses() {
    return std::make_unique<CpuSearchPasses>();
}

} // namespace lloyd::cpu
