#pragma once

#include "gui/theme.h"

#include <QRectF>
#include <QString>

#include <vector>

class QPainter;

namespace lloyd {

/// One value for each iteration, from the first on. None is negative.
struct Chart {
    enum class Style {
        Line,    ///< On a scale that fits the values.
        Bars,    ///< On a scale from 0.
        LogBars, ///< For counts: 0, and then a decade for each step.
    };

    QString title;
    Style style = Style::Line;
    std::vector<double> values = {};
    int current = -1;     ///< The index that playback has reached. Later values are faint.
    QString reading = {}; ///< Shown opposite the title.
};

void paintChart(QPainter& painter, const QRectF& area, const Chart& chart, const Theme& theme);

} // namespace lloyd
