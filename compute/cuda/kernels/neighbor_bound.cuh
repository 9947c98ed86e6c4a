#pragma once

#include "compute/cuda/kernels/half_products.cuh"
#include "compute/neighbors/pair_rules.h"

// Why no neighbour is ruled out. Let x be a query and c a target, x' and c' their halves, and n the number of columns.
// The *score* of c is x'·c' - |c'|²/2 as the tensor cores sum it, and A(c) = |x'|² - 2 score. With L = |x'|:
//
// (1) A(c) is within β (L + |c'|)² of |x' - c'|², where β = `halfProductError`. For the score is off by at most
//     β (L |c'| + |c'|²/2), and the float32 sum for L² by less than β L².
// (2) |x - c| is within |x - x'| + |c - c'| of |x' - c'|, by the triangle inequality. The first term is measured. The
//     second is at most 2^-11 |c| + 2^-25 √n, since no target that can be listed has a value beyond half precision.
// (3) A cell is a rising function of a float32 sum that is within (n + 2) 2^-24 of |x - c|², as a share, with a root
//     that rounds once more. So a target whose cell is at most another's is at most 1 + (n + 8) 2^-23 times as far.
//     What underflows in that sum is far less than the 2^-25 of (2).
//
// Suppose that `wanted` targets have A(c) ≤ D. By (1), each has |c'| ≤ L + √D + √β (L + |c'|), which bounds |c'|. Let
// M be a little more than that bound, so that it also holds for the targets of the next step, rounded or not. By (1)
// and (2) those `wanted` targets lie within some distance of x, and by (3) every neighbour of x lies within a little
// more, the *reach*. By (2) and (1) again, a neighbour's A(c) is bounded, and so its score has a *floor*.

namespace lloyd::cuda {

/// A longer target may have been clamped. Its scores start from minus infinity, so it is never listed.
constexpr float longestTarget = 60000;

struct NeighborBound {
    float floor;
    bool isComplete; ///< Whether every target within reach can be listed, and (3) holds for them.

    /// `score` is the least of `wanted` targets' scores, `square` is L², and `measure` that of the query.
    __device__ NeighborBound(float score, float square, RowMeasure measure, int columns, Metric metric) {
        const double beta = halfProductError(columns), slack = sqrt(beta), length = sqrt(double{square});
        const double least = fmax(0.0, square - 2.0 * score); // D
        const double ownError = 1.002 * measure.error + 0x1p-59, tiny = 0x1p-25 * sqrt(1.0 * columns);
        const double longest = 1.01 * ((1 + slack) * length + sqrt(least)) / (1 - slack) + 3 * ownError + 4 * tiny; // M
        const double sums = beta * (length + longest) * (length + longest);
        const double rounding = ownError + 0x1p-11 * longest + tiny;
        const double reach = (sqrt(least + sums) + rounding) * (1 + (columns + 8) * 0x1p-23);
        floor = __double2float_rd((square - (reach + rounding) * (reach + rounding) - sums) / 2);
        // A cosine's cell rises only up to 1, which is also the cell of a row of zeros, however far that lies.
        isComplete = 1.002 * longest < longestTarget && (metric != Metric::Cosine || reach * reach < 1.99);
    }
};

} // namespace lloyd::cuda
