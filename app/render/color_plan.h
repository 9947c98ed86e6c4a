#pragma once

#include "app/runs/cluster_colors.h"
#include "app/subjects/subject.h"

// These functions choose the colours of clusters by where they lie, or by the rows that they share with other clusters.

namespace lloyd {

/// Up to `most` of `rows` rows in ascending order, one from each of as many equal stretches. It never varies.
std::vector<std::size_t> rowSample(std::size_t rows, std::size_t most = 4096);

/// A colour for each id below `distinctColors`, such that clusters which are neighbours, in the data or in its first
/// view, are easy to tell apart. The ids that `clusters` lacks get colours too, all different. The result is empty
/// where the standard palette serves as well.
///
/// The first ids keep the colours in `kept`. It reads a `rowSample` if the clusters have no centres.
std::vector<Argb> planColors(const Clusters& clusters, const Subject& subject, Pacer& pacer,
                             std::span<const Argb> kept = {});

/// The same for clusters that have centres. It reads no rows, and takes a few milliseconds.
std::vector<Argb> planColors(const Clusters& clusters, const DataRecipe& data);

/// Colours for `count` groups of rows. Each takes the colour of the reference group that it shares most rows with,
/// unless another group shares more, and otherwise gets a new one. `own` and `reference` label the same rows. A label
/// past the last group stands for noise.
std::vector<Argb> matchedColors(std::span<const int> own, int count, std::span<const int> reference,
                                std::span<const Argb> referenceColors);

} // namespace lloyd
