#include "app/io/image_reader.h"

#include "app/io/input_file.h"

#include <QImageReader>

namespace lloyd {

LoadedImage readImage(const QString& path, Pacer& pacer) {
    QFile file(path);
    openInput(file);
    QImageReader::setAllocationLimit(0);
    QImageReader reader(&file);
    reader.setAutoTransform(true);
    const QImage image = reader.read();
    if (image.isNull()) throw readError(path, reader.errorString());
    pacer.poll();
    return adoptImage(image);
}

LoadedImage adoptImage(const QImage& image) {
    return {image.convertToFormat(QImage::Format_ARGB32)};
}

QString imageFilePatterns() {
    return "*.png *.jpg *.jpeg *.webp *.tif *.tiff *.bmp *.gif";
}

} // namespace lloyd
