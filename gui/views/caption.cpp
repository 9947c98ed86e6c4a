#include "gui/views/caption.h"

#include "app/io/number_text.h"
#include "app/quantize/merging.h"
#include "compute/methods/kmeans/quantize.h"
#include "gui/methods/registry.h"
#include "gui/views/image_colors.h"

namespace lloyd {

QString captionOf(const Moment& moment) {
    if (moment.frame()) return methodViewOf(*moment.run).caption(moment);
    return moment.subject() && moment.subject()->empty() ? "Drag with the brush to paint points." : "";
}

QString captionOf(const Moment& moment, const FinishSettings& finishing) {
    QString caption = captionOf(moment);
    if (!moment.frame() || !moment.subject()->image() || !isFinalPalette(*moment.frame())) return caption;
    const std::vector<Argb> entries = entriesAt(moment);
    if (const std::size_t left = withoutMerged(entries, mergeTargets(entries, finishing)).size(); left < entries.size())
        caption += " Merging then left " + formatCount(static_cast<double>(left), "colour") + '.';
    return caption;
}

QString nextStepOf(const Moment& moment) {
    const Frame* next = moment.frame(1);
    return next ? next->step->name : "";
}

QString positionOf(const Moment& moment) {
    if (moment.frame()) return methodViewOf(*moment.run).position(moment);
    return moment.run && moment.run->growing ? "Seeding…" : "";
}

} // namespace lloyd
