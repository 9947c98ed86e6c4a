#pragma once

#include "compute/cuda/kernels/half_rows.h"

#include <cuda_fp16.h>

namespace lloyd::cuda {

/// Rounds a row to half precision, a vector at a time, and sums the squares of its `RowMeasure`.
struct HalfRounding {
    float squares = 0, errorSquares = 0;

    __device__ uint4 round(const float (&values)[HalfRows::vectorColumns]) {
        return {round(values[0], values[1]), round(values[2], values[3]), round(values[4], values[5]),
                round(values[6], values[7])};
    }

    __device__ RowMeasure measure() const { return {sqrtf(squares), sqrtf(errorSquares)}; }

private:
    __device__ unsigned round(float first, float second) {
        constexpr float greatestHalf = 65504;
        const auto clamped = [](float value) { return fminf(fmaxf(value, -greatestHalf), greatestHalf); };
        const __half2 both = __floats2half2_rn(clamped(first), clamped(second));
        add(first, __low2float(both));
        add(second, __high2float(both));
        return reinterpret_cast<const unsigned&>(both);
    }

    __device__ void add(float value, float rounded) {
        squares = fmaf(value, value, squares);
        errorSquares = fmaf(value - rounded, value - rounded, errorSquares);
    }
};

} // namespace lloyd::cuda
