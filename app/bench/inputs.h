#pragma once

#include "app/bench/bench_rows.h"
#include "app/formats/images/image_reader.h"
#include "compute/data/dataset.h"

namespace lloyd::bench {

/// What all rows of one run of the benchmark share.
struct Setting {
    std::optional<LoadedImage> photo = {}; ///< The photo that `photoOfSize` stretches, if any.
    std::optional<RowSource> mapped = {};  ///< Takes the place of the generated rows in a map of its shape.
    std::uint64_t seed = 0;
    bool withOpenCv = true; ///< Whether `Job::VersusOpenCv` times cv::kmeans.
    bool exports = false;   ///< Whether to make the extra runs that another program needs to match a mixture.
};

/// The row's points or pixels, the same at each call. Every value is a float32.
RowSource inputOf(const Row& row, const Setting& setting, Pacer& pacer);

} // namespace lloyd::bench
