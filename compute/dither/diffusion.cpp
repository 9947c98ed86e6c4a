#include "compute/dither/diffusion.h"

#include "compute/core/parallel.h"
#include "compute/dither/rules/wavefront.h"
#ifdef LLOYD_WITH_CUDA
#include "compute/dither/cuda/device_diffusion.h"
#endif

#include <algorithm>
#include <limits>
#include <tuple>

namespace lloyd {
namespace {

/// The rule is a copy, so that the compiler knows that writing a label does not change it. Inlining all of it saves a
/// third of the time.
[[gnu::flatten]] void settleTile(const DiffusionRule rule, const SkewedTile& tile) {
    for (std::size_t y = tile.top; y < tile.bottom; ++y) {
        const std::size_t end = std::min(tile.endStep, rule.width + 2 * y);
        for (std::size_t step = std::max(tile.firstStep, 2 * y); step < end; ++step) rule.settle(step - 2 * y, y);
    }
}

} // namespace

Diffusion::Diffusion(std::span<const Argb> palette, ColorSpace space, double strength, Pacer& pacer)
    : m_space(space),
      m_strength(static_cast<float>(strength)),
      m_partners(palette.size() * DiffusionPartner::perEntry, {std::numeric_limits<float>::infinity(), 0}) {
    for (const Argb color : palette) m_entries.push_back({vectorOf(color, space), color, 0});
    parallelFor(palette.size(), 1, pacer, [&](std::size_t entry, std::size_t) {
        const AlphaKind kind = kindOf(palette[entry]);
        std::vector<DiffusionPartner> others;
        for (std::size_t other = 0; other < palette.size(); ++other)
            if (palette[other] != palette[entry] && (kind == AlphaKind::Translucent || kind == kindOf(palette[other])))
                others.push_back(
                    {(m_entries[other].point - m_entries[entry].point).squaredLength(), static_cast<int>(other)});
        if (others.empty()) return;
        const auto list = std::span(m_partners).subspan(entry * DiffusionPartner::perEntry, DiffusionPartner::perEntry);
        std::ranges::partial_sort_copy(others, list, [](const DiffusionPartner& a, const DiffusionPartner& b) {
            return std::tie(a.squaredDistance, a.entry) < std::tie(b.squaredDistance, b.entry);
        });
        m_entries[entry].squaredSpacing = list[std::min<std::size_t>(2, others.size() - 1)].squaredDistance;
    });
}

DiffusionRule Diffusion::ruleFor(Pixels pixels, std::size_t width, LabelsView labels,
                                 std::vector<ColorVector>& errors) const {
    DiffusionRule rule{pixels.data(), width, pixels.size() / width, labels, m_space, m_strength};
    errors.resize(rule.errorCount());
    rule.entries = m_entries.data();
    rule.partners = m_partners.data();
    rule.errors = errors.data();
    return rule;
}

void Diffusion::apply([[maybe_unused]] Backend& backend, Pixels pixels, std::size_t width, LabelsView labels,
                      Pacer& pacer) const {
    std::vector<ColorVector> errors;
    const DiffusionRule rule = ruleFor(pixels, width, labels, errors);
#ifdef LLOYD_WITH_CUDA
    if (backend.context() && cuda::tryToDiffuse(*backend.context(), rule, m_entries.size(), pacer)) return;
#endif
    const Wavefront wave{.width = width, .height = rule.height, .tileRows = 32, .tileSteps = 128};
    for (std::size_t front = 0; front < wave.fronts(); ++front) {
        parallelFor(wave.tilesIn(front), 1,
                    [&](std::size_t tile, std::size_t) { settleTile(rule, wave.tile(front, tile)); });
        pacer.poll();
    }
}

void Diffusion::applySerially(Pixels pixels, std::size_t width, LabelsView labels) const {
    std::vector<ColorVector> errors;
    const DiffusionRule rule = ruleFor(pixels, width, labels, errors);
    settleTile(rule, {0, rule.height, 0, width + 2 * rule.height});
}

} // namespace lloyd
