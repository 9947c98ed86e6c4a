#include "gui/methods/agglomerative/dendrogram_chart.h"

#include "app/document/document.h"
#include "app/io/number_text.h"
#include "app/runs/cluster_colors.h"
#include "compute/core/limits.h"
#include "compute/methods/agglomerative/frames.h"
#include "gui/paint/chart.h"
#include "gui/paint/marks.h"

#include <QMouseEvent>

#include <algorithm>

namespace lloyd {
namespace {

using namespace agglomerative;

constexpr int inset = 12;

} // namespace

DendrogramChart::DendrogramChart(Document& document)
    : SteeringChart("Dendrogram", "Each bar joins two clusters, at the height at which they merge. Drag the cut to "
                                  "change the number of clusters."),
      m_document(&document) {
    const auto refresh = [this] {
        if (!m_document->activity()) m_asked.reset();
        setAccessibleDescription(reading());
        update();
    };
    connect(&document.playback(), &Playback::frameChanged, this, refresh);
    connect(&document, &Document::annotationsChanged, this, refresh);
    connect(&document, &Document::activityChanged, this, refresh);
    refresh();
}

QSize DendrogramChart::minimumSizeHint() const {
    return {240, 8 * fontMetrics().height()};
}

const Cut* DendrogramChart::shownCut() const {
    const Frame* frame = m_document->playback().moment().frame();
    return frame ? dynamic_cast<const Cut*>(frame->shown.get()) : nullptr;
}

std::size_t DendrogramChart::k() const {
    return std::min<std::size_t>(m_document->playback().run()->settings.k(), shownCut()->hierarchy->distinct);
}

std::size_t DendrogramChart::leaves(const Theme& theme) const {
    const Hierarchy& hierarchy = *shownCut()->hierarchy;
    return m_drag ? std::min(m_drag->leaves, hierarchy.distinct)
                  : Dendrogram::leavesFor(hierarchy, k(), width(), theme);
}

std::optional<Dendrogram> DendrogramChart::dendrogram(const Theme& theme) const {
    const Hierarchy& hierarchy = *shownCut()->hierarchy;
    if (!std::isnormal(2 * hierarchy.heightAt(1))) return {};
    const QRectF area = QRectF(rect()).adjusted(4, QFontMetricsF(theme.smallFont).height() + inset + 2, -inset, -4);
    return Dendrogram(hierarchy, *m_document->playback().moment().subject(), leaves(theme), area, theme);
}

std::optional<double> DendrogramChart::yOf(double height) const {
    const Theme theme(palette(), font());
    const std::optional<Dendrogram> tree = shownCut() ? dendrogram(theme) : std::nullopt;
    return tree ? std::optional(tree->yOf(height)) : std::nullopt;
}

void DendrogramChart::cutInto(std::ptrdiff_t count) {
    const auto most = static_cast<std::ptrdiff_t>(std::min<std::size_t>(shownCut()->hierarchy->distinct, maxClusters));
    m_asked = std::clamp<std::ptrdiff_t>(count, 1, most);
    m_document->tune("k", static_cast<double>(*m_asked));
}

QString DendrogramChart::reading() const {
    if (!shownCut()) return {};
    const Hierarchy& hierarchy = *shownCut()->hierarchy;
    const QString clusters = formatCount(static_cast<double>(k()), "cluster");
    const QString low = formatNumber(hierarchy.heightAt(k()), 4);
    if (k() == 1) return clusters + " above " + low;
    return clusters + " from " + low + " to " + formatNumber(hierarchy.heightAt(k() - 1), 4);
}

void DendrogramChart::paintEvent(QPaintEvent*) {
    const Theme theme(palette(), font());
    QPainter painter(this);
    painter.fillRect(rect(), theme.paper);
    const Cut* cut = shownCut();
    if (!cut) return;
    const Moment& moment = m_document->playback().moment();
    const std::optional<Dendrogram> tree = dendrogram(theme);
    const QRectF heading = QRectF(rect()).adjusted(inset, 6, -inset, 0);
    QString title =
        "Merge height, " + moment.subject()->words.unit + (tree && tree->hasRootScale() ? " (√ scale)" : "");
    if (const QString longer = tree ? title + ": " + tree->leavesText() : title;
        QFontMetricsF(theme.smallFont).horizontalAdvance(longer + reading()) + 20 < heading.width())
        title = longer;
    paintChartHeading(painter, heading, title, reading(), theme);
    if (!tree) {
        paintText(painter, rect().center(), Qt::AlignCenter,
                  cut->hierarchy->distinct == 1 ? "There is nothing to merge." : "The heights cannot be drawn.");
        return;
    }
    const auto colorOf = [&](int id) {
        return colorOfCluster(moment.run->colors, m_document->annotations().styles, id);
    };
    tree->paint(painter, cut->left, moment.frame()->step == &steps::merge, colorOf);
    tree->paintCut(painter, m_drag ? tree->yOf(m_drag->height) : tree->yOfCut(k()), cut->left == k() ? k() : 0,
                   hasFocus(), colorOf);
}

void DendrogramChart::steer(int direction, bool far) {
    const int fewer = direction * (far ? 10 : 1); // A higher cut has fewer clusters.
    if (shownCut()) cutInto(static_cast<std::ptrdiff_t>(m_asked.value_or(k())) - fewer);
}

void DendrogramChart::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !shownCut()) return;
    m_drag = Drag{leaves(Theme(palette(), font())), 0};
    mouseMoveEvent(event);
}

void DendrogramChart::mouseMoveEvent(QMouseEvent* event) {
    const Theme theme(palette(), font());
    const std::optional<Dendrogram> tree = m_drag && shownCut() ? dendrogram(theme) : std::nullopt;
    if (!tree) return;
    // The cut stays among the merges that are drawn. Below them, a pixel would stand for thousands of clusters.
    m_drag->height = tree->heightAt(std::min(event->position().y(), tree->yOfCut(leaves(theme))));
    const std::size_t count = shownCut()->hierarchy->countAt(m_drag->height);
    cutInto(static_cast<std::ptrdiff_t>(std::min(count, m_drag->leaves)));
    update();
}

void DendrogramChart::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    m_drag.reset();
    update();
}

} // namespace lloyd
