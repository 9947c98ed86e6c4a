#include "gui/paint/theme.h"

#include "gui/paint/palettes.h"

#include <QApplication>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QStyleOption>

#include <cmath>

namespace lloyd {
namespace {

Appearance applied = Appearance::System;

/// Fusion outlines a check box in a darker shade of the window's colour, so on a dark palette an empty one vanishes.
class OutlinedStyle : public QProxyStyle {
public:
    OutlinedStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        const QColor paper = option->palette.color(QPalette::Base), ink = option->palette.color(QPalette::Text);
        const bool showsFocus = option->state.testFlags(State_HasFocus | State_KeyboardFocusChange);
        if (element != PE_IndicatorCheckBox || paper.lightness() > ink.lightness() || showsFocus) return;
        painter->save();
        painter->setPen(blend(paper, ink, 0.45F));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

} // namespace

Appearance currentAppearance() {
    return applied;
}

void applyAppearance(Appearance appearance) {
    applied = appearance;
    QApplication::setStyle(new OutlinedStyle);
    QApplication::setPalette(paletteOf(appearance));
}

Theme::Theme(const QPalette& palette, const QFont& widgetFont)
    : paper(palette.color(QPalette::Base)),
      ink(palette.color(QPalette::Active, QPalette::Text)),
      mutedInk(blend(paper, ink, 0.62F)),
      rule(blend(paper, ink, 0.3F)),
      grid(withOpacity(ink, 0.08)),
      accent(palette.color(QPalette::Active, QPalette::Highlight)),
      font(widgetFont),
      smallFont(widgetFont) {
    if (font.pointSizeF() > 0) smallFont.setPointSizeF(font.pointSizeF() * 0.88);
}

QColor blend(const QColor& from, const QColor& to, float share) {
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share), std::lerp(from.greenF(), to.greenF(), share),
                            std::lerp(from.blueF(), to.blueF(), share));
}

QColor withOpacity(QColor color, double opacity) {
    color.setAlphaF(static_cast<float>(opacity));
    return color;
}

QColor inkOn(const QColor& background) {
    return qGray(background.rgb()) > 140 ? Qt::black : Qt::white;
}

} // namespace lloyd
