#include "app/formats/images/image_reader.h"

#include "app/formats/images/decoders.h"
#include "app/formats/images/image_builder.h"
#include "app/formats/images/qt_images.h"
#include "app/io/input_file.h"

#include <QBuffer>

#include <algorithm>
#include <string_view>

namespace lloyd {
namespace {

using Decoder = LoadedImage (*)(QIODevice&, const ImageReading&, Pacer&);

bool isText(const QByteArray& start) {
    return std::ranges::all_of(start, [](unsigned char c) { return c >= ' ' || (c >= '\t' && c <= '\r'); });
}

Decoder decoderFor(const QByteArray& start) {
    using namespace std::string_view_literals;
    const std::string_view bytes(start.constData(), start.size());
    if (start.isEmpty()) throw ImageFault("the file is empty");
    if (bytes.starts_with("\x89PNG")) return decodePng;
    if (bytes.starts_with("\xff\xd8\xff")) return decodeJpeg;
    if (bytes.starts_with("RIFF") && start.mid(8, 4) == "WEBP") return decodeWebp;
    for (const std::string_view signature : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv})
        if (bytes.starts_with(signature)) return decodeTiff;
    if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) return decodeGif;
    if (bytes.starts_with("BM") && !isText(start)) return decodeBmp;
    const QString formats = "a PNG, JPEG, WebP, TIFF, BMP or GIF image";
    throw ImageFault(isText(start) ? "it holds text, not " + formats
                                   : "it is not " + formats + ". Convert it to one of those");
}

LoadedImage decode(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    if (!device.isSequential())
        return decodeFully(reading, [&, decoder = decoderFor(device.peek(256))](const ImageReading& decisions) {
            device.seek(0);
            return decoder(device, decisions, pacer);
        });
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
    return decode(buffer, reading, pacer);
} catch (const ImageFault& fault) {
    throw Error(std::string("Cannot use the pasted image: ") + fault.what() + ".");
}

LoadedImage adoptImage(const QImage& image) {
    Pacer unwatched;
    return adoptImage(image, unwatched);
}

QString imageFilePatterns() {
    return "*.png *.jpg *.jpeg *.jfif *.webp *.tif *.tiff *.bmp *.gif";
}

} // namespace lloyd
