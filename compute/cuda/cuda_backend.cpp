#include "compute/cuda/cuda_backend.h"

#include "compute/cuda/image_upload.h"
#include "compute/cuda/kernels/row_lookup.h"
#include "compute/cuda/kernels/scatter.h"
#include "compute/cuda/labels.h"
#include "compute/cuda/pairs.h"

namespace lloyd::cuda {
namespace {

/// The most points that one launch bins. Atomic additions to a pixel are serialized and all points may fall on one
/// pixel, so this limit does not grow with the card.
constexpr std::size_t mostBinnedAtOnce = 16 << 20;

class CudaPoints final : public Points, private Evictable {
public:
    explicit CudaPoints(PointStore points) : m_context(*points.context), m_points(std::move(points)) {
        m_context.memory().addEvictable(*this);
    }

    ~CudaPoints() override {
        m_context.memory().removeEvictable(*this);
        m_points = {};
        m_context.memory().trim();
    }

    const PointsInfo& info() const override { return m_points.info; }
    Timings loadTimings() const override { return m_points.timings; }
    bool streamed() const override { return m_points.streamed(); }

    std::vector<float> rows(std::span<const std::size_t> indices) const override {
        std::vector<float> found;
        if (!m_points.host.owner && m_points.tryOnDevice([&] { found = m_points.gather(indices); })) return found;
        return rowsAt(m_points.host.view, indices);
    }

    std::uint64_t weightAt(std::span<const float> point, Pacer& pacer) const override {
        const auto onDevice = m_context.toDevice(point);
        const auto weight = m_context.zeros<std::uint64_t>(1);
        m_points.forChunks(m_points.readingCost(), pacer, [&](const RowChunk& chunk) {
            sumWeightAt(chunk.queue, chunk.points, chunk.rows, onDevice.data(), weight.data());
        });
        return m_context.toHost(weight).front();
    }

    Buffer<std::uint32_t> weights(Pacer& pacer) const override {
        Buffer<std::uint32_t> host(info().rows);
        const auto download = [&] {
            m_context.download(m_points.weights.data(), host.data(), host.size() * sizeof(std::uint32_t), pacer);
        };
        if (m_points.host.owner || !m_points.tryOnDevice(download))
            std::copy_n(m_points.host.view.weights, host.size(), host.data());
        return host;
    }

    std::unique_ptr<BackendLabels> makeLabels(int count) const override {
        return std::make_unique<CudaLabels>(m_points, count);
    }

    PointStore* onDevice() const override { return &m_points; }

    Buffer<std::uint32_t> draw(const PictureRequest& request, Pacer& pacer) const override {
        const auto profiled = m_context.profile("draw");
        Buffer<std::uint32_t> picture(static_cast<std::size_t>(request.width) * request.height);
        if (picture.size() == 0) return picture;
        const PictureProjection projection = projectionOf(request, info());
        const auto terms = m_context.toDevice(projection.terms);
        const auto palette = m_context.toDevice(request.palette);
        const auto rampCenters = m_context.toDevice(request.rampCenters);
        const PictureArrays arrays{terms.data(), viewOf(request.labels), viewOf(request.before), palette.data(),
                                   rampCenters.data()};

        const auto bins = m_context.zeros<PixelBin>(picture.size());
        const auto fullest = m_context.zeros<std::uint32_t>(1);
        const std::size_t valuesRead = projection.terms.size() + (request.rampCenters.empty() ? 0 : info().columns);
        const double rowCost = (1000 + 50 * static_cast<double>(valuesRead)) / static_cast<double>(request.step);
        const ChunkLimits limits{std::min(m_points.chunkRows(rowCost), mostBinnedAtOnce * request.step),
                                 m_points.chunkSlots()};
        m_points.forChunks(limits, pacer, [&](const RowChunk& chunk) {
            const RowRange drawn{divideUp(chunk.rows.begin, request.step), divideUp(chunk.rows.end, request.step)};
            if (drawn.size() > 0)
                binPoints(chunk.queue, {request, projection, chunk.points, arrays}, request.step, drawn, bins.data(),
                          fullest.data());
        });
        const auto shaded = m_context.allocate<std::uint32_t>(picture.size());
        shadeBins(m_context.queue(), bins.data(), picture.size(), fullest.data(), shaded.data());
        m_context.download(shaded.data(), picture.data(), picture.size() * sizeof(std::uint32_t), pacer);
        return picture;
    }

private:
    std::size_t evictableBytes() const override { return m_points.evictableBytes(); }
    void evict() override { m_points.evict(); }

    Context& m_context;
    mutable PointStore m_points; ///< Any call may move the points to the host, which changes no result.
};

class CudaBackend : public Backend {
public:
    explicit CudaBackend(const Chunking& chunking) : m_context(chunking) {}

    std::string name() const override { return "cuda"; }
    std::string deviceName() const override { return m_context.device().name; }
    std::string details() const override { return m_context.device().details(); }

    std::unique_ptr<Points> load(std::shared_ptr<const Dataset> dataset, Pacer& pacer) override {
        PointStore points = storePoints(m_context, dataset->info(), {dataset, dataset->view()}, pacer);
        points.timings.preparation = dataset->preparationMilliseconds();
        return std::make_unique<CudaPoints>(std::move(points));
    }

    std::unique_ptr<Points> loadImage(Pixels pixels, Pacer& pacer, ColorSpace space) override {
        return std::make_unique<CudaPoints>(storeImage(m_context, pixels, space, pacer));
    }

    std::unique_ptr<Pairs> loadPairs(const PairTables& tables, Pacer& pacer) override {
        return makePairs(m_context, tables, pacer);
    }

    Context* context() override { return &m_context; }

    std::size_t takePeakMemory() override { return m_context.memory().takePeak(); }

private:
    Context m_context;
};

} // namespace

std::unique_ptr<Points> makePoints(PointStore&& store) {
    return std::make_unique<CudaPoints>(std::move(store));
}

std::unique_ptr<Backend> makeBackend(const Chunking& chunking) {
    return std::make_unique<CudaBackend>(chunking);
}

} // namespace lloyd::cuda
