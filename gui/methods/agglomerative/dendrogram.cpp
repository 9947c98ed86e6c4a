#include "gui/methods/agglomerative/dendrogram.h"

#include "app/io/number_text.h"
#include "app/render/ticks.h"
#include "app/subjects/subject.h"
#include "gui/paint/marks.h"

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

using agglomerative::Hierarchy;

QString tickText(double height) {
    return height >= 1000 && height < 1e15 ? formatCompact(height) : formatNumber(height, 4);
}

/// A large size is rounded to two digits, so that it takes little of the chart's height.
QString sizeText(double size) {
    return '(' + formatCompact(size < 1000 ? size : QString::number(size, 'g', 2).toDouble()) + ')';
}

double handleWidth(const QFontMetricsF& metrics) {
    return metrics.horizontalAdvance("cut ↕") + 12;
}

} // namespace

std::size_t Dendrogram::leavesFor(const Hierarchy& hierarchy, std::size_t k, double width, const Theme& theme) {
    const double line = QFontMetricsF(theme.smallFont).height(), room = std::max(width - 9 * line, 2 * line);
    const auto labelled = static_cast<std::size_t>(room / line), most = static_cast<std::size_t>(room / 3);
    if (hierarchy.distinct <= most) return hierarchy.distinct;
    return k < labelled ? labelled : std::min(2 * k, most);
}

Dendrogram::Dendrogram(const Hierarchy& hierarchy, const Subject& subject, std::size_t leaves, const QRectF& area,
                       const Theme& theme)
    : m_hierarchy(hierarchy),
      m_theme(theme),
      m_leaves(leaves),
      m_greatest(hierarchy.heightAt(1) / 0.88),
      m_rootScale(hierarchy.heightAt(leaves / 2) < m_greatest / 8),
      m_noun(QString(subject.words.row).toLower()),
      m_order(leaves) {
    const QFontMetricsF metrics(theme.smallFont);
    const double axis = std::max(metrics.horizontalAdvance(tickText(tickStep(m_greatest, 1))),
                                 metrics.horizontalAdvance(tickText(tickStep(m_greatest, 200)))) +
                        14;
    m_box = area.adjusted(axis, 0, -handleWidth(metrics) - 2, 0);
    std::iota(m_order.begin(), m_order.end(), 0);
    std::ranges::sort(m_order, {}, [&](std::size_t leaf) { return hierarchy.branches[leaf].start; });

    const double slot = m_box.width() / static_cast<double>(leaves);
    double widest = 0;
    if (slot >= 0.85 * metrics.height()) {
        const std::vector<double> sizes = hierarchy.sizes(leaves);
        for (const std::size_t leaf : m_order) {
            const std::size_t row = hierarchy.order.rowAt[hierarchy.branches[leaf].start];
            m_labels << (sizes[leaf] == 1 ? QString::number(subject.rowNumber(row)) : sizeText(sizes[leaf]));
            widest = std::max(widest, metrics.horizontalAdvance(m_labels.last()));
        }
    }
    m_upright = widest + 4 <= slot;
    m_box.adjust(0, 0, 0, -3 - (m_upright || m_labels.isEmpty() ? metrics.height() : widest));
    m_box.setSize(m_box.size().expandedTo({1, 1})); // A squeezed panel may be smaller than the margins.
    placeMerges();
}

void Dendrogram::placeMerges() {
    std::vector<Joint> joints(m_leaves);
    for (double index = 0.5; const std::size_t leaf : m_order)
        joints[leaf] = {
            {m_box.left() + index++ * m_box.width() / static_cast<double>(m_leaves), m_box.bottom()}, leaf, m_leaves};
    m_merges.resize(m_leaves);
    for (std::size_t cluster = m_leaves - 1; cluster > 0; --cluster) {
        const Hierarchy::Branch& branch = m_hierarchy.branches[cluster];
        Joint& joint = joints[branch.parent];
        m_merges[cluster] = {joint, joints[cluster]};
        joint.position = {(joint.position.x() + joints[cluster].position.x()) / 2, yOf(branch.height)};
        joint.madeAt = cluster;
    }
    m_merges[0] = {joints[0], joints[0]};
}

double Dendrogram::yOf(double height) const {
    const double share = height / m_greatest;
    return m_box.bottom() - m_box.height() * (m_rootScale ? std::sqrt(share) : share);
}

double Dendrogram::heightAt(double y) const {
    const double share = std::max(0.0, (m_box.bottom() - y) / m_box.height());
    return (m_rootScale ? share * share : share) * m_greatest;
}

double Dendrogram::yOfCut(std::size_t k) const {
    return (yOf(m_hierarchy.heightAt(k)) + (k > 1 ? yOf(m_hierarchy.heightAt(k - 1)) : m_box.top())) / 2;
}

QString Dendrogram::leavesText() const {
    if (m_leaves == m_hierarchy.distinct)
        return m_labels.isEmpty() ? "all merges" : "all merges, over the " + m_noun + "s’ numbers";
    return QString("the last %1 of %2%3")
        .arg(formatCount(static_cast<double>(m_leaves - 1)),
             formatCount(static_cast<double>(m_hierarchy.distinct - 1), "merge"),
             m_labels.isEmpty() ? "" : ", with sizes in brackets");
}

void Dendrogram::paint(QPainter& painter, std::size_t left, bool latest, const ColorOf& colorOf) const {
    painter.setFont(m_theme.smallFont);
    paintAxis(painter);
    paintLeaves(painter);
    // Every line is level or upright, and is both quicker and sharper without antialiasing.
    painter.setRenderHint(QPainter::Antialiasing, false);
    const auto draw = [&](QPointF from, QPointF to, std::size_t cluster, bool made, bool bold) {
        const QColor color =
            made ? QColor(colorOf(static_cast<int>(m_hierarchy.ownerOf(cluster, left)))) : m_theme.mutedInk;
        const bool roomy = m_box.width() > 6 * static_cast<double>(m_leaves);
        painter.setPen(QPen(color, bold ? 4 : (made && roomy ? 2 : 1)));
        painter.drawLine(from.toPoint(), to.toPoint());
    };
    for (std::size_t cluster = 0; cluster < m_leaves; ++cluster) {
        const auto& [heavier, lighter] = m_merges[cluster];
        const double y = cluster == 0 ? m_box.top() : yOf(m_hierarchy.heightAt(cluster));
        const bool bold = latest && cluster == left;
        draw({heavier.position.x(), y}, {lighter.position.x(), y}, cluster, cluster >= left, bold);
        for (const Joint& joint : {heavier, lighter})
            draw(joint.position, {joint.position.x(), y}, joint.cluster, joint.madeAt >= left, bold);
    }
}

std::vector<double> Dendrogram::ticks() const {
    const double room = 1.4 * QFontMetricsF(m_theme.smallFont).height();
    if (!m_rootScale) return ticksBetween(0, m_greatest, tickStep(m_greatest, std::min(m_box.height() / room, 6.0)));
    // From the top down, each round height gets a tick if it keeps clear of the one above and of 0.
    std::vector<double> chosen{0};
    double tick = tickStep(m_greatest, 2.5);
    while (yOf(tick) + room < yOf(0)) {
        if (chosen.size() == 1 || yOf(chosen.back()) + room < yOf(tick)) chosen.push_back(tick);
        tick = tickStep(tick, 2.6);
    }
    return chosen;
}

void Dendrogram::paintAxis(QPainter& painter) const {
    for (const double tick : ticks()) {
        painter.setPen(tick == 0 ? m_theme.rule : m_theme.grid);
        painter.drawLine(QLineF(m_box.left(), yOf(tick), m_box.right(), yOf(tick)).toLine());
        painter.setPen(m_theme.mutedInk);
        paintText(painter, {m_box.left() - 5, yOf(tick)}, Qt::AlignRight | Qt::AlignVCenter, tickText(tick));
    }
}

void Dendrogram::paintLeaves(QPainter& painter) const {
    painter.setPen(m_theme.mutedInk);
    for (double index = 0.5; const QString& label : m_labels) {
        painter.save();
        painter.translate(m_box.left() + index++ * m_box.width() / static_cast<double>(m_leaves), m_box.bottom() + 3);
        if (!m_upright) painter.rotate(-90);
        paintText(painter, {}, m_upright ? Qt::AlignHCenter | Qt::AlignTop : Qt::AlignRight | Qt::AlignVCenter, label);
        painter.restore();
    }
}

void Dendrogram::paintCut(QPainter& painter, double y, std::size_t numbered, bool focused,
                          const ColorOf& colorOf) const {
    const QFontMetricsF metrics(m_theme.smallFont);
    y = std::round(std::clamp(y, m_box.top(), m_box.bottom()));
    painter.setPen(QPen(m_theme.ink, 1, Qt::DashLine));
    painter.drawLine(QLineF(m_box.left(), y, m_box.right() + 2, y));
    painter.setRenderHint(QPainter::Antialiasing);
    const auto paintPlate = [&](double middle, double width, const QColor& color, const QString& text) {
        QRectF plate(0, 0, width, metrics.height());
        plate.moveCenter({middle, y + 0.5});
        painter.setBrush(color);
        painter.drawRoundedRect(plate, 4, 4);
        painter.setPen(inkOn(color));
        paintText(painter, plate.center(), Qt::AlignCenter, text);
    };
    painter.setPen(focused ? QPen(m_theme.accent, 2.5) : QPen(Qt::NoPen));
    paintPlate(m_box.right() + 2 + handleWidth(metrics) / 2, handleWidth(metrics), m_theme.ink, "cut ↕");

    if (numbered > m_leaves) return;
    // A cluster's stem rises from the last of its merges.
    std::vector<std::pair<double, std::size_t>> stems;
    for (std::size_t cluster = 0; cluster < numbered; ++cluster) {
        const auto& [heavier, lighter] = m_merges[cluster];
        if (cluster > 0 && heavier.madeAt >= numbered) stems.emplace_back(heavier.position.x(), heavier.cluster);
        if (lighter.madeAt >= numbered) stems.emplace_back(lighter.position.x(), lighter.cluster);
    }
    std::ranges::sort(stems);
    const double width = metrics.horizontalAdvance(QString::number(numbered - 1)) + 6;
    const auto overlap = [&](const auto& a, const auto& b) { return b.first - a.first < 0.75 * width; };
    if (std::ranges::adjacent_find(stems, overlap) != stems.end()) return;
    for (const auto& [x, cluster] : stems) {
        painter.setPen(Qt::NoPen);
        paintPlate(x, width, colorOf(static_cast<int>(cluster)), QString::number(cluster));
    }
}

} // namespace lloyd
