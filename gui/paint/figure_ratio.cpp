#include "gui/paint/figure_ratio.h"

#include <QVariant>
#include <QWidget>

namespace lloyd {
namespace {

constexpr const char* propertyName = "figureRatio";

QVariant figureRatioOf(const QWidget& widget) {
    const QVariant own = widget.property(propertyName);
    return own.isValid() || !widget.parentWidget() ? own : figureRatioOf(*widget.parentWidget());
}

} // namespace

void setFigureRatio(QWidget& sheet, double pixelRatio) {
    sheet.setProperty(propertyName, pixelRatio);
}

bool isInFigure(const QWidget& widget) {
    return figureRatioOf(widget).isValid();
}

double pixelRatioOf(const QWidget& widget) {
    return isInFigure(widget) ? figureRatioOf(widget).toDouble() : widget.devicePixelRatioF();
}

} // namespace lloyd
