#include "app/export/figure_files.h"

#include "app/export/svg_writer.h"
#include "app/formats/images/qt_images.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace lloyd {
namespace {

void paintShape(QPainter& painter, const QPainterPath& path) {
    painter.drawPath(path);
}

void paintShape(QPainter& painter, const Mark::Ellipse& ellipse) {
    painter.drawEllipse(ellipse.bounds);
}

void paintShape(QPainter& painter, const Mark::Text& text) {
    QFont font(text.family, -1, text.bold ? QFont::Bold : QFont::Normal, text.italic);
    font.setPixelSize(text.pixelSize);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    painter.setFont(font);
    painter.setPen(painter.brush().color());
    painter.drawText(text.origin, text.text);
}

void paintShape(QPainter& painter, const Mark::Bitmap& bitmap) {
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.drawImage(bitmap.area, bitmap.image, bitmap.part);
}

QPen penOf(const Mark& mark) {
    if (!mark.stroke.isValid()) return Qt::NoPen;
    QPen pen(mark.stroke, mark.strokeWidth, Qt::SolidLine, mark.cap, Qt::RoundJoin);
    if (!mark.dashes.isEmpty()) pen.setDashPattern(mark.dashes);
    return pen;
}

void paintPicture(QPaintDevice& device, const VectorPicture& picture, double scale, Pacer& pacer) {
    QPainter painter(&device);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    const QTransform toDevice = QTransform::fromScale(scale, scale);
    QRegion clip;
    for (const Mark& mark : picture.marks) {
        pacer.poll();
        if (std::exchange(clip, mark.clip) != mark.clip) {
            painter.setTransform(toDevice);
            painter.setClipRegion(clip);
        }
        painter.setTransform(mark.transform * toDevice);
        painter.setOpacity(mark.opacity);
        painter.setRenderHint(QPainter::Antialiasing, mark.antialiased);
        painter.setBrush(mark.fill.isValid() ? QBrush(mark.fill) : QBrush());
        painter.setPen(penOf(mark));
        std::visit([&](const auto& shape) { paintShape(painter, shape); }, mark.shape);
    }
}

QByteArray encodePdf(const VectorPicture& picture, Pacer& pacer) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&file);
    pdf.setCreator("Lloydscope " LLOYD_VERSION);
    pdf.setResolution(72);
    pdf.setPageSize(QPageSize(picture.size, QPageSize::Point, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    paintPicture(pdf, picture, 1, pacer);
    return file.data();
}

} // namespace

QImage rasterize(const VectorPicture& picture, QSize pixels, Pacer& pacer) {
    QImage image(pixels, QImage::Format_RGB32);
    if (image.isNull()) throw std::bad_alloc();
    image.fill(Qt::white);
    paintPicture(image, picture, pixels.width() / picture.size.width(), pacer);
    return image;
}

QByteArray encodeFigure(const VectorPicture& picture, QSize pixels, const QString& suffix, Pacer& pacer) {
    if (suffix == "svg") return encodeSvg(picture, pixels, pacer);
    return suffix == "pdf" ? encodePdf(picture, pacer) : encodePng(rasterize(picture, pixels, pacer), pacer);
}

} // namespace lloyd
