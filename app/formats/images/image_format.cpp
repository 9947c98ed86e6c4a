#include "app/formats/images/image_format.h"

#include "app/formats/images/traced_formats.h"
#include "app/io/number_text.h"
#include "compute/core/text.h"

#include <lloyd/error.h>

#include <QFileInfo>

namespace lloyd {

const std::vector<ImageFormat>& imageFormats() {
    static const std::vector formats{pngFormat(), jpegFormat(), webpFormat(), tiffFormat(), bmpFormat(),
                                     gifFormat(), heicFormat(), avifFormat(), jxlFormat()};
    return formats;
}

std::vector<ImageFormat> writtenImageFormats() {
    std::vector formats = imageFormats();
    std::erase_if(formats, [](const ImageFormat& format) { return !format.encode; });
    std::ranges::stable_sort(formats, {}, &ImageFormat::mostColors); // The indexed formats are offered first.
    formats.insert(formats.end(), {svgFormat(), sheetFormat()});
    return formats;
}

QStringList writtenImageSuffixes() {
    QStringList suffixes;
    for (const ImageFormat& format : writtenImageFormats()) suffixes << format.suffixes.front();
    return suffixes;
}

std::optional<ImageFormat> imageFormatNamed(const QString& suffix) {
    const qsizetype index = writtenImageSuffixes().indexOf(suffix.toLower());
    return index < 0 ? std::nullopt : std::optional(writtenImageFormats()[index]);
}

ImageFormat imageFormatOf(const QString& path, const ImageFormat& unnamed) {
    const QString suffix = QFileInfo(path).suffix();
    if (suffix.isEmpty()) return unnamed;
    if (const auto format = imageFormatNamed(suffix)) return *format;
    throw Error("Cannot write \"" + path.toStdString() + "\": an image's name must end in " +
                anyOfSuffixes(writtenImageSuffixes()).toStdString() + '.');
}

QString imageFilePatterns() {
    QStringList suffixes;
    for (const ImageFormat& format : imageFormats()) suffixes += format.suffixes;
    return "*." + suffixes.join(" *.");
}

void ImageFormat::checkColorCount(std::size_t colors) const {
    if (colors <= static_cast<std::size_t>(mostColors)) return;
    const ImageFormat roomiest = std::ranges::max(writtenImageFormats(), {}, &ImageFormat::mostColors);
    throw Error(
        subject.toStdString() + " holds at most " + counted(mostColors, "colour") + ", not " + grouped(colors) +
        ". Choose fewer" +
        (!trace && roomiest.mostColors > mostColors ? ", or write a " + roomiest.name.toStdString() + '.' : "."));
}

void ImageFormat::checkSize(QSize size) const {
    if (size.isEmpty()) throw Error("There is no image to write.");
    if (const int side = std::max(size.width(), size.height()); side > longestSide)
        throw Error(subject.toStdString() + " is at most " + counted(longestSide, "pixel") +
                    " on a side, and this image has " + grouped(side) + ". Downscale it, or write a PNG.");
}

} // namespace lloyd
