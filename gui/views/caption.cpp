#include "gui/views/caption.h"

#include "app/playback/playback.h"
#include "app/quantize/palette_search.h"
#include "compute/core/squared_distance.h"
#include "gui/paint/format.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

QString nameOf(FrameKind kind) {
    switch (kind) {
    case FrameKind::Seed: return "Pick";
    case FrameKind::Assign: return "Assign";
    case FrameKind::Update: return "Update";
    case FrameKind::Repair: return "Repair";
    case FrameKind::Add: return "Add";
    case FrameKind::Remove: return "Remove";
    case FrameKind::Edit: return "Edit";
    case FrameKind::Round: return "Round";
    }
    return {};
}

QString inertiaText(const Moment& moment, const Frame* before) {
    const double now = moment.frame()->inertia;
    const QString value = formatNumber(now, 6) + ' ' + inertiaUnit(*moment.subject());
    if (!before || !before->labelledBy || before->inertia == 0 || before->inertia == now)
        return "Inertia is " + value + '.';
    return QString("Inertia %1 by %2 to %3.")
        .arg(now < before->inertia ? "fell" : "rose", formatShare(std::abs(now / before->inertia - 1)), value);
}

bool isTuned(const Run& run) {
    const PointsInfo& colors = run.subject->info;
    return run.edits.empty() && tunesPalette(colors, run.settings.image.paletteFor(run.settings.options(), colors));
}

QString emptyText(const Frame& frame) {
    const auto empty = std::ranges::count(frame.sizes, 0.0);
    return empty == 0 ? "" : ' ' + formatCount(static_cast<double>(empty), "cluster") + " got none.";
}

QString seedCaption(const Moment& moment) {
    const int count = moment.frame()->shown->count();
    const QString noun = itemNoun(*moment.subject());
    if (moment.run->settings.seeding == Seeding::Random)
        return QString("Start: %1 drawn at random from the %2s. No %2 has a cluster yet.")
            .arg(formatCount(count, "centroid"), noun);
    if (!moment.picking())
        return QString("Start: k-means++ has picked %1. No %2 has a cluster yet.")
            .arg(formatCount(count, "centroid"), noun);
    return QString("Pick %1 of %2: %3. A %4's chance of being drawn next is in proportion to its squared distance from "
                   "the nearest pick.")
        .arg(formatCount(count), formatCount(moment.run->settings.k),
             count == 1 ? "any " + noun + ", at random" : "the best of a few draws", noun);
}

QString assignCaption(const Moment& moment) {
    const Frame& frame = *moment.frame();
    const Frame* before = moment.frame(-1);
    const char* noun = itemNoun(*moment.subject());
    const QString inertia = inertiaText(moment, before);
    if (!before || !before->labelledBy)
        return QString("Assign: each %1 went to its nearest centroid.%2 %3").arg(noun, emptyText(frame), inertia);
    if (frame.moved == 0) {
        const Frame* next = moment.frame(1);
        const bool goesOn =
            next && next->kind != FrameKind::Add && next->kind != FrameKind::Edit && next->kind != FrameKind::Round;
        return QString("Assign: no %1 changed cluster%2. %3")
            .arg(noun, goesOn ? "" : ", so the run has converged", inertia);
    }
    return QString("Assign: %1 (marked) changed to a nearer centroid.%2 %3")
        .arg(formatCount(static_cast<double>(frame.moved), noun), emptyText(frame), inertia);
}

QString updateCaption(const Moment& moment) {
    const Frame& frame = *moment.frame();
    const PointsInfo& info = moment.subject()->info;
    const std::span<const float> from = frame.labelledBy->values, to = frame.shown->values;
    double squared = 0;
    for (std::size_t first = 0; first < to.size(); first += info.columns)
        squared =
            std::max(squared, squaredDistance(from.subspan(first, info.columns), to.subspan(first, info.columns)));
    const double farthest = std::ldexp(std::sqrt(squared), -info.units.exponent);
    return QString("Update: each centroid moved to the mean of its %1s, by up to %2 %3. %4")
        .arg(itemNoun(*moment.subject()), formatNumber(farthest, 3), inertiaUnit(*moment.subject()).remove("²"),
             inertiaText(moment, moment.frame(-1)));
}

} // namespace

QString captionOf(const Moment& moment) {
    const Frame* frame = moment.frame();
    if (!frame) return moment.subject() && moment.subject()->empty() ? "Drag with the brush to paint points." : "";
    const Frame* before = moment.frame(-1);
    const int count = frame->shown->count();
    const QString change = formatCount(before ? std::abs(count - before->shown->count()) : count, "centroid");
    switch (frame->kind) {
    case FrameKind::Seed: return seedCaption(moment);
    case FrameKind::Assign: return assignCaption(moment);
    case FrameKind::Update: return updateCaption(moment);
    case FrameKind::Repair:
        return QString("Repair: %1 took the %2 farthest from its centroid, and the others moved to their means. %3")
            .arg(formatCount(static_cast<double>(before ? std::ranges::count(before->sizes, 0.0) : 1), "empty cluster"),
                 itemNoun(*moment.subject()), inertiaText(moment, before));
    case FrameKind::Add:
        return QString("Improve: added %1 (ringed) to clusters with a large error, making %2 for a while.")
            .arg(change)
            .arg(count);
    case FrameKind::Remove:
        return QString("Improve: removed the %1 (crossed out) that helped least, leaving %2.").arg(change).arg(count);
    case FrameKind::Edit:
        return QString("Your edit: each %1 is with the nearest of %2.%3 %4 Step or play to go on from here.")
            .arg(itemNoun(*moment.subject()), formatCount(count, "centroid"), emptyText(*frame),
                 inertiaText(moment, before));
    case FrameKind::Round:
        return QString("Round: the centroids %1became %2 of 8 bits a channel. %3")
            .arg(isTuned(*moment.run) ? "were tuned for the eye (CIEDE2000), not for inertia, and " : "",
                 formatCount(count, "colour"), inertiaText(moment, before));
    }
    return {};
}

QString nextStepOf(const Moment& moment) {
    const Frame* next = moment.frame(1);
    return next ? nameOf(next->kind) : QString();
}

QString positionOf(const Moment& moment) {
    const Frame* frame = moment.frame();
    if (!frame) return moment.run && moment.run->growing ? "Seeding…" : "";
    if (moment.picking()) return QString("Pick %1 of %2").arg(frame->shown->count()).arg(moment.run->settings.k);
    if (frame->kind == FrameKind::Seed) return "Starting centroids";
    if (frame->kind == FrameKind::Round) return "Rounded to 8-bit colours";
    return QString("Iteration %1 of %2%3 · %4")
        .arg(frame->iteration)
        .arg(moment.run->iterations())
        .arg(moment.run->growing ? "+" : "", nameOf(frame->kind).toLower());
}

} // namespace lloyd
