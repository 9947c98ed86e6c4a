#pragma once

#include <algorithm>
#include <optional>

namespace lloyd {

inline constexpr double metresPerInch = 0.0254;

/// An image's print resolution, horizontally and vertically.
struct Resolution {
    double x = 0;
    double y = 0;
    bool perMetre = true; ///< Otherwise there is no unit, and `x` and `y` give only the shape of a pixel.

    /// Converts from pixels per unit. `metres` is the length of the unit, or 0 if the file names none. Returns nothing
    /// for placeholders, such as the 0 or 1 that writers put in a field which they must fill.
    static std::optional<Resolution> of(double x, double y, double metres) {
        const bool hasUnit = metres > 0 && (x != 1 || y != 1);
        const Resolution found{hasUnit ? x / metres : x, hasUnit ? y / metres : y, hasUnit};
        const auto fits = [&](double value) { return value >= (hasUnit ? 1 : 1e-3) && value < 2e9; };
        return fits(found.x) && fits(found.y) && (hasUnit || x != y) ? std::optional(found) : std::nullopt;
    }

    bool operator==(const Resolution&) const = default;
};

/// Programs put a screen's 72 or 96 dots an inch into files that have no size in print.
inline bool isForPrint(const std::optional<Resolution>& resolution) {
    return resolution && resolution->perMetre && std::max(resolution->x, resolution->y) * metresPerInch > 100;
}

} // namespace lloyd
