#pragma once

#include "app/render/drawing.h"
#include "app/render/viewport.h"
#include "gui/paint/theme.h"

#include <QPainter>

// Small painting helpers that the views share.

namespace lloyd {

/// The colour of a selected point and its neighbours. Neither the first clusters nor the heat map use it.
constexpr QRgb selectionColor = 0xffe6197a;

/// A rendered picture, which may have been made for another viewport than the one it is shown in.
struct Layer : Drawing {
    Viewport viewport;
};

/// Paints `layer` moved and scaled to where `projection` would have it.
void paintLayer(QPainter& painter, const Layer& layer, const ScreenProjection& projection);

/// Paints one line of text with the side or corner that `alignment` names at `anchor`.
void paintText(QPainter& painter, QPointF anchor, Qt::Alignment alignment, const QString& text);

/// A caption on a rounded plate, aligned inside `area`.
void paintBadge(QPainter& painter, const QRectF& area, Qt::Alignment alignment, const QString& text,
                const Theme& theme);

/// The chequerboard that shows through whatever is not opaque.
QBrush checkerboard(const Theme& theme);

} // namespace lloyd
