#include "gui/export/snapshot.h"

#include "app/playback/playback.h"
#include "gui/paint/theme.h"
#include "gui/views/canvas.h"
#include "gui/views/caption.h"

#include <QAbstractButton>

namespace lloyd {
namespace {

constexpr QMargins captionMargins(14, 4, 14, 6);

QImage blankPicture(QSize pixels, double pixelRatio) {
    QImage picture(pixels, QImage::Format_RGB32);
    picture.setDevicePixelRatio(pixelRatio);
    return picture;
}

void paintWithChildren(QPainter& painter, QWidget& widget, QPoint corner) {
    widget.render(&painter, corner, {}, {});
    if (qobject_cast<Canvas*>(&widget)) return;
    for (QWidget* child : widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (!child->isHidden() && !child->size().isEmpty() && !qobject_cast<QAbstractButton*>(child))
            paintWithChildren(painter, *child, corner + child->pos());
}

} // namespace

void paintView(QWidget& view, QPaintDevice& device) {
    QPainter painter(&device);
    painter.fillRect(view.rect(), view.palette().color(QPalette::Base));
    paintWithChildren(painter, view, {});
}

QImage snapshot(QWidget& view) {
    QImage picture = blankPicture(view.size() * view.devicePixelRatioF(), view.devicePixelRatioF());
    paintView(view, picture);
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

QImage Film::frame(const Moment& moment) const {
    const Theme theme(m_view->palette(), m_view->font());
    QImage picture = blankPicture(size(), m_pixelRatio);
    picture.fill(theme.paper);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(QRect(QPoint(), m_view->size().scaled(m_viewSize, Qt::KeepAspectRatio)), snapshot(*m_view));
    painter.setFont(theme.font);
    painter.setPen(theme.ink);
    painter.drawText(QRect(0, m_viewSize.height(), m_viewSize.width(), m_captionHeight) - captionMargins,
                     Qt::AlignCenter | Qt::TextWordWrap, captionOf(moment));
    painter.end();
    return picture;
}

} // namespace lloyd
