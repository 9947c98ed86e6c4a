#include "compute/neighbors/search/cuda/search_passes.h"

#include "compute/neighbors/search/cuda/search_kernels.h"

namespace lloyd::cuda {
namespace {

class CudaSearchPasses final : public SearchPasses {
public:
    explicit CudaSearchPasses(Context& context) : m_context(context) {}

    std::shared_ptr<void> allocate(std::size_t bytes) override {
        const auto buffer = std::make_shared<DeviceBuffer<std::byte>>(m_context.allocate<std::byte>(bytes));
        return {buffer, buffer->data()};
    }

    void upload(const void* host, void* to, std::size_t bytes, Pacer& pacer) override {
        m_context.upload(host, to, bytes, pacer);
    }

    void download(const void* from, void* host, std::size_t bytes, Pacer& pacer) override {
        m_context.download(from, host, bytes, pacer);
    }

    void split(const KdTree& tree, const PointsView& points, Pacer& pacer) override {
        splitRows(m_context, tree, points, pacer);
    }

    void run(const TreeStep& step, std::size_t begin, std::size_t end, int reads, Pacer& pacer) override {
        runInRanges(step, begin, end, reads, pacer);
    }

    void run(const ForestStep& step, std::size_t begin, std::size_t end, int reads, Pacer& pacer) override {
        runInRanges(step, begin, end, reads, pacer);
    }

    void search(const CoreJob& job, Pacer& pacer) override { searchInWarps(m_context, job, pacer); }
    void search(const NearestJob& job, Pacer& pacer) override { searchInWarps(m_context, job, pacer); }

    void sort(TreeEdge* edges, std::size_t count, std::size_t rows, Pacer& pacer) override {
        sortEdges(m_context, edges, count, rows, pacer);
    }

private:
    template <typename Step>
    void runInRanges(const Step& step, std::size_t begin, std::size_t end, int reads, Pacer& pacer) {
        constexpr double operationsPerRead = 200; // Many of the reads are scattered.
        const std::size_t most = roundUp(m_context.itemsPerLaunch(operationsPerRead * reads), RowRange::alignment);
        m_context.forRanges(end - begin, most, pacer, [&](RowRange range) {
            runStep(m_context.queue(), step, begin + range.begin, begin + range.end);
        });
    }

    Context& m_context;
};

} // namespace

std::unique_ptr<SearchPasses> makeSearchPasses(Context& context) {
    return std::make_unique<CudaSearchPasses>(context);
}

} // namespace lloyd::cuda
