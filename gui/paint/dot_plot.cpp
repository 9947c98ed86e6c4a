#include "gui/paint/dot_plot.h"

#include "gui/format.h"
#include "gui/paint/chart.h"
#include "gui/paint/marks.h"
#include "gui/paint/ticks.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace lloyd {

DotPlot::DotPlot(const QRectF& area, QStringList captions, const std::vector<Value>& values, bool whole, Theme theme)
    : m_area(area),
      m_captions(std::move(captions)),
      m_theme(std::move(theme)),
      m_line(QFontMetricsF(m_theme.smallFont).height()),
      m_values(values),
      m_centers(values.size(), QPointF(NAN, NAN)) {
    m_box = area.adjusted(0, 1.2 * m_line, 0, -1.3 * m_line);
    std::vector<int> order;
    for (int i = 0; i < std::ssize(values); ++i)
        if (std::isfinite(values[i].value)) order.push_back(i);
    if (order.empty()) return;
    std::ranges::stable_sort(order, {}, [&](int i) { return values[i].value; });

    const double least = values[order.front()].value, greatest = values[order.back()].value;
    m_logarithmic = !whole && least > 0 && greatest > 5 * least;
    const double low = levelOf(least), high = levelOf(greatest);
    // Labels have four digits, so narrower bins could not be told apart.
    m_binSize = std::max(tickStep(std::max(high - low, high / 50), m_box.width() / (2 * m_line)), whole ? 1.0 : 0.0);
    m_low = std::round(low / m_binSize) * m_binSize;
    const auto binOf = [this](double value) {
        return std::max(static_cast<int>((levelOf(value) - m_low) / m_binSize + 0.5), 0);
    };
    m_bins = std::max(binOf(greatest) + 1, 5);

    std::map<std::pair<int, int>, std::vector<int>> piles;
    int fullest = 0;
    for (const int i : order) {
        std::vector<int>& pile = piles[{values[i].row, binOf(values[i].value)}];
        pile.push_back(i);
        fullest = std::max(fullest, static_cast<int>(pile.size()));
    }
    // The largest dots at which the fullest bin fits, in piles that are no wider than that needs.
    const double binWidth = m_box.width() / m_bins, height = rowBox(0).height() - 1.7 * m_line;
    const auto fitting = [this](double length) { return std::max(static_cast<int>(length / m_pitch), 1); };
    m_pitch = 0.8 * m_line;
    while (m_pitch > 1.5 && fitting(binWidth - 3) * fitting(height) < fullest) m_pitch -= 0.25;
    const int across = (fullest + fitting(height) - 1) / fitting(height);
    for (const auto& [place, pile] : piles) {
        const QPointF foot(m_box.left() + (place.second + 0.5) * binWidth, rowBox(place.first).bottom() - 1);
        const int count = static_cast<int>(pile.size());
        for (int i = 0; i < count; ++i) {
            const int level = i / across;
            m_centers[pile[i]] =
                foot + m_pitch * QPointF(i % across - (std::min(across, count) - 1) / 2.0, -level - 0.5);
        }
    }
}

QRectF DotPlot::rowBox(int row) const {
    const double height = m_box.height() / static_cast<double>(m_captions.size());
    return {m_box.left(), m_box.top() + row * height, m_box.width(), height};
}

double DotPlot::levelOf(double value) const {
    return m_logarithmic ? std::log10(value) : value;
}

std::vector<double> DotPlot::ticks() const {
    const double high = m_low + (m_bins - 1) * m_binSize;
    const double step = std::max(tickStep(m_bins * m_binSize, m_box.width() / (4 * m_line)), m_binSize);
    if (!m_logarithmic) return ticksBetween(m_low, high, step);
    std::vector<double> values;
    for (const double decade : ticksBetween(std::floor(m_low), high, std::max(step, 1.0)))
        for (const double multiple : {1, 2, 5}) values.push_back(multiple * std::pow(10, decade));
    // Over many decades there is room for their powers of ten alone.
    std::erase_if(values, [&](double value) {
        const double level = levelOf(value);
        return level < m_low || level > high || (step > 0.5 && std::abs(level - std::round(level)) > 0.1);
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
    if (m_bins == 0) return;
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (int row = 0; row < m_captions.size(); ++row) {
        const QRectF box = rowBox(row);
        painter.setPen(m_theme.rule);
        painter.drawLine(box.bottomLeft(), box.bottomRight());
        painter.setPen(m_theme.ink);
        paintText(painter, box.topLeft() + QPointF(0, 0.5 * m_line), Qt::AlignLeft | Qt::AlignTop, m_captions[row]);
    }
    painter.setPen(m_theme.mutedInk);
    const double binWidth = m_box.width() / m_bins;
    for (const double tick : ticks()) {
        const QPointF foot(m_box.left() + ((levelOf(tick) - m_low) / m_binSize + 0.5) * binWidth, m_box.bottom());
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
