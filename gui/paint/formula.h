#pragma once

#include "gui/paint/theme.h"

#include <QRectF>
#include <QString>

#include <vector>

class QPainter;

namespace lloyd {

/// A part of a formula. In its texts a letter that stands alone is set in italics, and words and numbers upright.
struct Term {
    enum class Kind {
        Plain,    ///< `below` is a subscript, and `above` a superscript.
        Operator, ///< A sum or the like, with its limits.
        Fraction, ///< It has no `text`.
        RootOfFraction,
    };

    QString text, below = {}, above = {};
    Kind kind = Kind::Plain;
};

using Formula = std::vector<Term>;

/// The height that `paintFormula` needs.
int formulaHeight(const Theme& theme);

/// Paints `name`, then `formula`, and then "= `value` `unit`" unless the value is empty. In a narrow area all of it
/// shrinks, by a factor that does not change with the value.
void paintFormula(QPainter& painter, const QRectF& area, const QString& name, const Formula& formula,
                  const QString& value, const QString& unit, const Theme& theme);

} // namespace lloyd
