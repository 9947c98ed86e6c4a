#include "gui/views/caption.h"

#include "gui/methods/registry.h"

namespace lloyd {

QString captionOf(const Moment& moment) {
    if (moment.frame()) return methodViewOf(*moment.run).caption(moment);
    return moment.subject() && moment.subject()->empty() ? "Drag with the brush to paint points." : "";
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
