#pragma once

#include <QSize>
#include <QString>

#include <optional>

namespace lloyd {

/// What a quantized image can be written as. All three are lossless, but a GIF has no translucent pixels.
enum class ImageFormat { Png, Gif, WebP };

/// "png", "gif" or "webp".
QString suffixOf(ImageFormat format);

/// From one of those suffixes, in either case.
std::optional<ImageFormat> imageFormatNamed(const QString& suffix);

/// The format that a file's name asks for, or `unnamed` if it has no suffix. Throws an `Error` for any other suffix.
ImageFormat imageFormatOf(const QString& path, ImageFormat unnamed = ImageFormat::Png);

/// Whether the file begins as those that we write in this format do. One that does not is no earlier output of ours.
bool beginsLikeOurs(const QString& path, ImageFormat format);

/// Each throws an `Error` that names the format's limit, if that is passed.
void checkColorCount(ImageFormat format, std::size_t colors);
void checkImageSize(ImageFormat format, QSize size);

} // namespace lloyd
