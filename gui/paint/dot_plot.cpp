#include "gui/paint/dot_plot.h"

#include "app/io/number_text.h"
#include "app/render/ticks.h"
#include "gui/paint/chart.h"
#include "gui/paint/marks.h"

#include <algorithm>
#include <cmath>

namespace lloyd {

DotPlot::DotPlot(const QRectF& area, QStringList captions, const std::vector<Value>& values, bool whole, Theme theme)
    : m_area(area),
      m_captions(std::move(captions)),
      m_theme(std::move(theme)),
      m_line(QFontMetricsF(m_theme.smallFont).height()),
      m_values(values),
      m_whole(whole),
      m_pitch(0.6 * m_line),
      m_centers(values.size(), QPointF(NAN, NAN)) {
    m_box = area.adjusted(0, 1.2 * m_line, 0, -1.3 * m_line);
    std::vector<int> order;
    for (int i = 0; i < std::ssize(values); ++i)
        if (std::isfinite(values[i].value)) order.push_back(i);
    if (order.empty()) return;
    std::ranges::stable_sort(order, {}, [&](int i) { return values[i].value; });

    const double least = values[order.front()].value, greatest = values[order.back()].value;
    m_logarithmic = !whole && least > 0 && greatest > 5 * least;
    m_low = levelOf(least);
    // Labels have four digits, so those of a narrower range could not be told apart.
    const double leastRange = whole || greatest == 0 ? 4 : std::abs(levelOf(greatest)) / 50;
    m_high = std::max(levelOf(greatest), m_low + leastRange);

    struct Pile {
        double x = -INFINITY;
        int count = 0;
    };
    std::vector<Pile> lastPiles(m_captions.size());
    std::vector<int> storeys(values.size());
    for (const int i : order) {
        Pile& pile = lastPiles[values[i].row];
        if (const double x = xOf(values[i].value); x - pile.x > 0.85 * m_pitch) pile = {x};
        m_centers[i].setX(pile.x);
        storeys[i] = pile.count++;
    }
    // All piles use the same vertical spacing, so that their heights can be compared.
    const double room = std::max(rowBox(0).height() - 1.3 * m_line - m_pitch, 0.0);
    const double rise = std::min(m_pitch, room / std::max(std::ranges::max(storeys), 1));
    for (const int i : order) m_centers[i].setY(rowBox(values[i].row).bottom() - 1 - m_pitch / 2 - storeys[i] * rise);
}

QRectF DotPlot::rowBox(int row) const {
    const double height = m_box.height() / static_cast<double>(m_captions.size());
    const double gap = 0.5 * m_line;
    return {m_box.left(), m_box.top() + row * height + gap, m_box.width(), height - gap};
}

double DotPlot::levelOf(double value) const {
    return m_logarithmic ? std::log10(value) : value;
}

double DotPlot::xOf(double value) const {
    const double margin = 1.5 * m_line;
    return std::lerp(m_box.left() + margin, m_box.right() - margin, (levelOf(value) - m_low) / (m_high - m_low));
}

std::vector<double> DotPlot::ticks() const {
    const double step = std::max(tickStep(m_high - m_low, m_box.width() / (4 * m_line)), m_whole ? 1.0 : 0.0);
    if (!m_logarithmic) return ticksBetween(m_low, m_high, step);
    std::vector<double> values;
    for (const double decade : ticksBetween(std::floor(m_low), m_high, std::max(step, 1.0)))
        for (const double multiple : {1, 2, 5}) values.push_back(multiple * std::pow(10, decade));
    // Over many decades there is room for their powers of ten alone.
    std::erase_if(values, [&](double value) {
        const double level = levelOf(value);
        return level < m_low || level > m_high || (step > 0.5 && std::abs(level - std::round(level)) > 0.1);
    });
    return values;
}

int DotPlot::indexAt(QPointF position) const {
    int nearest = -1;
    double reach = m_line;
    for (int i = 0; i < std::ssize(m_centers); ++i) {
        if (const double distance = QLineF(position, m_centers[i]).length(); distance < reach) {
            reach = distance;
            nearest = i;
        }
    }
    return nearest;
}

void DotPlot::paint(QPainter& painter, const QString& title, const QString& reading, int chosen) const {
    paintChartHeading(painter, m_area, title, reading, m_theme);
    if (m_low == m_high) return;
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (int row = 0; row < m_captions.size(); ++row) {
        const QRectF box = rowBox(row);
        painter.fillRect(box, withOpacity(m_theme.ink, 0.06)); // Ties the caption to its own dots.
        painter.setPen(m_theme.rule);
        painter.drawLine(box.bottomLeft(), box.bottomRight());
        painter.setPen(m_theme.ink);
        paintText(painter, box.topRight() + m_line * QPointF(-0.5, 0.2), Qt::AlignRight | Qt::AlignTop,
                  m_captions[row]);
    }
    painter.setPen(m_theme.mutedInk);
    for (const double tick : ticks()) {
        const QPointF foot(xOf(tick), m_box.bottom());
        painter.drawLine(foot, foot + QPointF(0, 3));
        paintText(painter, foot + QPointF(0, 0.3 * m_line), Qt::AlignHCenter | Qt::AlignTop, formatCompact(tick));
    }

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (std::size_t i = 0; i < m_centers.size(); ++i) {
        painter.setBrush(m_values[i].poor ? QColor(0xe69f00) : m_theme.accent);
        if (!std::isnan(m_centers[i].x())) painter.drawEllipse(m_centers[i], 0.44 * m_pitch, 0.44 * m_pitch);
    }
    if (chosen < 0 || std::isnan(m_centers[chosen].x())) return;
    painter.setPen(QPen(m_theme.paper, 1.5));
    painter.setBrush(m_theme.ink);
    painter.drawEllipse(m_centers[chosen], 0.5 * m_pitch + 2.5, 0.5 * m_pitch + 2.5);
}

} // namespace lloyd
