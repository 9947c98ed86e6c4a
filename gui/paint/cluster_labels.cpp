#include "gui/paint/cluster_labels.h"

#include "gui/paint/points_scene.h"

#include <algorithm>

namespace lloyd {

ClusterLabels::ClusterLabels(const std::vector<ClusterLabel>& labels, QSize room, const Theme& theme)
    : m_theme(theme), m_font(theme.smallFont) {
    m_font.setBold(true);
    const QRectF bounds(QPointF(), room);
    const double line = QFontMetricsF(m_font).height(), radius = Pins::numberedRadius(labels.size(), room, theme);
    std::vector<ClusterLabel> stemmed;
    for (const ClusterLabel& label : labels) {
        if (!bounds.contains(label.position)) continue;
        const auto covers = [&](const Placed& pin) {
            return QLineF(pin.label.position, label.position).length() < 1.9 * radius;
        };
        if (!label.pinned || std::ranges::any_of(m_placed, covers))
            stemmed.push_back(label);
        else
            m_placed.push_back({label, {label.position - 0.75 * QPointF(line, line), 1.5 * QSizeF(line, line)}, false});
    }
    for (const ClusterLabel& label : stemmed) placeOnStem(label, bounds);
    for (Placed& placed : m_placed)
        if (!placed.label.name.isEmpty()) placeName(placed, bounds);
}

bool ClusterLabels::isFree(const QRectF& area) const {
    return std::ranges::none_of(
        m_placed, [&](const Placed& other) { return other.mark.intersects(area) || other.plate.intersects(area); });
}

/// A number stands on a stem, since it would hide the whole of a tight cluster.
void ClusterLabels::placeOnStem(const ClusterLabel& label, const QRectF& bounds) {
    const QFontMetricsF metrics(m_font);
    const double line = metrics.height();
    QRectF mark(0, 0, std::max(metrics.horizontalAdvance(QString::number(label.number)) + 8, line + 3), line + 3);
    for (const double stem : {1.5 * line, 2.6 * line}) {
        for (const double angle : {90, 270, 180, 0, 45, 135, 315, 225}) {
            mark.moveCenter(label.position + QLineF::fromPolar(stem, angle).p2());
            if (bounds.contains(mark) && isFree(mark)) return m_placed.push_back({label, mark, true});
        }
    }
}

void ClusterLabels::placeName(Placed& placed, const QRectF& bounds) const {
    const QFontMetricsF metrics(m_font);
    QString& name = placed.label.name;
    name = metrics.elidedText(name.simplified(), Qt::ElideRight, std::min(bounds.width() / 2, 18 * metrics.height()));
    const QSizeF size(metrics.horizontalAdvance(name) + 10, metrics.height() + 3);
    const QSizeF reach = (size + placed.mark.size()) / 2 + QSizeF(2, 2);
    for (const QPointF side : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1), QPointF(1, 1),
                               QPointF(-1, 1), QPointF(1, -1), QPointF(-1, -1)}) {
        QRectF plate(QPointF(), size);
        plate.moveCenter(placed.mark.center() + QPointF(side.x() * reach.width(), side.y() * reach.height()));
        if (!bounds.contains(plate) || !isFree(plate)) continue;
        placed.plate = plate;
        return;
    }
}

void ClusterLabels::paint(QPainter& painter) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(m_font);
    const auto write = [&](const QRectF& area, const QString& text, const QColor& rim, const QColor& fill) {
        painter.setPen(QPen(rim, 1.3));
        painter.setBrush(fill);
        painter.drawRoundedRect(area, 4, 4);
        painter.setPen(inkOn(fill));
        paintText(painter, area.center(), Qt::AlignCenter, text);
    };
    for (const auto& [label, mark, stemmed, plate] : m_placed) {
        if (stemmed) {
            // A rim of paper sets the number off from the points of its own colour.
            write(mark.adjusted(-2, -2, 2, 2), {}, m_theme.paper, m_theme.paper);
            painter.setPen(QPen(m_theme.ink, 1.3));
            QLineF stem(mark.center(), label.position);
            if (label.pinned) stem.setLength(stem.length() - 0.7 * mark.height()); // It ends at the pins' rim.
            painter.drawLine(stem);
            write(mark, QString::number(label.number), m_theme.ink, label.color);
        }
        if (!plate.isEmpty())
            write(plate, label.name, label.color == m_theme.paper ? m_theme.rule : label.color,
                  withOpacity(m_theme.paper, 0.9));
    }
    painter.restore();
}

std::optional<ClusterLabel> ClusterLabels::at(QPointF position) const {
    for (const auto& [label, mark, stemmed, plate] : m_placed)
        if (mark.contains(position) || plate.contains(position)) return label;
    return std::nullopt;
}

} // namespace lloyd
