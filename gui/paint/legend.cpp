#include "gui/paint/legend.h"

#include "app/io/number_text.h"
#include "app/render/axis_ticks.h"
#include "app/render/ticks.h"
#include "app/tables/prepare/column_values.h"
#include "compute/image/color_spaces.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/marks.h"

#include <QtMath>

namespace lloyd {
namespace {

constexpr int mostLines = 3;
constexpr double gap = 14, dotRoom = 13;

QString agreementText(double agreement) {
    return "ARI " + formatAgreement(agreement);
}

Argb rampColor(float position, const Theme& theme) {
    const bool dark = theme.paper.lightness() < 128;
    const float lightness = dark ? std::lerp(0.48F, 0.92F, position) : std::lerp(0.34F, 0.84F, position);
    const float hue = qDegreesToRadians(std::lerp(310.0F, 100.0F, position));
    const float chroma = 0.09F + 0.3F * (position - 0.45F) * (position - 0.45F); // sRGB has no stronger teal.
    const Triple light = lightOfOklab({lightness, chroma * std::cos(hue), chroma * std::sin(hue)});
    return 0xff000000 | levelOf(light.x) << 16 | levelOf(light.y) << 8 | levelOf(light.z);
}

/// Returns the values to write under a ramp, the most wanted first. A tick's position is its value.
std::vector<Tick> rampTicks(const Shading& shading) {
    const std::vector<double>& stops = shading.stops;
    const double low = stops.front(), high = stops.back();
    if (!shading.byRank() && high > low) {
        const double step = tickStep(high - low, shading.dates ? 6 : 8);
        std::vector<Tick> ticks = shading.dates ? timeTicks(low, high, step) : ticksOf(low, high, step);
        if (ticks.size() > 1) return ticks;
    }
    std::vector<Tick> ticks;
    const ColumnValues column{.kind = shading.dates ? ValueKind::Date : ValueKind::Number, .low = low, .high = high};
    for (const std::size_t quarter : {0, 4, 2, 1, 3}) {
        const double value = stops[quarter * (stops.size() - 1) / 4];
        ticks.push_back({value, valueText(column, value)});
    }
    return ticks;
}

} // namespace

std::vector<Argb> shadingColors(const Shading& shading, const Theme& theme) {
    std::vector<Argb> colors(Grouping::mostGroups, clusterColor(-1));
    for (int group = 0; group < shading.groups->names.size(); ++group) colors[group] = clusterColor(group);
    for (int level = 0; level < Shading::rampLevels && !shading.stops.empty(); ++level)
        colors[level] = rampColor(static_cast<float>(level) / (Shading::rampLevels - 1), theme);
    return colors;
}

Legend::Legend(const Shading& shading, double width, const Theme& theme)
    : m_shading(shading),
      m_theme(theme),
      m_line(QFontMetricsF(theme.smallFont).height() + 2),
      m_width(width),
      m_next(0, 4 + m_line / 2) {
    const QFontMetricsF metrics(theme.smallFont);
    const double room = width - metrics.horizontalAdvance(agreementText(-1)) - gap;
    add(metrics.elidedText(shading.groups->title, Qt::ElideRight, room / 3) + (shading.byRank() ? ", by rank:" : ":"),
        -1);
    shading.stops.empty() ? addGroups(room) : addRamp();
}

void Legend::add(const QString& text, int group) {
    m_entries.push_back({m_next, text, group});
    m_next.rx() += (group < 0 ? 0 : dotRoom) + QFontMetricsF(m_theme.smallFont).horizontalAdvance(text) + gap;
}

void Legend::addGroups(double room) {
    const QFontMetricsF metrics(m_theme.smallFont);
    const double roomForRest = metrics.horizontalAdvance("and 000 more");
    QStringList names = m_shading.groups->names;
    const qsizetype groups = names.size();
    if (!m_shading.rest.isEmpty()) names << m_shading.rest;
    for (int group = 0, line = 1; group < names.size(); ++group) {
        const QString name = metrics.elidedText(names[group], Qt::ElideRight, room / 2);
        const double end = m_next.x() + dotRoom + metrics.horizontalAdvance(name);
        if (line == mostLines && end + gap + roomForRest > room)
            return add("and " + formatCount(static_cast<double>(names.size() - group)) + " more", -1);
        if (end > room) m_next = {0, 4 + (line++ + 0.5) * m_line};
        add(name, group < groups ? group : Shading::restLabel);
    }
}

void Legend::addRamp() {
    const double roomForRest = QFontMetricsF(m_theme.smallFont).horizontalAdvance(m_shading.rest) + dotRoom + gap;
    const double length = std::clamp(m_width - m_next.x() - roomForRest, 2 * m_line, 24 * m_line);
    m_ramp = {m_next.x(), m_next.y() - 0.3 * m_line, length, 0.6 * m_line};
    m_next.rx() += length + gap;
    if (!m_shading.rest.isEmpty()) add(m_shading.rest, Shading::restLabel);
}

int Legend::height() const {
    return qCeil(m_entries.back().place.y() + m_line / 2 + (m_ramp.isEmpty() ? 0 : m_line));
}

void Legend::paintRamp(QPainter& painter) const {
    constexpr int steps = 16;
    QLinearGradient gradient(m_ramp.topLeft(), m_ramp.topRight());
    for (int step = 0; step <= steps; ++step)
        gradient.setColorAt(1.0 * step / steps, rampColor(static_cast<float>(step) / steps, m_theme));
    painter.fillRect(m_ramp, gradient);
    painter.setPen(m_theme.ink);
    const QFontMetricsF metrics(m_theme.smallFont);
    std::vector<QRectF> written;
    for (const auto& [value, text] : rampTicks(m_shading)) {
        const QPointF foot(m_ramp.left() + m_shading.positionOf(value) * m_ramp.width(), m_ramp.bottom());
        const double width = metrics.horizontalAdvance(text) + 8;
        const QRectF area(std::max(std::min(foot.x() - width / 2, m_width - width), 0.0), foot.y() + 2, width, m_line);
        if (std::ranges::any_of(written, std::bind_front(&QRectF::intersects, area))) continue;
        written.push_back(area);
        painter.drawLine(foot, foot + QPointF(0, 3));
        paintText(painter, area.center(), Qt::AlignCenter, text);
    }
}

void Legend::paint(QPainter& painter, QPointF corner, std::optional<double> agreement) const {
    painter.save();
    painter.translate(corner);
    painter.setFont(m_theme.smallFont);
    if (!m_ramp.isEmpty()) paintRamp(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<Argb> colors = shadingColors(m_shading, m_theme);
    for (const Entry& entry : m_entries) {
        QPointF place = entry.place;
        if (entry.group >= 0) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(QColor(colors[entry.group]));
            painter.drawEllipse(place + QPointF(4.5, 0), 4.5, 4.5);
            place.rx() += dotRoom;
        }
        painter.setPen(entry.group < 0 ? m_theme.mutedInk : m_theme.ink);
        paintText(painter, place, Qt::AlignLeft | Qt::AlignVCenter, entry.text);
    }
    painter.setPen(m_theme.ink);
    if (agreement)
        paintText(painter, {m_width, m_entries.front().place.y()}, Qt::AlignRight | Qt::AlignVCenter,
                  agreementText(*agreement));
    painter.restore();
}

} // namespace lloyd
