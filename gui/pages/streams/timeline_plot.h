#pragma once

#include "compute/streams/experiment.h"
#include "gui/paint/theme.h"

#include <QRectF>

class QPainter;

namespace lloyd {

/// Lays out and paints an experiment's lanes and totals over one time axis.
class TimelinePlot {
public:
    /// `outcome` must outlive the plot.
    TimelinePlot(const StreamsOutcome& outcome, const QRectF& area, Theme theme);

    /// The index of the span under `position`, or -1.
    int spanAt(QPointF position) const;

    /// `chosen` is a span to outline, or -1; `reading` stands under the axis.
    void paint(QPainter& painter, int chosen, const QString& reading) const;

private:
    double xOf(double milliseconds) const;
    QRectF laneBox(int lane) const;
    QRectF barOf(const Span& span) const;

    void paintAxis(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;
    void paintLanes(QPainter& painter) const;
    void paintTotals(QPainter& painter) const;
    void paintName(QPainter& painter, const QRectF& row, const QString& name) const;

    const StreamsOutcome* m_outcome;
    Theme m_theme;
    double m_line;
    int m_firstLane;
    QRectF m_lanes, m_totals;
};

} // namespace lloyd
