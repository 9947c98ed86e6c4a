#include "gui/paint/theme.h"

#include "gui/paint/icons.h"
#include "gui/paint/palettes.h"

#include <QApplication>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolBar>

#include <cmath>

namespace lloyd {
namespace {

Appearance applied = Appearance::System;

/// Fusion, with flat toolbars and tool buttons, and with our icons.
class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        if (element == PE_PanelButtonTool && option->state.testFlag(State_AutoRaise))
            return paintToolButton(*option, *painter);
        if (element == PE_IndicatorDockWidgetResizeHandle) return paintSeparator(*option, *painter);
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element == PE_IndicatorCheckBox) outlineCheckBox(*option, *painter);
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        if (element == CE_ToolBar)
            return painter->fillRect(option->rect.adjusted(0, option->rect.height() - 1, 0, 0), ruleOf(*option));
        if (const auto* button = qstyleoption_cast<const QStyleOptionToolButton*>(option);
            button && element == CE_ToolButtonLabel && button->toolButtonStyle == Qt::ToolButtonTextBesideIcon) {
            // Qt leaves room for two spaces, and puts it all after the text.
            QStyleOptionToolButton spaced = *button;
            spaced.text.prepend(' ');
            spaced.rect.translate(2, 0);
            return QProxyStyle::drawControl(element, &spaced, painter, widget);
        }
        const int indent = element == CE_DockWidgetTitle ? 6 : 0; // This aligns a title with its panel's content.
        painter->translate(indent, 0);
        QProxyStyle::drawControl(element, option, painter, widget);
        painter->translate(-indent, 0);
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                           const QWidget* widget) const override {
        const bool onToolBar = type == CT_ToolButton && widget && qobject_cast<QToolBar*>(widget->parent());
        return QProxyStyle::sizeFromContents(type, option, contents, widget) + (onToolBar ? QSize(4, 5) : QSize(0, 0));
    }

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
        const bool closes = which == SP_TitleBarCloseButton || which == SP_DockWidgetCloseButton;
        return closes ? iconOf("x") : QProxyStyle::standardIcon(which, option, widget);
    }

private:
    static QColor ruleOf(const QStyleOption& option) {
        return withOpacity(option.palette.color(QPalette::WindowText), 0.14);
    }

    static void paintToolButton(const QStyleOption& option, QPainter& painter) {
        const bool down = option.state.testAnyFlags(State_On | State_Sunken);
        if (!down && !option.state.testFlags(State_MouseOver | State_Enabled)) return;
        const QColor accent = option.palette.color(QPalette::Active, QPalette::Highlight);
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(down ? QPen(withOpacity(accent, 0.7)) : QPen(Qt::NoPen));
        painter.setBrush(down ? withOpacity(accent, 0.22) : ruleOf(option));
        painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        painter.restore();
    }

    static void paintSeparator(const QStyleOption& option, QPainter& painter) {
        const QRect& rect = option.rect;
        painter.fillRect(rect.width() > rect.height() ? QRect(rect.left(), rect.center().y(), rect.width(), 1)
                                                      : QRect(rect.center().x(), rect.top(), 1, rect.height()),
                         ruleOf(option));
    }

    /// Fusion outlines a check box in a darker shade of the window's colour, so on a dark palette an empty one
    /// vanishes.
    static void outlineCheckBox(const QStyleOption& option, QPainter& painter) {
        const QColor paper = option.palette.color(QPalette::Base), ink = option.palette.color(QPalette::Text);
        const bool showsFocus = option.state.testFlags(State_HasFocus | State_KeyboardFocusChange);
        if (paper.lightness() > ink.lightness() || showsFocus) return;
        painter.save();
        painter.setPen(blend(paper, ink, 0.45F));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(option.rect.adjusted(0, 0, -1, -1));
        painter.restore();
    }
};

} // namespace

Appearance currentAppearance() {
    return applied;
}

void applyAppearance(Appearance appearance) {
    applied = appearance;
    QApplication::setStyle(new FlatStyle);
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
