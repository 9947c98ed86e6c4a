#pragma once

#include "compute/cuda/context.h"
#include "compute/data/dataset.h"
#include "compute/image/pixels.h"

namespace lloyd::cuda {

/// A set of points in device memory.
struct ResidentPoints {
    PointsInfo info;
    DeviceBuffer<float> values;
    DeviceBuffer<std::uint32_t> weights;
    DeviceBuffer<ColumnFormat> formats;
    DeviceBuffer<std::uint32_t> colorOfPixel; ///< Empty unless the points are an image's colours.
    Timings timings;

    PointsView view() const { return viewOf(info, values.data(), weights.data(), formats.data()); }

    /// A pass that only reads the rows is bound by memory; this is what a row then costs, in instructions' worth.
    double readingCost() const { return 50.0 * static_cast<double>(info.columns + 1); }
};

ResidentPoints uploadDataset(Context& context, const Dataset& dataset, Pacer& pacer);

/// Uploads the pixels and finds their distinct colours on the device.
ResidentPoints uploadImage(Context& context, Pixels pixels, ColorSpace space, Pacer& pacer);

} // namespace lloyd::cuda
