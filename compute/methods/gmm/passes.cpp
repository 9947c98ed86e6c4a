#include "compute/methods/gmm/passes.h"

#include "compute/methods/gmm/cpu/host_pass.h"
#ifdef LLOYD_WITH_CUDA
#include "compute/methods/gmm/cuda/device_pass.h"
#endif

namespace lloyd::gmm {

Passes::Passes(const Points& points) : m_points(&points) {
#ifdef LLOYD_WITH_CUDA
    if (cuda::PointStore* store = points.onDevice()) m_device = std::make_shared<cuda::MixturePasses>(*store);
#endif
}

std::vector<double> Passes::run(const Densities& densities, Pacer& pacer, BackendLabels* labels, RowOutputs outputs) {
    outputs.labels = viewOf(labels);
#ifdef LLOYD_WITH_CUDA
    if (m_device) {
        if (auto totals = m_device->pass(densities, outputs, pacer)) return std::move(*totals);
        m_leftDevice = true;
        const Labels onHost = labels ? labels->rowLabels(pacer) : Labels();
        if (labels) outputs.labels = onHost.view();
        std::vector<double> totals = cpu::mixturePass(m_points->onDevice()->onHost(), densities, outputs, pacer);
        if (labels) labels->setLabels(onHost, pacer);
        return totals;
    }
#endif
    return cpu::mixturePass(*m_points->onHost(), densities, outputs, pacer);
}

} // namespace lloyd::gmm
