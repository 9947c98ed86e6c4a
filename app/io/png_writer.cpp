#include "app/io/png_writer.h"

#include <lloyd/error.h>

#include <QBuffer>
#include <QImage>

namespace lloyd {

QByteArray encodeIndexedPng(QSize size, const Labels& labels, std::span<const Argb> palette, Pacer& pacer) {
    if (palette.size() > 256) throw Error("An indexed PNG holds at most 256 colours.");
    QImage image(labels.view().bytes, size.width(), size.height(), size.width(), QImage::Format_Indexed8);
    image.setColorTable({palette.begin(), palette.end()});
    QBuffer buffer;
    image.save(&buffer, "png");
    pacer.poll();
    return buffer.data();
}

} // namespace lloyd
