#pragma once

#include "compute/backend/backend.h"
#include "compute/methods/gmm/rules/densities.h"

namespace lloyd {

namespace cuda {
class MixturePasses;
} // namespace cuda

namespace gmm {

/// Makes passes of mixtures over some points, on whichever backend holds them. The passes decide nothing.
class Passes {
public:
    /// `points` must outlive this object.
    explicit Passes(const Points& points);

    const Points& points() const { return *m_points; }

    /// Returns the totals that `PassShape` describes. `labels`, if not null, takes the place of the labels of
    /// `outputs`. The other outputs are in host memory.
    std::vector<double> run(const Densities& densities, Pacer& pacer, BackendLabels* labels = nullptr,
                            RowOutputs outputs = {});

    /// Whether a pass was too large for the GPU, and so ran on the CPU.
    bool leftDevice() const { return m_leftDevice; }

private:
    const Points* m_points;
    std::shared_ptr<cuda::MixturePasses> m_device;
    bool m_leftDevice = false;
};

} // namespace gmm
} // namespace lloyd
