#pragma once

#include "compute/core/labels.h"
#include "compute/data/dataset.h"

#include <cstdint>
#include <vector>

namespace lloyd {

/// The arrangement of the generated clusters. All but `Blobs` show a case in which k-means fails.
enum class Shape {
    Blobs,           ///< Centres uniform in ±35 on each axis.
    Stretched,       ///< Long, slanted and side by side.
    UnequalVariance, ///< One wide blob among tight ones.
    UnequalSizes,    ///< One blob with nine tenths of the points, beside small ones.
    Rings,           ///< Concentric rings.
    Moons,           ///< Interlocking half circles.
    Uniform,         ///< No structure: uniform over ±35.
    Row,             ///< Separated along the first axis only, so that a wide spread on another axis hides the blobs.
    Bytes,           ///< No structure: whole numbers, uniform from 0 to 254.
};

/// The parameters that fully determine a set of Gaussian blobs.
struct BlobRecipe {
    std::size_t points = 600; ///< The total. Blob sizes differ by at most one, except in `Shape::UnequalSizes`.
    std::size_t dimensions = 2;
    int blobs = 6;
    /// The standard deviation along each axis; the last one serves for any further axes. Empty means the default.
    std::vector<double> spread = {};
    std::uint64_t seed = 0;
    Shape shape = Shape::Blobs;

    bool operator==(const BlobRecipe&) const = default;
};

/// Six blobs: 100 points each in 2-D and 200 each otherwise, with `spread` filled in.
BlobRecipe defaultBlobs(std::size_t dimensions);

/// Returns the default standard deviations: √5, √7 and √10 in 3-D, and √5 on every axis otherwise.
std::vector<double> defaultSpread(std::size_t dimensions);

/// Makes any row on demand, so nothing is stored. Rows are in shuffled order, and every value is a float32.
/// Throws an `Error` for a recipe that is out of range.
RowSource blobRows(const BlobRecipe& recipe);

/// The blob that each row was drawn from.
Labels blobComponents(const BlobRecipe& recipe, Pacer& pacer);

} // namespace lloyd
