#pragma once

#include "compute/data/blobs.h"

#include <array>
#include <optional>

namespace lloyd {

/// One drag of the brush or the eraser, in the data's units.
struct Stroke {
    using Place = std::array<double, 2>;

    double radius = 1;
    int pointsPerDab = 0; ///< With 0 it erases every point within `radius` of a dab.
    std::vector<Place> dabs = {};

    /// Where the stroke's `index`-th point lies, the same on any machine. Each dab's points follow one another.
    Place point(std::size_t index) const;
    std::size_t pointCount() const { return dabs.size() * pointsPerDab; }
    bool operator==(const Stroke&) const = default;
};

/// Points in a plane: those of some blobs or none, and then what each stroke added or took away.
struct Painting {
    std::optional<BlobRecipe> base = {}; ///< In two dimensions.
    std::vector<Stroke> strokes = {};

    bool operator==(const Painting&) const = default;
};

/// Returns a painting's points. The source owns its values, and may have no rows.
RowSource paintedRows(const Painting& painting, Pacer& pacer);

} // namespace lloyd
