#include "app/bench/inputs.h"

#include "app/bench/photo.h"
#include "compute/core/random.h"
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

RowSource byteRows(std::size_t rows, std::size_t columns, Random random) {
    const auto read = [=](std::size_t first, std::size_t count, double* out) {
        for (std::size_t i = first * columns; i < (first + count) * columns; ++i)
            *out++ = static_cast<double>(random.bits(i) % 255);
    };
    return {.rows = rows, .columns = columns, .read = read, .centered = false};
}

} // namespace

RowSource inputOf(const Row& row, const Setting& setting, Pacer& pacer) {
    if (row.input == Input::Pixels) return pixelRows(photoOfSize(setting.photo, row.photoSize, setting.seed, pacer));
    if (row.input == Input::Bytes) return byteRows(row.points, row.dimensions, Random(setting.seed));
    return blobRows({.points = row.points,
                     .dimensions = row.dimensions,
                     .blobs = std::max(1, row.k),
                     .spread = {std::sqrt(5.0)},
                     .seed = setting.seed,
                     .shape = row.input == Input::Noise ? Shape::Uniform : Shape::Blobs});
}

} // namespace lloyd::bench
