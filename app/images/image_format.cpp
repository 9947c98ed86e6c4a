#include "app/images/image_format.h"

#include "compute/core/limits.h"
#include "compute/core/text.h"

#include <lloyd/error.h>

#include <QFileInfo>

#include <array>
#include <climits>

namespace lloyd {
namespace {

struct Traits {
    const char* suffix;
    const char* title;
    int mostColors;
    int longestSide;
};

constexpr std::array formats{Traits{"png", "An indexed PNG", 256, INT_MAX}, Traits{"gif", "A GIF", 256, 65'535},
                             Traits{"webp", "A WebP", maxClusters, 16'383}};

const Traits& traitsOf(ImageFormat format) {
    return formats.at(static_cast<std::size_t>(format));
}

} // namespace

QString suffixOf(ImageFormat format) {
    return traitsOf(format).suffix;
}

std::optional<ImageFormat> imageFormatNamed(const QString& suffix) {
    for (std::size_t i = 0; i < formats.size(); ++i)
        if (suffix.toLower() == formats[i].suffix) return static_cast<ImageFormat>(i);
    return std::nullopt;
}

ImageFormat imageFormatOf(const QString& path, ImageFormat unnamed) {
    const QString suffix = QFileInfo(path).suffix();
    if (suffix.isEmpty()) return unnamed;
    if (const auto format = imageFormatNamed(suffix)) return *format;
    throw Error("Cannot write \"" + path.toStdString() + "\": an image's name must end in .png, .gif or .webp.");
}

bool beginsLikeOurs(const QString& path, ImageFormat format) {
    constexpr qsizetype pngColorType = 25;
    QFile file(path);
    const QByteArray start = file.open(QIODevice::ReadOnly) ? file.read(64) : QByteArray();
    if (format == ImageFormat::Png)
        return start.startsWith("\x89PNG") && start.mid(pngColorType, 1) == "\3";               // Indexed.
    if (format == ImageFormat::WebP) return start.startsWith("RIFF") && start.contains("VP8L"); // Lossless.
    return start.startsWith("GIF89a");
}

void checkColorCount(ImageFormat format, std::size_t colors) {
    const Traits& traits = traitsOf(format);
    if (colors > static_cast<std::size_t>(traits.mostColors))
        throw Error(traits.title + (" holds at most " + counted(traits.mostColors, "colour")) + ", not " +
                    grouped(colors) + ". Choose fewer" + (format == ImageFormat::WebP ? "." : ", or write a WebP."));
}

void checkImageSize(ImageFormat format, QSize size) {
    const Traits& traits = traitsOf(format);
    if (size.isEmpty()) throw Error("There is no image to write.");
    if (const int side = std::max(size.width(), size.height()); side > traits.longestSide)
        throw Error(traits.title + (" is at most " + counted(traits.longestSide, "pixel")) +
                    " on a side, and this image has " + grouped(side) + ". Downscale it, or write a PNG.");
}

} // namespace lloyd
