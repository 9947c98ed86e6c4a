#include "compute/cuda/cuda_backend.h"

#include "compute/core/text.h"
#include "compute/cuda/assignment.h"
#include "compute/cuda/chunked_job.h"
#include "compute/cuda/image_upload.h"
#include "compute/cuda/kernels/row_queries.h"
#include "compute/cuda/kernels/scatter.h"
#include "compute/cuda/pairs.h"
#include "compute/cuda/seed_distances.h"

namespace lloyd::cuda {
namespace {

LabelsView labelsOf(const Assignment* assignment) {
    return assignment ? static_cast<const CudaAssignment*>(assignment)->labels() : LabelsView{};
}

class CudaPoints : public Points {
public:
    explicit CudaPoints(PointStore points) : m_context(*points.context), m_points(std::move(points)) {}

    ~CudaPoints() override {
        m_points = {};
        m_context.trimMemory();
    }

    const PointsInfo& info() const override { return m_points.info; }
    Timings loadTimings() const override { return m_points.timings; }
    bool streamed() const override { return m_points.streamed(); }

    std::vector<float> rows(std::span<const std::size_t> indices) const override {
        if (m_points.host.owner) return rowsAt(m_points.host.view, indices);
        const auto list = m_context.toDevice(indices);
        const auto gathered = m_context.allocate<float>(indices.size() * info().columns);
        gatherRows(m_context.queue(), m_points.view(), list.data(), indices.size(), gathered.data());
        return m_context.toHost(gathered);
    }

    std::uint64_t weightAt(std::span<const float> point, Pacer& pacer) const override {
        const auto onDevice = m_context.toDevice(point);
        const auto weight = m_context.zeros<std::uint64_t>(1);
        m_points.forChunks(m_points.readingCost(), pacer, [&](const RowChunk& chunk) {
            sumWeightAt(chunk.queue, chunk.points, chunk.rows, onDevice.data(), weight.data());
        });
        return m_context.toHost(weight).front();
    }

    std::unique_ptr<Assignment> makeAssignment(int k) const override {
        return std::make_unique<CudaAssignment>(m_context, m_points, k);
    }

    std::unique_ptr<SeedDistances> makeSeedDistances() const override {
        return cuda::makeSeedDistances(m_context, m_points);
    }

    Buffer<std::uint32_t> draw(const PictureRequest& request, Pacer& pacer) const override {
        constexpr double binningCost = 1000;
        const auto profiled = m_context.profile("draw");
        Buffer<std::uint32_t> picture(static_cast<std::size_t>(request.width) * request.height);
        if (picture.size() == 0) return picture;
        const Projection projection = projectionOf(request, info());
        const auto terms = m_context.toDevice(projection.terms);
        const auto palette = m_context.toDevice(request.palette);
        const auto rampCentroids = m_context.toDevice(request.rampCentroids);
        const PictureArrays arrays{terms.data(), labelsOf(request.labels), labelsOf(request.before), palette.data(),
                                   rampCentroids.data()};

        const auto bins = m_context.zeros<PixelBin>(picture.size());
        const auto fullest = m_context.zeros<std::uint32_t>(1);
        m_points.forChunks(binningCost / static_cast<double>(request.step), pacer, [&](const RowChunk& chunk) {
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
    Context& m_context;
    PointStore m_points;
};

class CudaBackend : public Backend {
public:
    explicit CudaBackend(const Chunking& chunking) : m_context(chunking) {}

    std::string name() const override { return "cuda"; }
    std::string deviceName() const override { return m_context.device().name; }

    std::string details() const override {
        const DeviceInfo& device = m_context.device();
        return byteSize(static_cast<double>(device.memory)) + ", compute capability " + std::to_string(device.major) +
               "." + std::to_string(device.minor);
    }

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

    std::unique_ptr<ChunkedJob> makeChunkedJob(const Workload& workload, int chunks, bool pinned) override {
        return cuda::makeChunkedJob(m_context, workload, chunks, pinned);
    }

    std::size_t takePeakMemory() override { return m_context.takePeakMemory(); }

private:
    Context m_context;
};

} // namespace

std::unique_ptr<Backend> makeBackend(const Chunking& chunking) {
    return std::make_unique<CudaBackend>(chunking);
}

} // namespace lloyd::cuda
