#include "compute/cuda/cuda_backend.h"

#include "compute/core/text.h"
#include "compute/cuda/assignment.h"
#include "compute/cuda/kernels/row_queries.h"
#include "compute/cuda/kernels/scatter.h"
#include "compute/cuda/seed_distances.h"

namespace lloyd::cuda {
namespace {

LabelsView labelsOf(const Assignment* assignment) {
    return assignment ? static_cast<const CudaAssignment*>(assignment)->labels() : LabelsView{};
}

class CudaPoints : public Points {
public:
    CudaPoints(Context& context, ResidentPoints points, std::shared_ptr<const Dataset> dataset)
        : m_context(context), m_points(std::move(points)), m_dataset(std::move(dataset)) {}

    ~CudaPoints() override {
        m_points = {};
        m_context.trimMemory();
    }

    const PointsInfo& info() const override { return m_points.info; }
    Timings loadTimings() const override { return m_points.timings; }

    std::vector<float> rows(std::span<const std::size_t> indices) const override {
        if (m_dataset) return rowsAt(m_dataset->view(), indices);
        const auto list = m_context.toDevice(indices);
        const auto gathered = m_context.allocate<float>(indices.size() * info().columns);
        gatherRows(m_context.queue(), m_points.view(), list.data(), indices.size(), gathered.data());
        return m_context.toHost(gathered);
    }

    std::uint64_t weightAt(std::span<const float> point, Pacer& pacer) const override {
        const auto onDevice = m_context.toDevice(point);
        const auto weight = m_context.zeros<std::uint64_t>(1);
        m_context.forRanges(info().rows, m_points.readingCost(), pacer, [&](RowRange range) {
            sumWeightAt(m_context.queue(), m_points.view(), range, onDevice.data(), weight.data());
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
        const ProfilerRange profiled("draw");
        Buffer<std::uint32_t> picture(static_cast<std::size_t>(request.width) * request.height);
        if (picture.size() == 0) return picture;
        const Projection projection = projectionOf(request, info());
        const auto terms = m_context.toDevice(projection.terms);
        const auto palette = m_context.toDevice(request.palette);
        const auto rampCentroids = m_context.toDevice(request.rampCentroids);
        const Painter painter(
            request, projection, m_points.view(),
            {terms.data(), labelsOf(request.labels), labelsOf(request.before), palette.data(), rampCentroids.data()});

        const auto bins = m_context.zeros<PixelBin>(picture.size());
        const auto fullest = m_context.zeros<std::uint32_t>(1);
        m_context.forRanges(divideUp(info().rows, request.step), binningCost, pacer, [&](RowRange range) {
            binPoints(m_context.queue(), painter, request.step, range, bins.data(), fullest.data());
        });
        const auto shaded = m_context.allocate<std::uint32_t>(picture.size());
        shadeBins(m_context.queue(), bins.data(), picture.size(), fullest.data(), shaded.data());
        m_context.download(shaded.data(), picture.data(), picture.size() * sizeof(std::uint32_t), pacer);
        return picture;
    }

private:
    Context& m_context;
    ResidentPoints m_points;
    std::shared_ptr<const Dataset> m_dataset; ///< Null for an image.
};

class CudaBackend : public Backend {
public:
    std::string name() const override { return "cuda"; }
    std::string deviceName() const override { return m_context.device().name; }

    std::string details() const override {
        const DeviceInfo& device = m_context.device();
        return byteSize(static_cast<double>(device.memory)) + ", compute capability " + std::to_string(device.major) +
               "." + std::to_string(device.minor);
    }

    std::unique_ptr<Points> load(std::shared_ptr<const Dataset> dataset, Pacer& pacer) override {
        ResidentPoints points = uploadDataset(m_context, *dataset, pacer);
        return std::make_unique<CudaPoints>(m_context, std::move(points), std::move(dataset));
    }

    std::unique_ptr<Points> loadImage(Pixels pixels, Pacer& pacer, ColorSpace space) override {
        return std::make_unique<CudaPoints>(m_context, uploadImage(m_context, pixels, space, pacer), nullptr);
    }

private:
    Context m_context;
};

} // namespace

std::unique_ptr<Backend> makeBackend() {
    return std::make_unique<CudaBackend>();
}

} // namespace lloyd::cuda
