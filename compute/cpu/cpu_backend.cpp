#include "compute/cpu/cpu_backend.h"

#include "compute/core/parallel.h"
#include "compute/core/text.h"
#include "compute/cpu/image_colors.h"
#include "compute/cpu/scatter.h"
#include "compute/neighbors/cpu_pairs.h"
#include "compute/neighbors/pair_loops.h"

#include <atomic>
#include <cstring>
#include <fstream>

namespace lloyd::cpu {
namespace {

void copyBytes(const std::uint8_t* source, std::uint8_t* target, std::size_t bytes, Pacer& pacer) {
    parallelFor(bytes, 1 << 18, pacer,
                [&](std::size_t begin, std::size_t end) { std::memcpy(target + begin, source + begin, end - begin); });
}

class CpuLabels : public BackendLabels {
public:
    /// `colorOfPixel` is empty unless the points are an image's colours, and must outlive the labels.
    CpuLabels(const PointsView& points, std::span<const std::uint32_t> colorOfPixel, int count)
        : BackendLabels(count), m_rows(points.rows), m_colorOfPixel(colorOfPixel), m_labels(points.stride, count) {
        for (std::size_t row = points.rows; row < points.stride; ++row) m_labels.view().set(row, 0);
    }

    LabelsView view() const override { return m_labels.view(); }

    void setLabels(const Labels& labels, Pacer& pacer) override {
        copyBytes(labels.view().bytes, view().bytes, m_rows * bytesPerLabel(count()), pacer);
    }

    Labels rowLabels(Pacer& pacer) const override {
        Labels copy(m_rows, count());
        copyBytes(view().bytes, copy.view().bytes, copy.byteCount(), pacer);
        return copy;
    }

    Labels pixelLabels(Pacer& pacer) const override { return labelPixels(m_colorOfPixel, view(), count(), pacer); }

private:
    std::size_t m_rows;
    std::span<const std::uint32_t> m_colorOfPixel;
    Labels m_labels;
};

class CpuPoints : public Points {
public:
    explicit CpuPoints(std::shared_ptr<const Dataset> dataset)
        : m_dataset(std::move(dataset)),
          m_view(m_dataset->view()),
          m_preparation(m_dataset->preparationMilliseconds()) {}

    CpuPoints(ImageColors image, double preparation)
        : m_image(std::move(image)), m_view(m_image.view()), m_preparation(preparation) {}

    const PointsInfo& info() const override { return m_dataset ? m_dataset->info() : m_image.info; }
    Timings loadTimings() const override { return {.preparation = m_preparation}; }
    bool streamed() const override { return false; }

    std::vector<float> rows(std::span<const std::size_t> indices) const override { return rowsAt(m_view, indices); }

    std::uint64_t weightAt(std::span<const float> point, Pacer& pacer) const override {
        std::atomic<std::uint64_t> total = 0;
        parallelFor(m_view.rows, 1 << 15, pacer, [&](std::size_t begin, std::size_t end) {
            std::uint64_t weight = 0;
            for (std::size_t row = begin; row < end; ++row)
                if (m_view.isAt(row, point.data())) weight += m_view.weight(row);
            total += weight;
        });
        return total;
    }

    Buffer<std::uint32_t> weights(Pacer&) const override {
        Buffer<std::uint32_t> copy(m_view.rows);
        std::copy_n(m_view.weights, m_view.rows, copy.data());
        return copy;
    }

    std::unique_ptr<BackendLabels> makeLabels(int count) const override {
        return std::make_unique<CpuLabels>(m_view, m_image.colorOfPixel, count);
    }

    const PointsView* onHost() const override { return &m_view; }

    Buffer<std::uint32_t> draw(const PictureRequest& request, Pacer& pacer) const override {
        return scatter(info(), m_view, viewOf(request.labels), viewOf(request.before), request, m_spareBins, pacer);
    }

private:
    std::shared_ptr<const Dataset> m_dataset; ///< Null for an image.
    ImageColors m_image;
    PointsView m_view;
    double m_preparation;
    mutable Bins m_spareBins;
};

class CpuBackend : public Backend {
public:
    std::string name() const override { return "cpu"; }

    std::string deviceName() const override {
        std::ifstream cpuinfo("/proc/cpuinfo");
        for (std::string line; std::getline(cpuinfo, line);)
            if (const auto colon = line.find(": "); line.starts_with("model name") && colon != std::string::npos)
                return line.substr(colon + 2);
        return "Processor";
    }

    std::string details() const override { return counted(threadCount(), "thread") + ", " + instructionSet(); }

    std::unique_ptr<Points> load(std::shared_ptr<const Dataset> dataset, Pacer&) override {
        return std::make_unique<CpuPoints>(std::move(dataset));
    }

    std::unique_ptr<Points> loadImage(Pixels pixels, Pacer& pacer, ColorSpace space) override {
        Stopwatch watch(pacer);
        ImageColors image = findColors(pixels, space, pacer);
        return std::make_unique<CpuPoints>(std::move(image), watch.lap());
    }

    std::unique_ptr<Pairs> loadPairs(const PairTables& tables, Pacer&) override { return makePairs(tables); }
};

} // namespace

std::unique_ptr<Backend> makeBackend() {
    return std::make_unique<CpuBackend>();
}

} // namespace lloyd::cpu
