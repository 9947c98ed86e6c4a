#include "gui/methods/agglomerative/agglomerative_view.h"

#include "app/io/number_text.h"
#include "compute/methods/agglomerative/frames.h"
#include "gui/methods/agglomerative/dendrogram_chart.h"
#include "gui/paint/cluster_colors.h"

namespace lloyd {
namespace {

using namespace agglomerative;

QString countOf(std::size_t count, const char* noun) {
    return formatCount(static_cast<double>(count), noun);
}

QString heightText(const Moment& moment, std::size_t count) {
    return formatNumber(cutOf(*moment.frame()).hierarchy->heightAt(count), 4) + ' ' + moment.subject()->words.unit;
}

QString startCaption(const Moment& moment) {
    const Hierarchy& hierarchy = *cutOf(*moment.frame()).hierarchy;
    constexpr std::array rules{"whose merging adds least to the sum of squares (Ward)",
                               "with the nearest two members (single linkage)",
                               "whose farthest members are nearest (complete linkage)",
                               "whose members are nearest on average (average linkage)"};
    return QString("Start: %1, one for each %2%3. Each step merges the two %4.")
        .arg(countOf(hierarchy.distinct, "cluster"), hierarchy.distinct < hierarchy.rows() ? "distinct " : "",
             moment.subject()->words.item, rules[static_cast<int>(hierarchy.linkage)]);
}

QString mergeCaption(const Moment& moment) {
    const Frame &frame = *moment.frame(), &before = *moment.frame(-1);
    const Cut& cut = cutOf(frame);
    const std::size_t merges = cutOf(before).left - cut.left;
    if (merges > 1 || !before.labelledBy)
        return QString("%1, at heights up to %2, left %3%4.")
            .arg(countOf(merges, "merge"), heightText(moment, cut.left), countOf(cut.left, "cluster"),
                 cut.mosaic ? ": too many to list, and their colours repeat" : "");
    const std::uint32_t parent = cut.hierarchy->branches[cut.left].parent;
    const char* noun = moment.subject()->words.item;
    return QString("Merge: cluster %1 (%2, marked) joined cluster %3 (%4) at a height of %5, leaving %6.")
        .arg(QString::number(cut.left), formatCount(before.sizes[cut.left], noun), QString::number(parent),
             formatCount(before.sizes[parent], noun), heightText(moment, cut.left), countOf(cut.left, "cluster"));
}

QString cutCaption(const Moment& moment) {
    const std::size_t left = cutOf(*moment.frame()).left;
    return QString("Cut: %1, merged up to %2.%3 Drag the cut to change k.")
        .arg(countOf(left, "cluster"), heightText(moment, left),
             left > 1 ? " The next merge would be at " + heightText(moment, left - 1) + '.' : "");
}

} // namespace

QString AgglomerativeView::caption(const Moment& moment) const {
    const Step* step = moment.frame()->step;
    if (step == &steps::start) return startCaption(moment);
    return step == &steps::cut ? cutCaption(moment) : mergeCaption(moment);
}

QString AgglomerativeView::position(const Moment& moment) const {
    const Frame& frame = *moment.frame();
    return countOf(cutOf(frame).left, "cluster") + " · " + QString(frame.step->name).toLower();
}

Formula AgglomerativeView::formula(const Moment& moment) const {
    using enum Term::Kind;
    const Term height{"h(A, B) = "}, distance{"‖a − b‖"};
    switch (static_cast<Linkage>(moment.run->settings["linkage"])) {
    case Linkage::Single: return {height, {"min", "a∈A, b∈B", "", Operator}, distance};
    case Linkage::Complete: return {height, {"max", "a∈A, b∈B", "", Operator}, distance};
    case Linkage::Average:
        return {
            height, {"", "|A| |B|", "1", Fraction}, {"∑", "a∈A", "", Operator}, {"∑", "b∈B", "", Operator}, distance};
    case Linkage::Ward: break;
    }
    return {height, {"", "|A| + |B|", "2 |A| |B|", RootOfFraction}, {"‖μ", "A"}, {" − μ", "B"}, {"‖"}};
}

bool AgglomerativeView::colorPoints(const Moment& moment, const ClusterStyles& styles, const Theme& theme,
                                    PointsArtist::Request& request) const {
    const Frame &frame = *moment.frame(), *before = moment.frame(-1);
    const Cut& cut = cutOf(frame);
    request.labelling.clusters = cut.mosaic ? cut.mosaic : frame.shown;
    for (const int id : request.labelling.clusters->ids)
        request.palette.push_back(colorOfCluster(moment.run->colors, styles, id));
    // In a single merge, only the rows of the cluster that has joined another change their label.
    if (frame.step == &steps::merge && before->labelledBy && cutOf(*before).left == cut.left + 1) {
        request.labelling.before = before->labelledBy;
        request.highlight = theme.ink.rgb();
    }
    return true;
}

QWidget* AgglomerativeView::makeChart(Document& document) const {
    return new DendrogramChart(document);
}

} // namespace lloyd
