#pragma once

#include "compute/cuda/point_store.h"
#include "compute/methods/gmm/rules/densities.h"

namespace lloyd::cuda {

/// Makes passes of mixtures over points on a GPU, and keeps their scratch memory from one to the next.
class MixturePasses {
public:
    /// `points` must outlive this object.
    explicit MixturePasses(PointStore& points) : m_points(points), m_context(*points.context) {}
    ~MixturePasses();
    MixturePasses(const MixturePasses&) = delete;
    MixturePasses& operator=(const MixturePasses&) = delete;

    /// Returns the totals that `PassShape` describes, or nothing if even one tile is too much for the device's memory
    /// or for one launch. The labels of `outputs` are in device memory, and its probabilities in host memory.
    std::optional<std::vector<double>> pass(const gmm::Densities& densities, gmm::RowOutputs outputs, Pacer& pacer);

private:
    /// Makes room for a pass, and returns how many tiles of `tileBytes` it may take at once.
    std::size_t reserve(std::size_t fixedBytes, std::size_t tileBytes, std::size_t mostTiles);

    PointStore& m_points;
    Context& m_context;
    DeviceBuffer<std::byte> m_scratch;
};

} // namespace lloyd::cuda
