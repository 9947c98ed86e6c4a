#pragma once

#include <span>
#include <vector>

namespace lloyd {

/// Looks along the line through `from` and `to` for a stretch that has fewer rows than a stretch on each side of it.
/// Only rows in a tube around the line count, and the tube is as wide as it must be to hold about `near` of them.
/// `rows` is row-major. The result is the evidence for the best such valley, in standard errors less an allowance for
/// chance, or 0.
///
/// A tube is convex, so a Gaussian, a uniform or any other log-concave density has a single peak along it.
double valleyBetween(std::span<const double> rows, std::span<const double> from, std::span<const double> to,
                     std::size_t near);

} // namespace lloyd
