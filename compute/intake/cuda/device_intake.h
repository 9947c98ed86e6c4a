#pragma once

#include "compute/intake/cuda/matrix_reader.h"

// These make points on the GPU without a copy on the host. They give the bits, notes and errors of a `Dataset`, or
// nothing if the GPU has no room for the points and a run on them.

namespace lloyd::cuda {

struct TakenIn {
    std::unique_ptr<Points> points;
    std::vector<std::string> notes;
};

/// The host's threads narrow the rows into the pipeline's buffers, and the GPU makes the other passes.
std::optional<TakenIn> takeInSource(Context& context, const RowSource& source, Pacer& pacer);

/// The GPU makes all passes. `shape` describes the rows that `reader` gives, and its `read` is not called.
std::optional<TakenIn> takeInMatrix(Context& context, const RowSource& shape, MatrixReader& reader, Pacer& pacer);

} // namespace lloyd::cuda
