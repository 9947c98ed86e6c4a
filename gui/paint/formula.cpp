#include "gui/paint/formula.h"

#include <QFontInfo>
#include <QPainter>
#include <QRegularExpression>

#include <algorithm>

namespace lloyd {
namespace {

/// The size of a formula's letters, in pixels.
double emOf(const Theme& theme) {
    return 1.3 * QFontInfo(theme.font).pixelSize();
}

/// Sets terms from left to right, on the baseline y = 0. Without a painter it only measures them.
class Typesetter {
public:
    Typesetter(QPainter* painter, double em) : m_painter(painter), m_em(em) {}

    /// Returns the x at which the terms end.
    double set(const Formula& formula, double x) const {
        for (const Term& term : formula) x = set(term, x);
        return x;
    }

private:
    // Sizes and heights are in ems. Fraction bars and operators are centred on the axis.
    static constexpr double script = 0.68, limit = 0.6, inFraction = 0.85, axis = 0.3;

    double set(const Term& term, double x) const {
        switch (term.kind) {
        case Term::Kind::Operator: return setOperator(term, x + 0.12 * m_em) + 0.18 * m_em;
        case Term::Kind::Fraction: return setFraction(term, x) + 0.1 * m_em;
        case Term::Kind::RootOfFraction: return setRoot(term, x) + 0.2 * m_em;
        case Term::Kind::Plain: break;
        }
        x += write(m_painter, term.text, 1, x, 0);
        return x +
               std::max(write(m_painter, term.below, script, x, -0.24), write(m_painter, term.above, script, x, 0.45));
    }

    double setOperator(const Term& term, double x) const {
        const bool symbol = term.text.size() == 1;
        const double size = symbol ? 1.5 : 1;
        const double width =
            std::max({widthOf(term.text, size), widthOf(term.below, limit), widthOf(term.above, limit)});
        const QRectF shape = QFontMetricsF(fontOf(size, false)).tightBoundingRect(term.text);
        const double rise = symbol ? axis + shape.center().y() / m_em : 0;
        center(term.text, size, x + width / 2, rise);
        center(term.above, limit, x + width / 2, rise - shape.top() / m_em + 0.14);
        center(term.below, limit, x + width / 2, rise - shape.bottom() / m_em - limit);
        return x + width;
    }

    double setFraction(const Term& term, double x) const {
        const double width = std::max(widthOf(term.above, inFraction), widthOf(term.below, inFraction)) + 0.25 * m_em;
        center(term.above, inFraction, x + width / 2, axis + 0.3);
        center(term.below, inFraction, x + width / 2, axis - inFraction);
        if (m_painter) m_painter->drawLine(QLineF(x, -axis * m_em, x + width, -axis * m_em));
        return x + width;
    }

    double setRoot(const Term& term, double x) const {
        const double end = setFraction(term, x + 0.8 * m_em);
        const auto at = [&](double right, double up) { return QPointF(x + right * m_em, -up * m_em); };
        const QPointF corner = at(0.7, 1.45);
        if (m_painter)
            m_painter->drawPolyline(QPolygonF{at(0, 0.1), at(0.14, 0.22), at(0.38, -0.8), corner, {end, corner.y()}});
        return end;
    }

    QFont fontOf(double size, bool italic) const {
        QFont font("serif");
        font.setStyleHint(QFont::Serif);
        font.setPixelSize(qRound(size * m_em));
        font.setItalic(italic);
        font.setHintingPreference(QFont::PreferNoHinting); // Hinted text would not keep its width when it is scaled.
        return font;
    }

    /// Writes `text` with its baseline `rise` ems above the formula's, and returns its width.
    double write(QPainter* painter, const QString& text, double size, double x, double rise) const {
        // Greek capitals stay upright, as is the custom.
        static const QRegularExpression runs(R"(([a-zA-Zα-ω])(?![a-z])|[a-z]+|[^a-zA-Zα-ω]+)");
        double width = 0;
        for (const QRegularExpressionMatch& run : runs.globalMatch(text)) {
            const QFont font = fontOf(size, run.hasCaptured(1));
            if (painter) {
                painter->setFont(font);
                painter->drawText(QPointF(x + width, -rise * m_em), run.captured());
            }
            width += QFontMetricsF(font).horizontalAdvance(run.captured());
        }
        return width;
    }

    double widthOf(const QString& text, double size) const { return write(nullptr, text, size, 0, 0); }

    void center(const QString& text, double size, double x, double rise) const {
        write(m_painter, text, size, x - widthOf(text, size) / 2, rise);
    }

    QPainter* m_painter;
    double m_em;
};

} // namespace

int formulaHeight(const Theme& theme) {
    return qRound(3.1 * emOf(theme));
}

void paintFormula(QPainter& painter, const QRectF& area, const QString& name, const Formula& formula,
                  const QString& value, const QString& unit, const Theme& theme) {
    const double em = emOf(theme);
    const Formula equals{{" = "}};
    QFont bold = theme.font;
    bold.setBold(true);
    bold.setPixelSize(qRound(em));
    const QFontMetricsF words(theme.font), digits(bold);
    const double start = words.horizontalAdvance(name) + em;
    const Typesetter ruler(nullptr, em);
    const double valueStart = ruler.set(equals, ruler.set(formula, start));
    const double valueRoom = std::max(digits.horizontalAdvance("000,000,000"), digits.horizontalAdvance(value));
    const double width = formula.empty() ? start : valueStart + valueRoom + words.horizontalAdvance(' ' + unit);
    const double scale = std::min(1.0, area.width() / width);

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(area.left(), std::round(area.center().y() + 0.3 * em * scale));
    painter.scale(scale, scale);
    painter.setPen(theme.mutedInk);
    painter.setFont(theme.font);
    painter.drawText(QPointF(), name);
    painter.setPen(QPen(theme.ink, std::max(1.0, em / 18)));
    const Typesetter typesetter(&painter, em);
    const double end = typesetter.set(formula, start);
    if (!value.isEmpty()) {
        typesetter.set(equals, end);
        painter.setFont(bold);
        painter.drawText(QPointF(valueStart, 0), value);
        painter.setPen(theme.mutedInk);
        painter.setFont(theme.font);
        painter.drawText(QPointF(valueStart + digits.horizontalAdvance(value), 0), ' ' + unit);
    }
    painter.restore();
}

} // namespace lloyd
