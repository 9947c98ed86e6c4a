#pragma once

#include <QColor>
#include <QFont>

class QPalette;

namespace lloyd {

enum class Appearance { System, Light, Dark };

/// Sets the whole application's style and palette.
void applyAppearance(Appearance appearance);
Appearance currentAppearance();

/// The colours and fonts for custom painting, derived from a widget's palette and font.
struct Theme {
    Theme(const QPalette& palette, const QFont& widgetFont);

    QColor paper, ink;
    QColor mutedInk; ///< Secondary text, and points with no label.
    QColor rule;     ///< Axes and outlines.
    QColor grid;
    QColor accent;
    QFont font, smallFont;
};

/// The opaque colour that is `share` of the way between two.
QColor blend(const QColor& from, const QColor& to, float share);

QColor withOpacity(QColor color, double opacity);

/// Black or white, whichever reads better on `background`.
QColor inkOn(const QColor& background);

} // namespace lloyd
