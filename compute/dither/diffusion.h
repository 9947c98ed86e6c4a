#pragma once

#include "compute/backend/backend.h"
#include "compute/dither/rules/diffusion_rule.h"

#include <vector>

namespace lloyd {

/// Dithers images to one palette by error diffusion that adapts to edges and texture: see `diffusion_rule.h`.
///
/// An image is rows of `width` pixels, and on entry each has its nearest entry in `labels`. A pixel that is exactly an
/// entry keeps it, and clear and opaque pixels stay so. Both backends and any number of threads give the same labels.
class Diffusion {
public:
    /// `strength` is from 0 to 1.
    Diffusion(std::span<const Argb> palette, ColorSpace space, double strength, Pacer& pacer);

    /// Works on all cores, or on the backend's GPU if the image fits there and is large enough to keep it busy.
    void apply(Backend& backend, Pixels pixels, std::size_t width, LabelsView labels, Pacer& pacer) const;

    /// Works on the calling thread alone, which may be any thread.
    void applySerially(Pixels pixels, std::size_t width, LabelsView labels) const;

private:
    /// Returns the rule for arrays on the host. It resizes `errors`, which must outlive it.
    DiffusionRule ruleFor(Pixels pixels, std::size_t width, LabelsView labels, std::vector<ColorVector>& errors) const;

    ColorSpace m_space;
    float m_strength;
    std::vector<DiffusionEntry> m_entries;
    std::vector<DiffusionPartner> m_partners;
};

} // namespace lloyd
