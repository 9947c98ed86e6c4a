#include "app/bench/inputs.h"

#include "app/bench/density_inputs.h"
#include "app/bench/embeddings.h"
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
    constexpr int groups = 30;
    const std::uint64_t seed = setting.seed;
    switch (row.input) {
    case Input::Pixels: return pixelRows(photoOfSize(setting.photo, row.photoSize, seed, pacer));
    case Input::Embeddings: return embeddings(row.points, row.dimensions, seed);
    case Input::Gaussians: return unitGaussians(row.points, row.dimensions, row.k, seed);
    case Input::Round: return withNoise(unitGaussians(row.points, row.dimensions, groups, seed), seed);
    case Input::Stretched: return withNoise(stretchedGaussians(row.points, groups, seed), seed);
    case Input::Map: return mapPoints(row.points, seed);
    case Input::Sheets:
        if (setting.mapped && setting.mapped->rows == row.points && setting.mapped->columns == row.dimensions)
            return *setting.mapped;
        return curvedSheets(row.points, row.dimensions, groups, seed);
    default: break;
    }
    return blobRows({.points = row.points,
                     .dimensions = row.dimensions,
                     .blobs = std::max(1, row.k),
                     .spread = {std::sqrt(5.0)},
                     .seed = seed,
                     .shape = shapeOf(row.input)});
}

} // namespace lloyd::bench
