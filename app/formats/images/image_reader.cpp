#include "app/formats/images/image_reader.h"

#include "app/formats/images/image_builder.h"
#include "app/formats/images/image_format.h"
#include "app/formats/images/qt_images.h"
#include "app/io/input_file.h"
#include "app/io/number_text.h"

#include <QBuffer>

namespace lloyd {
namespace {

const ImageFormat& formatStartingWith(const QByteArray& start) {
    if (start.isEmpty()) throw ImageFault("the file is empty");
    QStringList names;
    for (const ImageFormat& format : imageFormats()) {
        if (format.recognises(start)) return format;
        names << format.name;
    }
    const QString formats = "a " + inWords(names, "or") + " image";
    throw ImageFault(isText(start) ? "it holds text, not " + formats
                                   : "it is not " + formats + ". Convert it to one of those");
}

LoadedImage decode(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    if (!device.isSequential()) {
        const ImageFormat& format = formatStartingWith(device.peek(256));
        if (reading.allFrames && format.decodeAnimation)
            if (std::optional animated = format.decodeAnimation(device, reading, pacer)) return *animated;
        return decodeFully(reading, [&](const ImageReading& decisions) {
            device.seek(0);
            return format.decode(device, decisions, pacer);
        });
    }
    // The decoders seek, which a pipe cannot.
    QBuffer copy;
    copy.setData(readToEnd(device, pacer));
    copy.open(QIODevice::ReadOnly);
    return decode(copy, reading, pacer);
}

} // namespace

LoadedImage readImage(const QString& path, Pacer& pacer, const ImageReading& reading) {
    QFile file(path);
    openInput(file);
    try {
        return decode(file, reading, pacer);
    } catch (const ImageFault& fault) {
        throw readError(path, file.error() == QFile::ReadError ? file.errorString() : fault.what());
    } catch (const std::bad_alloc&) {
        throw readError(path, "there is not enough memory");
    }
}

LoadedImage readPastedImage(const QByteArray& file, Pacer& pacer, const ImageReading& reading) try {
    QBuffer buffer;
    buffer.setData(file);
    buffer.open(QIODevice::ReadOnly);
    ImageReading still = reading;
    still.allFrames = false;
    return decode(buffer, still, pacer);
} catch (const ImageFault& fault) {
    throw Error(std::string("Cannot use the pasted image: ") + fault.what() + ".");
}

LoadedImage adoptImage(const QImage& image) {
    Pacer unwatched;
    return adoptImage(image, unwatched);
}

} // namespace lloyd
