#pragma once

#include <array>

namespace lloyd {

using LabColor = std::array<double, 3>;

/// CIEDE2000 to within 0.5%, by arithmetic and square roots alone. It is for searches that need millions of them: the
/// exact formula spends most of its time on angles and powers.
double quickCiede2000(const LabColor& from, const LabColor& to);

} // namespace lloyd
