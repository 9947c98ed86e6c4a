#pragma once

#include <cstddef>

namespace lloyd {

enum class CellType { Float16, BFloat16, Float32, Float64, Int8, Int16, Int32, Int64, UInt8, UInt16, UInt32, UInt64 };

/// A matrix that another library keeps in a GPU's memory, alive and unchanged during a call. Whatever still writes it
/// must be queued on CUDA's legacy default stream, or be waited for by that stream.
struct DeviceMatrix {
    const void* cells = nullptr; ///< The first row's first cell, aligned to its size.
    CellType type = CellType::Float32;
    std::size_t rows = 0, columns = 0;
    std::ptrdiff_t rowStep = 0, columnStep = 0; ///< In cells. Either may be 0 or negative.
    int gpu = 0;                                ///< CUDA's number for the card.
};

} // namespace lloyd
