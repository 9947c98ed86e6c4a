#pragma once

class QWidget;

// A widget that is laid out for a figure paints for the figure's pixels, and not for the screen's.

namespace lloyd {

/// Makes `sheet` and all within it part of a figure with this many pixels for each logical one.
void setFigureRatio(QWidget& sheet, double pixelRatio);

bool isInFigure(const QWidget& widget);

/// Returns the ratio of the figure that the widget is in, or else its screen's.
double pixelRatioOf(const QWidget& widget);

} // namespace lloyd
