#include "gui/paint/method_view.h"

namespace lloyd {

QString MethodView::caption(const Moment& moment) const {
    return QString::fromStdString(moment.frame()->caption);
}

QString MethodView::position(const Moment& moment) const {
    return QString("Iteration %1 of %2%3 · %4")
        .arg(moment.frame()->iteration)
        .arg(moment.run->iterations())
        .arg(moment.run->growing ? "+" : "", QString(moment.frame()->step->name).toLower());
}

} // namespace lloyd
