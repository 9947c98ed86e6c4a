#pragma once

#include "app/runs/annotations.h"

#include <span>
#include <vector>

namespace lloyd {

/// The first ids always have Okabe and Ito's colours. After `distinctColors` ids, the colours repeat.
constexpr int fixedColors = 6, distinctColors = 256;

/// The standard palette, for a light or a dark background. Each colour after the fixed ones is a `ColorPicker`'s next.
/// Noise, with the id -1, is grey.
Argb clusterColor(int id);

/// The colour that the user gave the cluster with this id, or else the one in `planned` (see `planColors`), or else
/// its `clusterColor`.
Argb colorOfCluster(std::span<const Argb> planned, const ClusterStyles& styles, int id);

/// Picks colours that are as far as can be from those taken before, to normal sight and to protanopes and deuteranopes
/// alike. All stand out from light and dark backgrounds, and from grey.
class ColorPicker {
public:
    ColorPicker();

    void take(Argb color);

    /// Takes and returns the next colour. It keeps twice as far from `neighbors` as from the other taken ones.
    Argb pick(std::span<const Argb> neighbors = {});

private:
    std::vector<float> m_clearances; ///< For each candidate, its least squared distance to a taken colour.
};

} // namespace lloyd
