#include "gui/methods/dbscan/dbscan_view.h"

#include "app/io/number_text.h"
#include "compute/methods/dbscan/density_clusters.h"
#include "compute/methods/dbscan/scan.h"
#include "compute/methods/dbscan/steps.h"

#include <numeric>

namespace lloyd {
namespace {

QString nounOf(const Moment& moment) {
    return QString(moment.subject()->words.row).toLower();
}

/// Counts rows of a kind: "12 core points".
QString countOf(const Moment& moment, double count, const QString& kind) {
    return formatCount(count, qPrintable(kind + ' ' + nounOf(moment)));
}

double sumOf(const std::vector<double>& sizes) {
    return std::reduce(sizes.begin(), sizes.end());
}

/// What happened to the newest cluster in a step.
QString newestText(const Moment& moment) {
    const Frame &frame = *moment.frame(), &before = *moment.frame(-1);
    const bool isNew = frame.sizes.size() > before.sizes.size();
    const double added = frame.sizes.back() - (isNew ? 1 : before.sizes.back());
    QStringList events;
    if (isNew) events << QString("started at a core %1 that was in no cluster yet").arg(nounOf(moment));
    if (added > 0) events << QString("spread to %1, by hops of at most ε").arg(countOf(moment, added, "more core"));
    return QString("cluster %1 %2.%3")
        .arg(frame.sizes.size() - 1)
        .arg(events.join(", and "),
             clustersOf(frame).growth.partial > 0 ? "" : " No others are that near, so it is complete.");
}

QString growCaption(const Moment& moment) {
    const dbscan::Growth now = clustersOf(*moment.frame()).growth;
    const int first = clustersOf(*moment.frame(-1)).growth.whole;
    if (moment.frame()->shown->count() == first + 1) return "Grow: " + newestText(moment);
    const QString small = now.whole == first + 1 ? QString("cluster %1").arg(first)
                                                 : QString("clusters %1 to %2 each").arg(first).arg(now.whole - 1);
    return QString("Grow: %1 grew from a core %2 until no more lay within ε%3")
        .arg(small, nounOf(moment), now.partial > 0 ? ", and " + newestText(moment) : ".");
}

} // namespace

const dbscan::DensityClusters& clustersOf(const Frame& frame) {
    return static_cast<const dbscan::DensityClusters&>(*frame.shown);
}

QString radiusText(const Subject& subject, double eps) {
    return "ε = " + formatNumber(eps, 4) + ' ' + subject.words.unit;
}

QString DbscanView::caption(const Moment& moment) const {
    const Frame& frame = *moment.frame();
    const dbscan::Scan& scan = *clustersOf(frame).scan;
    const QString noun = nounOf(moment), radius = radiusText(*moment.subject(), scan.eps);
    const double cores = sumOf(scan.coreSizes);
    if (frame.step == &dbscan::steps::start)
        return QString("Start: two %1s are neighbours if they are at most %2 apart.").arg(noun, radius);
    if (frame.step == &dbscan::steps::count)
        return QString("Count: a core %1 has at least %2, itself included. Here that makes %3.")
            .arg(noun, formatCount(moment.run->settings["min_samples"], "neighbour"), countOf(moment, cores, "core"));
    if (frame.step == &dbscan::steps::grow) return growCaption(moment);
    if (scan.count() == 0)
        return QString("Finish: at %1 there is no core %2, so all are noise. Raise ε, or lower Min samples.")
            .arg(radius, noun);
    return QString("Finish: %1 at %2, with %3. %4 joined the nearest of those within ε, which leaves %5 as noise.")
        .arg(formatCount(scan.count(), "cluster"), radius, countOf(moment, cores, "core"),
             countOf(moment, sumOf(scan.sizes) - cores, "border"), scan.noise > 0 ? formatCount(scan.noise) : "none");
}

} // namespace lloyd
