#include "gui/paint/method_view.h"

namespace lloyd {

QString MethodView::caption(const Moment& moment) const {
    return QString::fromStdString(moment.frame()->caption);
}

QString MethodView::position(const Moment& moment) const {
    if (moment.frame()->is(Step::Role::Start)) return "Start";
    return QString("%1 %2 of %3%4 · %5")
        .arg(moment.run->settings.method().iterates() ? "Iteration" : "Step")
        .arg(moment.frame()->iteration)
        .arg(moment.run->iterations())
        .arg(moment.run->growing ? "+" : "", QString(moment.frame()->step->name).toLower());
}

} // namespace lloyd
