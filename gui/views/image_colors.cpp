#include "gui/views/image_colors.h"

#include "app/playback/playback.h"
#include "app/quantize/finish.h"
#include "app/quantize/merging.h"
#include "compute/image/colors.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/display.h"

namespace lloyd {

std::vector<Argb> entriesAt(const Moment& moment) {
    return colorsOf(moment.frame()->shown->centers, moment.subject()->info);
}

std::vector<Argb> paletteAt(const Moment& moment, const Display& display) {
    return recolored(entriesAt(moment), display.finishing);
}

std::vector<Argb> srgbPaletteAt(const Moment& moment, const Display& display) {
    return moment.subject()->image()->gamut.toSrgb(paletteAt(moment, display));
}

std::vector<int> mergeTargetsAt(const Moment& moment, const Display& display) {
    return mergeTargets(entriesAt(moment), display.finishing);
}

std::vector<Argb> shownColorsAt(const Moment& moment, const Display& display) {
    if (!display.labelMap) return srgbPaletteAt(moment, display);
    std::vector<Argb> colors = frameColors(*moment.run, *moment.frame(), true);
    for (std::size_t entry = 0; const int target : mergeTargetsAt(moment, display)) colors[entry++] = colors[target];
    return colors;
}

std::vector<Argb> exportedColorsAt(const Moment& moment, const Display& display) {
    if (!display.labelMap) return paletteAt(moment, display);
    std::vector<Argb> colors = shownColorsAt(moment, display);
    moment.subject()->image()->gamut.convertFromSrgb(colors);
    return colors;
}

std::optional<std::size_t> selectedAt(const Moment& moment, const Display& display) {
    if (!moment.frame() || !moment.subject()->image()) return std::nullopt;
    const std::vector<int>& ids = moment.frame()->shown->ids;
    const auto found = std::ranges::find(ids, display.selectedCluster);
    if (found == ids.end()) return std::nullopt;
    return static_cast<std::size_t>(mergeTargetsAt(moment, display)[found - ids.begin()]);
}

} // namespace lloyd
