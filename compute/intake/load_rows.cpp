#include "compute/intake/load_rows.h"

#ifdef LLOYD_WITH_CUDA
#include "compute/intake/cuda/device_intake.h"
#endif

namespace lloyd {

LoadedRows loadRows(Backend& backend, const RowSource& source, Pacer& pacer) {
#ifdef LLOYD_WITH_CUDA
    // A small table's copy costs little, and spares a run the wait for the GPU whenever it needs a row, as seeding
    // does.
    constexpr std::size_t manyCells = 4 << 20;
    if (cuda::Context* context = backend.context(); context && source.rows * source.columns >= manyCells)
        if (auto taken = cuda::takeInSource(*context, source, pacer))
            return {std::move(taken->points), std::move(taken->notes)};
#endif
    const auto dataset = std::make_shared<const Dataset>(source, pacer);
    return {backend.load(dataset, pacer), dataset->notes()};
}

} // namespace lloyd
