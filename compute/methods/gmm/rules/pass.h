#pragma once

#include "compute/core/labels.h"

// The layout of one pass of EM over the rows, which ../cpu and ../cuda both follow.
//
// Sums are floating-point, and repeat because their order is fixed. The rows are cut into tiles. Within a tile, the
// rows that have a share in a component are listed, entry p of the list is added to slot p mod `slots`, and the slots
// are summed by repeatedly adding the upper half to the lower. The tiles' sums are then added in order, in double.

namespace lloyd::gmm {

constexpr int tileRows = 1024;
constexpr int slots = 32;

/// Matrices are worked on in square blocks with this many columns.
constexpr int blockSide = 4;

/// The position of row `i` in a lower triangle that is stored row by row, or the size of a triangle of `i` rows.
LLOYD_PORTABLE constexpr std::size_t triangle(std::size_t i) {
    return i * (i + 1) / 2;
}

/// The second moments that a pass sums. With `None`, it sums no moments at all.
enum class Moments { None, Diagonal, Full };

/// The sizes and offsets of what a pass reads and writes.
///
/// It reads one array, of float or double: the means, then the factors, then a constant for each component. A row's log
/// density is the constant minus |factor × (row - mean)|². A triangular factor is stored in panels of `blockSide` rows,
/// each column by column and with zeros above the diagonal.
///
/// It gives one array of totals: the log-likelihood, the weight of the rows that changed label, each label's weight,
/// and each component's moments. Those are its weight, its first moments and its second moments, all about its mean.
struct PassShape {
    static constexpr std::size_t likelihoodAt = 0, movedAt = 1, sizesAt = 2;

    int k = 0;
    int columns = 0;
    bool triangular = false; ///< Otherwise the factors are diagonal.
    bool tied = false;       ///< Whether all components share one factor.
    Moments moments = Moments::None;
    bool hard = false; ///< Whether each row goes wholly to its likeliest component.

    LLOYD_PORTABLE int panels() const { return (columns + blockSide - 1) / blockSide; }
    LLOYD_PORTABLE int paddedColumns() const { return panels() * blockSide; }
    LLOYD_PORTABLE static std::size_t panelAt(int panel) { return triangle(panel) * blockSide * blockSide; }
    LLOYD_PORTABLE std::size_t factorSize() const { return triangular ? panelAt(panels()) : paddedColumns(); }

    LLOYD_PORTABLE std::size_t meanAt(int c) const { return static_cast<std::size_t>(c) * paddedColumns(); }
    LLOYD_PORTABLE std::size_t factorAt(int c) const { return meanAt(k) + (tied ? 0 : c) * factorSize(); }
    LLOYD_PORTABLE std::size_t constantAt(int c) const { return factorAt(k - 1) + factorSize() + c; }

    LLOYD_PORTABLE std::size_t momentCount() const {
        return moments == Moments::None ? 0 : 1 + columns + (moments == Moments::Full ? triangle(columns) : columns);
    }
    LLOYD_PORTABLE std::size_t momentsAt(int c) const { return sizesAt + k + c * momentCount(); }
    LLOYD_PORTABLE std::size_t totalCount() const { return momentsAt(k); }

    /// Whether the product of columns i and j is summed, and where it lies among a component's moments.
    LLOYD_PORTABLE bool hasProduct(int i, int j) const {
        return i < columns && (moments == Moments::Full ? j <= i : j == i);
    }
    LLOYD_PORTABLE std::size_t productAt(int i, int j) const {
        return 1 + columns + (moments == Moments::Full ? triangle(i) + j : i);
    }
};

/// What a pass writes for each row. Each array may be null.
struct RowOutputs {
    LabelsView labels = {};
    bool countsMoves = false; ///< Whether `labels` holds those of the pass before.
    int blendLevels = 0;      ///< Above 0, `labels` gets each row's `blendOf`.
    float* probabilities = nullptr;

    // Only the CPU's loops write these two.
    float* logDensities = nullptr;
    float* shares = nullptr; ///< Row-major.
};

} // namespace lloyd::gmm
