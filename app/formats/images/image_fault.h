#pragma once

#include <QString>

#include <stdexcept>

namespace lloyd {

/// Why an image cannot be read, as a clause that `readImage` puts after the file's name.
class ImageFault : public std::runtime_error {
public:
    explicit ImageFault(const QString& cause) : std::runtime_error(cause.toStdString()) {}

    static ImageFault cutShort(const QString& format) {
        return ImageFault("the " + format + " file is cut short (truncated). Copy or download it again");
    }
    static ImageFault damaged(const QString& format, const QString& detail) {
        return ImageFault("the " + format + " file is damaged (" + detail + ")");
    }
    static ImageFault unsupported(const QString& format, const QString& detail) {
        return ImageFault("this kind of " + format + " file is not supported (" + detail + "). Save it as PNG");
    }
};

} // namespace lloyd
