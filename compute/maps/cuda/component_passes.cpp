#include "compute/maps/cuda/component_passes.h"

#include "compute/maps/cuda/component_kernels.h"

namespace lloyd::cuda {
namespace {

using namespace components;

class CudaComponentPasses : public ComponentPasses {
public:
    CudaComponentPasses(const PointStore& points, Pacer& pacer)
        : m_points(points), m_context(*points.context), m_pacer(pacer) {}

    std::vector<double> columnSums() override {
        const auto sums = m_context.allocate<double>(divideUp(rowCount(), sumStretchRows) * m_points.info.columns);
        m_points.forChunks(m_points.doubleCost(4), m_pacer, [&](const RowChunk& chunk) {
            sumStretches(chunk.queue, chunk.points, chunk.rows, sums.data());
        });
        return m_context.toHost(sums);
    }

    Product covariance(std::span<const double> mean, std::span<const std::size_t> rows) override {
        m_values = m_context.allocate<float>(rows.size() * mean.size());
        m_scores = m_context.allocate<double>(rows.size());
        CenteredSample sample{m_values.data(), rows.size(), mean.size(), m_scores.data(), nullptr};
        m_parts = m_context.allocate<double>(sample.partCount() * mean.size());
        sample.parts = m_parts.data();
        const auto meanOnDevice = m_context.toDevice(mean);
        const auto rowsOnDevice = m_context.toDevice(rows);
        gatherCentered(m_context.queue(), m_points.view(), meanOnDevice.data(), rowsOnDevice.data(), sample);
        return [this, sample](const std::vector<double>& vector) {
            m_pacer.poll();
            const auto onDevice = m_context.toDevice(vector);
            multiplyByCovariance(m_context.queue(), sample, onDevice.data());
            return m_context.toHost(onDevice);
        };
    }

    std::vector<Spread> spreads(std::span<const Axes> columns) override {
        const auto axes = m_context.toDevice(columns);
        const auto parts = m_context.allocate<Spread>(divideUp(rowCount(), spreadStretchRows) * mostComponents);
        m_points.forChunks(m_points.doubleCost(2 + 2 * mostComponents), m_pacer, [&](const RowChunk& chunk) {
            spreadStretches(chunk.queue, chunk.points, chunk.rows, axes.data(), parts.data());
        });
        return m_context.toHost(parts);
    }

private:
    std::size_t rowCount() const { return m_points.info.rows; }

    const PointStore& m_points;
    Context& m_context;
    Pacer& m_pacer;
    DeviceBuffer<float> m_values;
    DeviceBuffer<double> m_scores, m_parts;
};

} // namespace

std::size_t componentBytes(const PointsInfo& info, std::size_t sampledRows) {
    const std::size_t vectors = divideUp(info.rows, sumStretchRows) + divideUp(sampledRows, rowsPerPart(info.columns));
    return sampledRows * (info.columns * sizeof(float) + 2 * sizeof(double)) + vectors * info.columns * sizeof(double) +
           divideUp(info.rows, spreadStretchRows) * mostComponents * sizeof(Spread);
}

std::unique_ptr<ComponentPasses> makeComponentPasses(const PointStore& points, Pacer& pacer) {
    return std::make_unique<CudaComponentPasses>(points, pacer);
}

} // namespace lloyd::cuda
