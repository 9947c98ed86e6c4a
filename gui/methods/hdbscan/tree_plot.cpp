#include "gui/methods/hdbscan/tree_plot.h"

#include "app/io/number_text.h"
#include "app/render/ticks.h"
#include "compute/methods/hdbscan/tree_clusters.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/marks.h"

#include <algorithm>
#include <unordered_map>

namespace lloyd {
namespace {

using namespace hdbscan;

/// At most about `most` round numbers for a logarithmic axis.
std::vector<double> logTicks(double low, double high, double most) {
    const double decades = std::log10(high) - std::log10(low);
    if (decades < 1) return ticksBetween(low, high, tickStep(high - low, std::max(2.0, most / 2)));
    const std::vector<int> multiples = 3 * decades <= most   ? std::vector{1, 2, 5}
                                       : 2 * decades <= most ? std::vector{1, 3}
                                                             : std::vector{1};
    std::vector<double> ticks;
    const auto stride = static_cast<int>(std::ceil(decades / std::max(1.0, most)));
    for (auto power = static_cast<int>(std::floor(std::log10(low))); power <= std::log10(high); power += stride)
        for (const int multiple : multiples)
            if (const double tick = multiple * std::pow(10, power); tick >= low && tick <= high) ticks.push_back(tick);
    return ticks;
}

/// The part of a limb that is in a cluster.
struct Coloring {
    int id = -1;
    double top = 0; ///< A level.
};

std::vector<Coloring> coloringsOf(const TreeOutline& outline, const TreeClusters& clusters) {
    std::unordered_map<int, double> tops;
    for (const TreeOutline::Limb& limb : outline.limbs) tops[limb.id] = 0;
    for (int i = 0; i < clusters.count(); ++i)
        if (const auto found = tops.find(clusters.ids[i]); found != tops.end())
            found->second =
                std::min<double>(clusters.tree().branches[clusters.cut.clusters[i].branch].top, clusters.cut.limit);
    std::vector<Coloring> colorings;
    for (const TreeOutline::Limb& limb : outline.limbs) {
        const Coloring above = limb.parent < 0 ? Coloring() : colorings[limb.parent];
        const double top = tops[limb.id];
        colorings.push_back(above.id < 0 && top > limb.bottom ? Coloring{limb.id, top} : above);
    }
    return colorings;
}

} // namespace

TreePlot::TreePlot(const TreeOutline& outline, const QRectF& area, const Theme& theme)
    : m_outline(outline), m_theme(theme), m_area(area) {
    const QFontMetricsF metrics(theme.smallFont);
    m_ticks = logTicks(outline.low, outline.high, area.height() / (1.4 * metrics.height()));
    double widest = 0;
    for (const double tick : m_ticks) widest = std::max(widest, metrics.horizontalAdvance(formatNumber(tick, 4)));
    m_area.setLeft(area.left() + widest + 8);
}

double TreePlot::yOf(double distance) const {
    const double share = std::log(distance / m_outline.low) / std::log(m_outline.high / m_outline.low);
    return m_area.bottom() - std::clamp(share, 0.0, 1.0) * m_area.height();
}

double TreePlot::distanceAt(double y) const {
    const double share = std::clamp((m_area.bottom() - y) / m_area.height(), 0.0, 1.0);
    return m_outline.low * std::pow(m_outline.high / m_outline.low, share);
}

void TreePlot::paintAxis(QPainter& painter) const {
    painter.setFont(m_theme.smallFont);
    for (const double tick : m_ticks) {
        const double y = std::round(yOf(tick));
        painter.fillRect(QRectF(m_area.left(), y, m_area.width(), 1), m_theme.grid);
        painter.setPen(m_theme.mutedInk);
        paintText(painter, {m_area.left() - 6, y}, Qt::AlignRight | Qt::AlignVCenter, formatNumber(tick, 4));
    }
}

void TreePlot::paint(QPainter& painter, const TreeClusters& clusters, const PointsInfo& info,
                     const std::function<QRgb(int id)>& colorOfId) const {
    paintAxis(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor plain = blend(clusterColor(-1), m_theme.paper, 0.35F);
    const std::vector<Coloring> colorings = coloringsOf(m_outline, clusters);
    const auto colorOf = [&](std::size_t limb) {
        return colorings[limb].id < 0 ? plain : QColor(colorOfId(colorings[limb].id));
    };
    for (std::size_t i = 0; i < colorings.size(); ++i) {
        const TreeOutline::Limb& limb = m_outline.limbs[i];
        const double x = xOf(limb.center), top = yOf(limb.sections.front().distance);
        if (limb.parent >= 0) {
            painter.setPen(QPen(colorOf(limb.parent), 0));
            painter.drawLine(QPointF(x, top), QPointF(xOf(m_outline.limbs[limb.parent].center), top));
        }

        // Limbs take a little less than their slots, so that neighbours do not touch.
        const double clusterTop = colorings[i].id < 0 ? INFINITY : yOf(distanceOf(colorings[i].top, info));
        QPolygonF above, below;
        double drawnY = -INFINITY;
        const auto add = [&](QPolygonF& shape, double y, double half) {
            shape.prepend({x - half, y});
            shape.append({x + half, y});
        };
        for (const TreeOutline::Limb::Section& section : limb.sections) {
            const double y = yOf(section.distance), half = std::max(0.75, 0.44 * section.width * m_area.width());
            if (y < drawnY + 1 && &section != &limb.sections.back()) continue;
            if (y >= clusterTop && below.empty() && !above.empty()) {
                const double before = above.back().x() - x;
                const double between = std::lerp(before, half, (clusterTop - drawnY) / (y - drawnY));
                add(above, clusterTop, between);
                add(below, clusterTop, between);
            }
            add(y < clusterTop ? above : below, y, half);
            drawnY = y;
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(plain);
        painter.drawPolygon(above);
        painter.setBrush(colorOf(i));
        painter.drawPolygon(below);
    }
}

void TreePlot::paintLevel(QPainter& painter, double distance, bool handle, bool focused) const {
    const double y = yOf(distance);
    painter.setPen(QPen(m_theme.ink, handle ? 1.5 : 1, handle ? Qt::SolidLine : Qt::DashLine));
    painter.drawLine(QPointF(m_area.left(), y), QPointF(m_area.right(), y));
    if (!handle) return;
    painter.setBrush(focused ? m_theme.accent : m_theme.paper);
    painter.drawEllipse(QPointF(m_area.right(), y), 5, 5);
}

} // namespace lloyd
