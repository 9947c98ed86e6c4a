#include "gui/methods/hdbscan/hdbscan_view.h"

#include "app/io/number_text.h"
#include "compute/methods/hdbscan/steps.h"
#include "compute/methods/hdbscan/tree_clusters.h"
#include "gui/methods/hdbscan/tree_chart.h"
#include "gui/paint/cluster_colors.h"

namespace lloyd {
namespace {

using namespace hdbscan;

/// Up to this many edges, the tree is drawn boldly, and also while the level is dragged.
constexpr std::size_t fewEdges = 3000;

QString distanceText(const TreeClusters& clusters, const Subject& subject) {
    return formatNumber(distanceOf(clusters.cut.limit, subject.info), 4) + ' ' + subject.words.unit;
}

QString growthCaption(const TreeClusters& clusters, const Subject& subject) {
    const std::size_t added = clusters.edgesBelow(), all = clusters.tree().hierarchy->edges.size();
    const std::size_t drawn = all - clusters.sketch->firstEdge;
    const QString joined =
        added == all
            ? QString("The spanning tree is whole: its longest edge is %1.").arg(distanceText(clusters, subject))
            : QString("The spanning tree has %1 of its edges, up to %2. They join %3 of %4 or more.")
                  .arg(added * 1000 > all * 999 ? "all but " + formatCount(all - added)
                                                : formatShare(static_cast<double>(added) / all),
                       distanceText(clusters, subject), formatCount(clusters.count(), "group"),
                       formatCount(clusters.source->used.leastSize, subject.words.item));
    return drawn == all ? joined : joined + QString(" Only its %1 longest edges are drawn.").arg(formatCount(drawn));
}

QString resultCaption(const Moment& moment, const TreeClusters& clusters) {
    const Subject& subject = *moment.subject();
    const QString found = formatCount(clusters.count(), "cluster");
    const QString chosen = moment.frame()->step == &steps::cut
                               ? QString("A cut at %1 gives %2").arg(distanceText(clusters, subject), found)
                           : clusters.source->rule.kind == ClusterSelection::Leaf
                               ? "The tree's finest branches give " + found
                               : "The tree's most stable branches give " + found;
    const QString noise = formatCount(moment.frame()->noise, subject.words.item);
    return QString("%1, with %2 as noise.%3")
        .arg(chosen, noise, clusters.shaded && clusters.count() > 0 ? " Fainter points belong less firmly." : "");
}

} // namespace

const TreeClusters* treeClustersAt(const Moment& moment) {
    return moment.frame() ? dynamic_cast<const TreeClusters*>(moment.frame()->shown.get()) : nullptr;
}

QString HdbscanView::caption(const Moment& moment) const {
    const TreeClusters& clusters = *treeClustersAt(moment);
    const Subject& subject = *moment.subject();
    if (moment.frame()->step == &steps::measure)
        return QString("Each %1's core distance reaches its nearest %2, itself included. No edge from it counts as "
                       "shorter than that, so sparse places join late.")
            .arg(subject.words.item, formatCount(clusters.source->used.minSamples));
    return moment.frame()->step == &steps::grow ? growthCaption(clusters, subject) : resultCaption(moment, clusters);
}

bool HdbscanView::colorPoints(const Moment& moment, const ClusterStyles& styles, const Theme& theme,
                              PointsArtist::Request& request) const {
    const TreeClusters& clusters = *treeClustersAt(moment);
    if (!clusters.shaded) return false;
    constexpr float faintest = 0.55F;
    request.labelling = {.clusters = clusters.shaded};
    for (const int id : clusters.ids)
        for (int weaker = TreeClusters::shades - 1; weaker >= 0; --weaker)
            request.palette.push_back(blend(colorOfCluster(moment.run->colors, styles, id), theme.paper,
                                            faintest * weaker / (TreeClusters::shades - 1))
                                          .rgb());
    request.palette.push_back(clusterColor(-1));
    return true;
}

void HdbscanView::paintUnder(QPainter& painter, const PointsScene& scene, const Pins&, const Theme& theme) const {
    const TreeClusters* clusters = treeClustersAt(scene.moment);
    if (!clusters || scene.space.embedding) return;
    const Step* step = scene.moment.frame()->step;
    const bool few = clusters->tree().hierarchy->edges.size() <= fewEdges;
    if (step != &steps::grow && (step != &steps::cut || !few)) return;

    const Sketch& sketch = *clusters->sketch;
    const std::size_t columns = scene.moment.subject()->info.columns;
    const std::size_t count = std::max(clusters->edgesBelow(), sketch.firstEdge) - sketch.firstEdge;
    std::vector<QPointF> ends(2 * count);
    for (std::size_t i = 0; i < ends.size(); ++i)
        ends[i] = scene.viewport.projection.map(scene.space.place({&sketch.edgeEnds[i * columns], columns}));
    // A cosmetic pen of one pixel takes Qt's quick path.
    painter.setPen(QPen(withOpacity(theme.ink, few ? 0.8 : 0.3), 0));
    painter.drawLines(ends.data(), static_cast<int>(count));
}

QWidget* HdbscanView::makeChart(Document& document) const {
    return new TreeChart(document);
}

} // namespace lloyd
