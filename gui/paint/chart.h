#pragma once

#include "gui/paint/theme.h"

#include <QPolygonF>
#include <QString>

#include <vector>

class QPainter;

namespace lloyd {

/// Values at consecutive whole numbers, such as one for each iteration.
struct Chart {
    enum class Style {
        Line,    ///< On a scale that fits the values.
        Dots,    ///< A line with a dot at each value.
        Bars,    ///< On a scale from 0. No value is negative.
        LogBars, ///< For counts: 0, and then a decade for each step.
    };

    QString title;
    Style style = Style::Line;
    std::vector<double> values = {}; ///< Values that are not finite are left out.
    int current = -1;                ///< The index that playback has reached, or the dot that is ringed.
    QString reading = {};            ///< Shown opposite the title.

    QString axisName = "iter.";
    int first = 1;      ///< The number that the first value stands at.
    int leastSlots = 4; ///< Keeps room for values that are yet to come.
    int suggested = -1; ///< The index of a dot to point out.

    /// If not empty, a `Line` goes through these in place of `values`. Their x is an index, which need not be whole.
    QPolygonF course = {};
    qsizetype reached = 0; ///< How many of those playback has reached.
};

/// `rival` is a second line for the same axes. It is dashed, and its reading comes before the chart's own.
void paintChart(QPainter& painter, const QRectF& area, const Chart& chart, const Theme& theme, const Chart& rival = {});

/// The index of the value that `paintChart` puts at `x`, or -1.
int chartIndexAt(double x, const QRectF& area, const Chart& chart, const Theme& theme);

/// Paints a chart's top line, and leaves the painter with the small font.
void paintChartHeading(QPainter& painter, const QRectF& area, const QString& title, const QString& reading,
                       const Theme& theme);

} // namespace lloyd
