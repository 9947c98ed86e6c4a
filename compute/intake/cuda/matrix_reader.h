#pragma once

#include "compute/cuda/context.h"
#include "compute/data/intake.h"
#include "compute/intake/cuda/intake_kernels.h"

namespace lloyd::cuda {

/// Reads another library's matrix where it lies. Nothing reads the matrix any more once the reader is destroyed.
class MatrixReader {
public:
    /// Waits until the matrix is written. Throws an `Error` if it lies on another card than the context's.
    MatrixReader(Context& context, const DeviceMatrix& matrix);
    ~MatrixReader();
    MatrixReader(const MatrixReader&) = delete;
    MatrixReader& operator=(const MatrixReader&) = delete;

    /// From now on it gives the rows of `unitRows(withoutRows(rows, zeros))`. Returns the zeros, as `zeroRowsOf` does.
    std::vector<std::size_t> useUnitRows(Pacer& pacer);

    /// Downloads the rows at `indices`, row-major, or all rows if there are no indices. `T` is float or double.
    template <typename T>
    void read(std::span<const std::size_t> indices, T* out, Pacer& pacer);

    /// As `IntakePasses::narrow`, into columns on the device, whose padding it leaves alone.
    RowBounds narrow(const Units& units, float* values, Pacer& pacer);

private:
    MatrixRows rows() const { return {m_matrix, m_kept.data(), m_lengths.data()}; }

    /// Calls `launch` for ranges of the rows, at this many operations in double for each cell.
    void forRanges(int operations, Pacer& pacer, const std::function<void(RowRange)>& launch) const;

    Context& m_context;
    DeviceMatrix m_matrix;
    std::size_t m_rows; ///< Those that are not left out.
    DeviceBuffer<std::uint32_t> m_kept;
    DeviceBuffer<RowLength> m_lengths;
};

/// The first rows, at most `most`, whose bits are set in a mask.
std::vector<std::size_t> markedRows(std::span<const std::uint32_t> mask, std::size_t most = SIZE_MAX);

} // namespace lloyd::cuda
