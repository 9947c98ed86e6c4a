#include "gui/methods/dbscan/k_distance_chart.h"

#include "app/document/document.h"
#include "app/io/number_text.h"
#include "app/render/ticks.h"
#include "compute/methods/dbscan/density_clusters.h"
#include "compute/methods/dbscan/scan.h"
#include "gui/methods/dbscan/dbscan_view.h"
#include "gui/paint/chart.h"

#include <QMouseEvent>

#include <numeric>

namespace lloyd {

/// Maps shares of the rows, and distances on a logarithmic scale, to positions.
struct KDistanceChart::Plot {
    QRectF box;
    double low, high;

    double x(double share) const { return box.left() + share * box.width(); }
    double y(double distance) const {
        return box.bottom() - box.height() * std::log(std::clamp(distance, low, high) / low) / std::log(high / low);
    }
    double distanceAt(double y) const {
        return low * std::pow(high / low, std::clamp((box.bottom() - y) / box.height(), 0.0, 1.0));
    }

    /// Round distances that are at least `spacing` pixels apart. Powers of ten come first, then fives and twos.
    std::vector<double> ticks(double spacing) const {
        std::vector<double> chosen;
        for (const int digit : {1, 5, 2}) {
            for (auto power = static_cast<int>(std::floor(std::log10(low))); power <= std::log10(high); ++power) {
                const double tick = digit * std::pow(10.0, power);
                const auto isApart = [&](double other) { return std::abs(y(other) - y(tick)) >= spacing; };
                if (tick >= low && tick <= high && std::ranges::all_of(chosen, isApart)) chosen.push_back(tick);
            }
        }
        return chosen;
    }

    void paintAxes(QPainter& painter, const QString& across, const Theme& theme) const {
        const double line = QFontMetricsF(theme.smallFont).height();
        for (const double tick : ticks(1.3 * line)) {
            painter.setPen(theme.grid);
            painter.drawLine(QLineF(box.left(), y(tick), box.right(), y(tick)));
            painter.setPen(theme.mutedInk);
            paintText(painter, {box.left() - 5, y(tick)}, Qt::AlignRight | Qt::AlignVCenter, formatCompact(tick));
        }
        painter.setPen(theme.rule);
        painter.drawLine(box.bottomLeft(), box.bottomRight());
        painter.setPen(theme.mutedInk);
        for (const int percent : {0, 25, 75, 100})
            paintText(painter, {x(percent / 100.0), box.bottom() + 3},
                      Qt::AlignTop | (percent == 100 ? Qt::AlignRight : Qt::AlignHCenter), QString("%1%").arg(percent));
        paintText(painter, {x(0.5), box.bottom() + 3}, Qt::AlignTop | Qt::AlignHCenter, across);
    }

    /// The area under the curve is filled as far as the rows are core rows.
    void paintCurve(QPainter& painter, const std::vector<double>& quantiles, double eps, const Theme& theme) const {
        QPolygonF curve, cores{box.bottomLeft()};
        for (int i = 0; i <= dbscan::KDistances::intervals; ++i) {
            const QPointF point(x(static_cast<double>(i) / dbscan::KDistances::intervals), y(quantiles[i]));
            const bool isLastCore = quantiles[i] <= eps && (quantiles.size() == i + 1U || quantiles[i + 1] > eps);
            if (i > 0 && i < dbscan::KDistances::intervals && !isLastCore &&
                (point - curve.last()).manhattanLength() < 6)
                continue;
            curve << point;
            if (quantiles[i] <= eps) cores << point;
        }
        cores << QPointF(cores.last().x(), box.bottom());
        painter.setPen(Qt::NoPen);
        painter.setBrush(blend(theme.paper, theme.accent, 0.2F));
        painter.drawPolygon(cores);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme.accent, 1.8));
        painter.drawPolyline(curve);
    }

    void paintHandle(QPainter& painter, double eps, bool focused, const Theme& theme) const {
        const double line = QFontMetricsF(theme.smallFont).height();
        painter.setPen(QPen(theme.ink, 1.5));
        painter.drawLine(QLineF(box.left(), y(eps), box.right(), y(eps)));
        QRectF handle(0, 0, 2.4 * line, line + 2);
        handle.moveCenter({box.left() + 2 * line, y(eps)});
        painter.setPen(focused ? QPen(theme.accent, 2.5) : QPen(Qt::NoPen));
        painter.setBrush(theme.ink);
        painter.drawRoundedRect(handle, 5, 5);
        painter.setPen(theme.paper);
        paintText(painter, handle.center(), Qt::AlignCenter, eps > high ? "ε ↑" : eps < low ? "ε ↓" : "ε ↕");
    }
};

KDistanceChart::KDistanceChart(Document& document)
    : SteeringChart("k-distance curve", "Points whose k-distance is at most ε are core points. Drag the line to change "
                                        "ε. Delete goes back to the suggested one."),
      m_document(&document) {
    const auto refresh = [this] {
        if (!m_dragging && !m_document->activity()) m_asked.reset();
        setAccessibleDescription(reading());
        update();
    };
    connect(&document.playback(), &Playback::runChanged, this, refresh);
    connect(&document, &Document::activityChanged, this, refresh);
    refresh();
}

QSize KDistanceChart::minimumSizeHint() const {
    return {240, 6 * fontMetrics().height()};
}

const dbscan::Scan* KDistanceChart::scan() const {
    const Run* run = m_document->run();
    if (!run || run->frames.empty()) return nullptr;
    const auto* clusters = dynamic_cast<const dbscan::DensityClusters*>(run->frames.back().shown.get());
    return clusters ? clusters->scan.get() : nullptr;
}

std::optional<KDistanceChart::Plot> KDistanceChart::plot() const {
    if (!scan() || scan()->curve->quantiles.empty()) return {};
    // The scale depends on the curve alone, so that it holds still during a drag. It leaves out the extremes, and has
    // room above the curve, where clusters merge.
    const dbscan::KDistances& curve = *scan()->curve;
    const auto positive = std::ranges::upper_bound(curve.quantiles, 0.0);
    const PointsInfo& info = m_document->run()->subject->info;
    const bool flat = positive == curve.quantiles.end();
    const double typical = std::ldexp(1.0, -info.units.exponent);
    const double low = flat ? typical / 1000 : std::max(*positive, curve.at(0.002)) / 1.3;
    const double high = flat ? typical * 4 : std::max(3 * std::min(curve.at(1), 8 * curve.at(0.99)), 10 * low);
    const QFontMetricsF metrics(Theme(palette(), font()).smallFont);
    return Plot{QRectF(rect()).adjusted(metrics.horizontalAdvance("0.00005") + 12, 2 * metrics.height() + 6, -12,
                                        -metrics.height() - 8),
                low, high};
}

double KDistanceChart::eps() const {
    return m_asked.value_or(scan()->eps);
}

void KDistanceChart::ask(double eps) {
    const double rounded = QString::number(eps, 'g', 3).toDouble();
    m_asked = rounded > 0 ? std::optional(rounded) : std::nullopt;
    m_document->tune("eps", rounded);
    update();
}

QString KDistanceChart::reading() const {
    const dbscan::Scan* found = scan();
    if (!found) return {};
    const double total = std::reduce(found->sizes.begin(), found->sizes.end(), found->noise);
    return QString("%1%2: %3, %4 core, %5 noise")
        .arg(radiusText(*m_document->run()->subject, found->eps),
             found->eps == found->suggestedEps ? " (suggested)" : "", formatCount(found->count(), "cluster"),
             formatShare(std::reduce(found->coreSizes.begin(), found->coreSizes.end()) / total),
             formatShare(found->noise / total));
}

void KDistanceChart::paintEvent(QPaintEvent*) {
    const Theme theme(palette(), font());
    QPainter painter(this);
    painter.fillRect(rect(), theme.paper);
    if (!scan()) return;
    const Run& run = *m_document->run();
    const QString noun = QString(run.subject->words.row).toLower();
    const QRectF heading = QRectF(rect()).adjusted(12, 6, -12, 0);
    QString title = QString("k-distance, %1").arg(run.subject->words.unit);
    const QString meaning =
        QString(": the radius that holds %1").arg(formatCount(run.settings["min_samples"], qPrintable(noun)));
    if (QFontMetricsF(theme.smallFont).horizontalAdvance(title + meaning + reading()) + 20 < heading.width())
        title += meaning;
    paintChartHeading(painter, heading, title, reading(), theme);

    const std::optional<Plot> axes = plot();
    if (!axes) {
        paintText(painter, rect().center(), Qt::AlignCenter,
                  QString("There are fewer %1s than Min samples.").arg(noun));
        return;
    }
    axes->paintAxes(painter, noun + "s, densest first", theme);
    axes->paintCurve(painter, scan()->curve->quantiles, eps(), theme);
    if (const double suggested = scan()->suggestedEps; suggested > 0 && suggested != eps()) {
        const double y = axes->y(suggested);
        painter.setPen(QPen(theme.mutedInk, 1, Qt::DashLine));
        painter.drawLine(QLineF(axes->box.left(), y, axes->box.right(), y));
        paintText(painter, {axes->x(0.25), y - 1}, Qt::AlignHCenter | Qt::AlignBottom, "suggested");
    }
    axes->paintHandle(painter, eps(), hasFocus(), theme);
}

void KDistanceChart::steer(int direction, bool far) {
    if (scan()) ask(eps() * std::pow(far ? 1.5 : 1.05, direction));
}

void KDistanceChart::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    m_dragging = true;
    mouseMoveEvent(event);
}

void KDistanceChart::mouseMoveEvent(QMouseEvent* event) {
    if (const std::optional<Plot> axes = plot(); axes && m_dragging) ask(axes->distanceAt(event->position().y()));
}

void KDistanceChart::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    m_dragging = false;
    if (!m_document->activity()) m_asked.reset();
    update();
}

QWidget* DbscanView::makeChart(Document& document) const {
    return new KDistanceChart(document);
}

} // namespace lloyd
