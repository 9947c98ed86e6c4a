#include "gui/export/snapshot.h"

#include "gui/paint/figure_ratio.h"
#include "gui/paint/theme.h"
#include "gui/views/canvas.h"

#include <QAbstractButton>
#include <QScrollBar>
#include <QSplitterHandle>

namespace lloyd {
namespace {

constexpr QMargins captionMargins(14, 4, 14, 6);

QImage blankPicture(QSize pixels, double pixelRatio) {
    QImage picture(pixels, QImage::Format_RGB32);
    picture.setDevicePixelRatio(pixelRatio);
    return picture;
}

bool isControl(const QWidget* widget) {
    const bool isHandle = qobject_cast<const QSplitterHandle*>(widget) || qobject_cast<const QScrollBar*>(widget);
    return qobject_cast<const QAbstractButton*>(widget) || (isHandle && isInFigure(*widget));
}

void paintWithChildren(QPainter& painter, QWidget& widget, QPoint corner) {
    widget.render(&painter, corner, {}, {});
    if (qobject_cast<Canvas*>(&widget)) return;
    for (QWidget* child : widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (!child->isHidden() && !child->size().isEmpty() && !isControl(child))
            paintWithChildren(painter, *child, corner + child->pos());
}

void paintView(QWidget& view, QPainter& painter) {
    painter.fillRect(view.rect(), view.palette().color(QPalette::Base));
    paintWithChildren(painter, view, {});
}

} // namespace

VectorPicture recordView(QWidget& view, QSizeF size) {
    return recordPainting(size, view.logicalDpiY(), [&](QPainter& painter) { paintView(view, painter); });
}

QImage snapshot(QWidget& view) {
    QImage picture = blankPicture(view.size() * view.devicePixelRatioF(), view.devicePixelRatioF());
    QPainter painter(&picture);
    paintView(view, painter);
    painter.end();
    return picture;
}

Film::Film(QWidget& view, double pixelRatio)
    : m_view(&view),
      m_viewSize(view.size()),
      m_captionHeight(2 * view.fontMetrics().lineSpacing() + captionMargins.top() + captionMargins.bottom()),
      m_pixelRatio(pixelRatio) {}

QSize Film::size() const {
    return (m_viewSize + QSize(0, m_captionHeight)) * m_pixelRatio;
}

QImage Film::frame(const QString& caption) const {
    const Theme theme(m_view->palette(), m_view->font());
    QImage picture = blankPicture(size(), m_pixelRatio);
    picture.fill(theme.paper);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(QRect(QPoint(), m_view->size().scaled(m_viewSize, Qt::KeepAspectRatio)), snapshot(*m_view));
    painter.setFont(theme.font);
    painter.setPen(theme.ink);
    painter.drawText(QRect(0, m_viewSize.height(), m_viewSize.width(), m_captionHeight) - captionMargins,
                     Qt::AlignCenter | Qt::TextWordWrap, caption);
    painter.end();
    return picture;
}

} // namespace lloyd
