#include "tests/gui/fake_gpu.h"

#include "compute/neighbors/pairs.h"
#include "compute/open_backend.h"

#include <thread>

namespace lloyd::test {
namespace {

using State = std::shared_ptr<FakeGpu::State>;
using Floats = std::span<const float>;

void countCall(const State& state) {
    if (--state->callsLeft < 0) throw DeviceError(FakeGpu::failure);
}

/// One of the CPU backend's objects, each use of which counts as a call.
template <typename T>
class Held {
public:
    Held(State gpu, std::unique_ptr<T> object) : state(std::move(gpu)), real(std::move(object)) { ++state->objects; }
    ~Held() { --state->objects; }
    Q_DISABLE_COPY_MOVE(Held)

    T* operator->() const {
        countCall(state);
        return real.get();
    }

    State state;
    std::unique_ptr<T> real;
};

/// Every pass of a method asks for the `view` of its labels, and so counts as a call.
struct FakeLabels : BackendLabels {
    FakeLabels(State state, std::unique_ptr<BackendLabels> real)
        : BackendLabels(real->count()), held(std::move(state), std::move(real)) {}

    LabelsView view() const override { return held->view(); }
    void setLabels(const Labels& labels, Pacer& pacer) override { held->setLabels(labels, pacer); }
    Labels rowLabels(Pacer& pacer) const override { return held->rowLabels(pacer); }
    Labels pixelLabels(Pacer& pacer) const override { return held->pixelLabels(pacer); }

    Held<BackendLabels> held;
};

struct FakePoints : Points {
    FakePoints(State state, std::unique_ptr<Points> real) : held(std::move(state), std::move(real)) {}

    const PointsInfo& info() const override { return held.real->info(); }
    Timings loadTimings() const override { return held.real->loadTimings(); }
    bool streamed() const override { return false; }
    std::vector<float> rows(std::span<const std::size_t> indices) const override { return held->rows(indices); }
    std::uint64_t weightAt(Floats point, Pacer& pacer) const override { return held->weightAt(point, pacer); }
    Buffer<std::uint32_t> weights(Pacer& pacer) const override { return held->weights(pacer); }
    std::unique_ptr<BackendLabels> makeLabels(int count) const override {
        return std::make_unique<FakeLabels>(held.state, held->makeLabels(count));
    }
    const PointsView* onHost() const override { return held->onHost(); }
    Buffer<std::uint32_t> draw(const PictureRequest& request, Pacer& pacer) const override {
        return held->draw(request, pacer);
    }

    Held<Points> held;
};

class FakeBackend : public Backend {
public:
    explicit FakeBackend(State state) : m_cpu(std::move(state), openBackend(BackendChoice::Cpu).backend) {}

    std::string name() const override { return "cuda"; }
    std::string deviceName() const override { return "Fake GPU"; }
    std::string details() const override { return {}; }

    std::unique_ptr<Points> load(std::shared_ptr<const Dataset> dataset, Pacer& pacer) override {
        for (; m_cpu.state->stalling; std::this_thread::sleep_for(std::chrono::milliseconds(1))) pacer.poll();
        requireRoom(dataset->info().rows);
        return std::make_unique<FakePoints>(m_cpu.state, m_cpu->load(dataset, pacer));
    }
    std::unique_ptr<Points> loadImage(Pixels pixels, Pacer& pacer, ColorSpace space) override {
        requireRoom(pixels.size());
        return std::make_unique<FakePoints>(m_cpu.state, m_cpu->loadImage(pixels, pacer, space));
    }
    std::unique_ptr<Pairs> loadPairs(const PairTables& tables, Pacer& pacer) override {
        return m_cpu->loadPairs(tables, pacer);
    }

private:
    void requireRoom(std::size_t rows) const {
        if (rows > m_cpu.state->mostRows) throw DeviceError("The GPU is full.");
    }

    Held<Backend> m_cpu;
};

} // namespace

BackendOpener FakeGpu::opener() const {
    return [state = m_state](BackendChoice choice) {
        return choice == BackendChoice::Cpu ? openBackend(choice)
                                            : OpenedBackend{std::make_unique<FakeBackend>(state), {}};
    };
}

} // namespace lloyd::test
