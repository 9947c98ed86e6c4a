#include "app/bench/inputs.h"

#include "app/bench/photo.h"
#include "compute/data/blobs.h"

#include <cmath>

namespace lloyd::bench {
namespace {

RowSource pixelRows(const LoadedImage& photo) {
    const auto read = [photo](std::size_t first, std::size_t count, double* out) {
        for (const Argb pixel : photo.pixels().subspan(first, count))
            for (const int level : {qRed(pixel), qGreen(pixel), qBlue(pixel)}) *out++ = level;
    };
    return {.rows = photo.pixels().size(), .columns = 3, .read = read, .centered = false};
}

Shape shapeOf(Input input) {
    if (input == Input::Bytes) return Shape::Bytes;
    return input == Input::Noise ? Shape::Uniform : Shape::Blobs;
}

} // namespace

RowSource inputOf(const Row& row, const Setting& setting, Pacer& pacer) {
    if (row.input == Input::Pixels) return pixelRows(photoOfSize(setting.photo, row.photoSize, setting.seed, pacer));
    return blobRows({.points = row.points,
                     .dimensions = row.dimensions,
                     .blobs = std::max(1, row.k),
                     .spread = {std::sqrt(5.0)},
                     .seed = setting.seed,
                     .shape = shapeOf(row.input)});
}

} // namespace lloyd::bench
