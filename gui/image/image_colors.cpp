#include "gui/image/image_colors.h"

#include "app/quantize/finish.h"
#include "app/session/playback.h"
#include "gui/display.h"
#include "gui/paint/cluster_colors.h"

namespace lloyd {

std::vector<Argb> paletteAt(const Moment& moment, const Display& display) {
    return recolored(frameColors(*moment.data(), *moment.frame(), false), display.finishing);
}

std::vector<Argb> shownColorsAt(const Moment& moment, const Display& display) {
    return display.labelMap ? frameColors(*moment.data(), *moment.frame(), true) : paletteAt(moment, display);
}

std::optional<std::size_t> selectedAt(const Moment& moment, const Display& display) {
    if (!moment.frame() || !moment.data()->image()) return std::nullopt;
    const std::vector<int>& ids = moment.frame()->shown->ids;
    const auto found = std::ranges::find(ids, display.selectedCluster);
    if (found == ids.end()) return std::nullopt;
    return static_cast<std::size_t>(found - ids.begin());
}

} // namespace lloyd
