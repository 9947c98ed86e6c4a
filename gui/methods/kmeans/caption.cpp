#include "gui/methods/kmeans/kmeans_view.h"

#include "app/io/number_text.h"
#include "app/quantize/dither_fit.h"
#include "app/quantize/palette_search.h"
#include "compute/core/squared_distance.h"
#include "compute/methods/kmeans/kmeans.h"
#include "compute/methods/kmeans/steps.h"

#include <QtMath>

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

QString inertiaText(const Moment& moment, const Frame* before) {
    const double now = moment.frame()->objective;
    QString value = formatNumber(now, 6) + ' ' + moment.subject()->squaredUnit();
    if (moment.subject()->hasUnitRows() && !moment.frame()->sizes.empty())
        value = formatNumber(now, 6) + ", a mean cosine of " + formatNumber(meanCosine(now, moment.frame()->sizes), 4);
    if (!before || !before->labelledBy || before->objective == 0 || before->objective == now)
        return "Inertia is " + value + '.';
    return QString("Inertia %1 by %2 to %3.")
        .arg(now < before->objective ? "fell" : "rose", formatShare(std::abs(now / before->objective - 1)), value);
}

/// Names the step before rounding that moves the centroids away from the least inertia, if the run has one.
QString tuningText(const Run& run) {
    const PointsInfo& colors = run.subject->info;
    const PaletteSettings palette = run.settings.image.paletteFor(planOf(run.settings), colors);
    if (fitsForDithering(colors, palette)) return "were fitted for dithering, not for inertia, and ";
    return run.edits.empty() && tunesPalette(colors, palette)
               ? "were tuned for the eye (CIEDE2000), not for inertia, and "
               : "";
}

QString emptyText(const Frame& frame) {
    const auto empty = std::ranges::count(frame.sizes, 0.0);
    return empty == 0 ? "" : ' ' + formatCount(static_cast<double>(empty), "cluster") + " got none.";
}

QString seedCaption(const Moment& moment) {
    const int count = moment.frame()->shown->count();
    const QString noun = moment.subject()->words.item;
    const Seeding seeding = planOf(moment.run->settings).seeding;
    if (seeding == Seeding::Random)
        return QString("Start: %1 drawn at random from the %2s. No %2 has a cluster yet.")
            .arg(formatCount(count, "centroid"), noun);
    const QString chance = chanceOfLastPick(*moment.frame());
    if (!isPicking(moment))
        return QString("Start: k-means++ has picked %1%2. No %3 has a cluster yet.")
            .arg(formatCount(count, "centroid"), chance.isEmpty() ? "" : ", the last with a chance of " + chance, noun);
    QString how = count == 1 ? "any " + noun + ", at random" : "the best of a few draws";
    if (seeding == Seeding::Textbook)
        how = chance.isEmpty() ? "a locked colour" : "one draw, whose chance was " + chance;
    return QString("Pick %1 of %2: %3. A %4's chance of being drawn next is in proportion to its squared distance from "
                   "the nearest pick.")
        .arg(formatCount(count), formatCount(moment.run->settings.k()), how, noun);
}

QString assignCaption(const Moment& moment) {
    const Frame& frame = *moment.frame();
    const Frame* before = moment.frame(-1);
    const char* noun = moment.subject()->words.item;
    const QString inertia = inertiaText(moment, before);
    if (!before || !before->labelledBy)
        return QString("Assign: each %1 went to its nearest centroid%2.%3 %4")
            .arg(noun, moment.subject()->hasUnitRows() ? " by angle" : "", emptyText(frame), inertia);
    if (frame.moved == 0) {
        const Frame* next = moment.frame(1);
        const bool goesOn =
            next && next->step != &steps::add && next->step != &steps::edit && next->step != &steps::round;
        return QString("Assign: no %1 changed cluster%2. %3")
            .arg(noun, goesOn ? "" : ", so the run has converged", inertia);
    }
    return QString("Assign: %1 (marked) changed to a nearer centroid.%2 %3")
        .arg(formatCount(static_cast<double>(frame.moved), noun), emptyText(frame), inertia);
}

QString updateCaption(const Moment& moment) {
    const Frame& frame = *moment.frame();
    const PointsInfo& info = moment.subject()->info;
    const std::span<const float> from = frame.labelledBy->centers, to = frame.shown->centers;
    double squared = 0;
    for (std::size_t first = 0; first < to.size(); first += info.columns)
        squared =
            std::max(squared, squaredDistance(from.subspan(first, info.columns), to.subspan(first, info.columns)));
    if (moment.subject()->hasUnitRows())
        return QString("Update: each centroid turned to the mean direction of its %1s, by up to %2°. %3")
            .arg(moment.subject()->words.item,
                 formatNumber(qRadiansToDegrees(2 * std::asin(std::min(1.0, std::sqrt(squared) / 2))), 3),
                 inertiaText(moment, moment.frame(-1)));
    const double farthest = std::ldexp(std::sqrt(squared), -info.units.exponent);
    return QString("Update: each centroid moved to the mean of its %1s, by up to %2 %3. %4")
        .arg(moment.subject()->words.item, formatNumber(farthest, 3), moment.subject()->words.unit,
             inertiaText(moment, moment.frame(-1)));
}

} // namespace

QString chanceOfLastPick(const Frame& frame) {
    const std::vector<double>& chances = static_cast<const Centroids&>(*frame.shown).chances;
    return chances.empty() || chances.back() == 0 ? QString() : formatNumber(100 * chances.back(), 3) + '%';
}

QString KMeansView::caption(const Moment& moment) const {
    const Frame* frame = moment.frame();
    const Frame* before = moment.frame(-1);
    const int count = frame->shown->count();
    const QString change = formatCount(before ? std::abs(count - before->shown->count()) : count, "centroid");
    if (frame->step == &steps::seed) return seedCaption(moment);
    if (frame->step == &steps::assign) return assignCaption(moment);
    if (frame->step == &steps::update) return updateCaption(moment);
    if (frame->step == &steps::repair)
        return QString("Repair: %1 took the %2 farthest from its centroid, and the others moved to their means. %3")
            .arg(formatCount(static_cast<double>(before ? std::ranges::count(before->sizes, 0.0) : 1), "empty cluster"),
                 moment.subject()->words.item, inertiaText(moment, before));
    if (frame->step == &steps::add)
        return QString("Improve: added %1 (ringed) to clusters with a large error, making %2 for a while.")
            .arg(change)
            .arg(count);
    if (frame->step == &steps::remove)
        return QString("Improve: removed the %1 (crossed out) that helped least, leaving %2.").arg(change).arg(count);
    if (frame->step == &steps::edit)
        return QString("Your edit: each %1 is with the nearest of %2.%3 %4 Step or play to go on from here.")
            .arg(moment.subject()->words.item, formatCount(count, "centroid"), emptyText(*frame),
                 inertiaText(moment, before));

    return QString("Round: the centroids %1became %2 of 8 bits a channel. %3")
        .arg(tuningText(*moment.run), formatCount(count, "colour"), inertiaText(moment, before));
}

QString KMeansView::position(const Moment& moment) const {
    const Frame& frame = *moment.frame();
    if (isPicking(moment)) return QString("Pick %1 of %2").arg(frame.shown->count()).arg(moment.run->settings.k());
    if (frame.step == &steps::seed) return "Starting centroids";
    return frame.step == &steps::round ? "Rounded to 8-bit colours" : MethodView::position(moment);
}

} // namespace lloyd
