#include "gui/methods/gmm/mixture_view.h"

#include "app/io/number_text.h"
#include "compute/methods/gmm/gmm.h"
#include "compute/methods/gmm/steps.h"

#include <algorithm>

namespace lloyd {
namespace {

QString likelihoodText(const Frame& frame, const Frame* before) {
    const QString value = formatNumber(frame.objective, 6);
    if (!before || !before->labelledBy || before->objective == frame.objective)
        return "The mean log-likelihood is " + value + '.';
    const double change = frame.objective - before->objective;
    return QString("The mean log-likelihood %1 by %2 to %3.")
        .arg(change > 0 ? "rose" : "fell", formatNumber(std::abs(change), 2), value);
}

QString unusedText(const Frame& frame) {
    const auto unused = static_cast<double>(std::ranges::count(frame.sizes, 0.0));
    if (unused == 0) return {};
    return QString(" %1 %2 the likeliest for no point.")
        .arg(formatCount(unused, "component"), unused == 1 ? "is" : "are");
}

QString closingText(const Moment& moment) {
    if (moment.frame(1) || !moment.run->summary) return {};
    return moment.run->summary->converged ? " It now rises by less than the tolerance, so the run has converged."
                                          : " The run has reached its limit of iterations.";
}

} // namespace

QString MixtureView::caption(const Moment& moment) const {
    const Frame &frame = *moment.frame(), *before = moment.frame(-1);
    const QString components = formatCount(frame.shown->count(), "component");
    const bool tied = mixtureOptionsOf(moment.run->settings).covariance == Covariance::Tied;
    if (frame.step == &gmm::steps::start) return MethodView::caption(moment);
    if (frame.step == &gmm::steps::maximize)
        return QString("M-step: each component took the weight%1. %2")
            .arg(tied ? " and mean of its shares, and all one covariance" : ", mean and covariance of its shares",
                 likelihoodText(frame, before));
    if (frame.step == &gmm::steps::edit)
        return QString("Your edit: each point is shared among %1.%2 %3 Step or play to go on from here.")
            .arg(components, unusedText(frame), likelihoodText(frame, before));
    return QString("E-step: each point was shared among the components, by how likely each makes it.%1 %2%3")
        .arg(unusedText(frame), likelihoodText(frame, before), closingText(moment));
}

QString MixtureView::position(const Moment& moment) const {
    const Step* step = moment.frame()->step;
    if (step == &gmm::steps::start) return "Starting components";
    return MethodView::position(moment).replace("e-step", "E-step").replace("m-step", "M-step");
}

} // namespace lloyd
