#pragma once

#include "compute/data/dataset.h"
#include "compute/data/moments.h"

// The intake brings rows from the user's units into the engine's form. Its decisions, messages and notes are written
// once, in `takeIn`. Its passes over the rows are written for the host (`Dataset`) and for the GPU (compute/intake/).

namespace lloyd {

/// What narrowing saw of the rows, in the user's units.
struct RowBounds {
    std::vector<double> low, high;       ///< Each column's range. They mean nothing if there is a bad cell.
    std::size_t firstBadCell = SIZE_MAX; ///< The row-major index of the first value that is not finite.
};

/// All but the first two functions read what `narrow` wrote. Rows are returned row-major.
class IntakePasses {
public:
    virtual ~IntakePasses() = default;

    /// Some rows in the user's units.
    virtual Buffer<double> givenRows(std::span<const std::size_t> indices, Pacer& pacer) = 0;

    /// Converts all rows to float32 columns in `units`, padded with zeros. A result beyond ±2^99 is clamped.
    virtual RowBounds narrow(const Units& units, Pacer& pacer) = 0;

    virtual std::vector<float> narrowedRows(std::span<const std::size_t> indices) = 0;

    /// The least magnitude above 0 in each of `columns`, or infinity.
    virtual std::vector<float> leastMagnitudes(std::span<const std::size_t> columns, Pacer& pacer) = 0;

    /// The first rows, at most `most`, whose magnitude in `column` exceeds `limit`.
    virtual std::vector<std::size_t> rowsBeyond(std::size_t column, double limit, std::size_t most, Pacer& pacer) = 0;

    virtual std::vector<ColumnMoments> moments(Pacer& pacer) = 0;
};

/// Returns an info with just the source's rows and columns. Throws an `Error` for no rows, a size past a limit, or a
/// model with other columns.
PointsInfo checkedShapeOf(const RowSource& source);

/// Narrows the rows and completes `info`, which has their shape and weights. Returns warnings about lost precision, and
/// throws an `Error` for a value that is not finite or is out of reach. Only `passes` read the rows.
std::vector<std::string> takeIn(const RowSource& source, IntakePasses& passes, PointsInfo& info, Pacer& pacer);

} // namespace lloyd
