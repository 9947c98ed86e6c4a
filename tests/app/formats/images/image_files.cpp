#include "tests/app/formats/images/image_files.h"

#include "tests/app/scratch_folder.h"

#include <QBuffer>
#include <QImageWriter>
#include <QRandomGenerator>
#include <QTransform>

#include <gif_lib.h>
#include <tiffio.h>
#include <webp/encode.h>
#include <zlib.h>

#include <algorithm>
#include <sys/stat.h>
#include <thread>

namespace lloyd::test {
namespace {

QByteArray reversed(QByteArray bytes) {
    std::ranges::reverse(bytes);
    return bytes;
}

QByteArray riffChunk(const char* type, const QByteArray& data) {
    return type + littleEndian(4, {data.size()}) + data + QByteArray(data.size() % 2, '\0');
}

void writeGifFrame(GifFileType* gif, QImage image, const FrameOptions& options) {
    const GraphicsControlBlock control = {DISPOSAL_UNSPECIFIED, false, 10, options.transparentIndex};
    GifByteType extension[4];
    EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, EGifGCBToExtension(&control, extension), extension);
    EGifPutImageDesc(gif, options.offset.x(), options.offset.y(), image.width(), image.height(), options.interlaced,
                     nullptr);
    const auto passOf = [&](int y) { return !options.interlaced || y % 8 == 0 ? 0 : y % 4 == 0 ? 1 : 2 + y % 2; };
    for (int pass = 0; pass < 4; ++pass)
        for (int y = 0; y < image.height(); ++y)
            if (passOf(y) == pass) EGifPutLine(gif, image.scanLine(y), image.width());
}

void writeTiffTags(TIFF* tiff, const TiffOptions& options) {
    std::map<int, int> tags = options.tags;
    tags.insert({{TIFFTAG_IMAGEWIDTH, options.size.width()},
                 {TIFFTAG_IMAGELENGTH, options.size.height()},
                 {TIFFTAG_BITSPERSAMPLE, options.bits},
                 {TIFFTAG_SAMPLESPERPIXEL, options.samplesPerPixel},
                 {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB},
                 {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG}});
    if (!tags.contains(TIFFTAG_TILEWIDTH)) tags.emplace(TIFFTAG_ROWSPERSTRIP, 16);
    for (const auto& [tag, value] : tags) TIFFSetField(tiff, tag, value);
    if (tags[TIFFTAG_PHOTOMETRIC] == PHOTOMETRIC_YCBCR && tags[TIFFTAG_COMPRESSION] != COMPRESSION_JPEG)
        TIFFSetField(tiff, TIFFTAG_YCBCRSUBSAMPLING, 1, 1);
    if (!options.dotsPerInch.isNull()) {
        TIFFSetField(tiff, TIFFTAG_XRESOLUTION, 1.0 * options.dotsPerInch.x());
        TIFFSetField(tiff, TIFFTAG_YRESOLUTION, 1.0 * options.dotsPerInch.y());
    }
    const auto extra = static_cast<std::uint16_t>(options.extraSample);
    if (options.extraSample >= 0) TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &extra);
    if (const std::size_t count = options.palette.size() / 3)
        TIFFSetField(tiff, TIFFTAG_COLORMAP, options.palette.data(), &options.palette[count],
                     &options.palette[2 * count]);
    if (!options.profile.isEmpty())
        TIFFSetField(tiff, TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(options.profile.size()),
                     options.profile.constData());
}

void writeTiffPlane(TIFF* tiff, const QByteArray& samples, QSize size, int plane) {
    const qsizetype rowBytes = samples.size() / size.height();
    if (!TIFFIsTiled(tiff)) {
        for (int y = 0; y < size.height(); ++y)
            TIFFWriteScanline(tiff, samples.mid(y * rowBytes, rowBytes).data(), y, plane);
        return;
    }
    const qsizetype pixelBytes = rowBytes / size.width();
    const int side = TIFFTileRowSize(tiff) / pixelBytes;
    for (int top = 0; top < size.height(); top += side)
        for (int left = 0; left < size.width(); left += side) {
            QByteArray tile;
            for (int y = top; y < top + side; ++y)
                tile += samples.mid(y * rowBytes + left * pixelBytes).leftJustified(side * pixelBytes, '\0', true);
            TIFFWriteTile(tiff, tile.data(), left, top, 0, plane);
        }
}

} // namespace

QImage noiseImage(QSize size) {
    QRandomGenerator random(1);
    QImage image(size, QImage::Format_Indexed8);
    for (int i = 0; i < 256; ++i) image.setColor(i, qRgb(i, random.bounded(256), random.bounded(256)));
    std::generate_n(image.bits(), image.sizeInBytes(), [&] { return random.bounded(256); });
    return image;
}

QImage flipped(const QImage& image, Qt::Orientation way) {
    return image.transformed(way == Qt::Horizontal ? QTransform::fromScale(-1, 1) : QTransform::fromScale(1, -1));
}

QByteArray qtFile(const QImage& image, const char* format, bool progressive) {
    QBuffer buffer;
    QImageWriter writer(&buffer, format);
    writer.setProgressiveScanWrite(progressive);
    if (!writer.write(image)) qFatal("Qt cannot write %s.", format);
    return buffer.data();
}

QByteArray withPngChunk(QByteArray png, const QByteArray& before, const QByteArray& type, const QByteArray& data) {
    const QByteArray body = type + data;
    const std::int64_t crc = crc32(0, reinterpret_cast<const Bytef*>(body.constData()), body.size());
    return png.insert(png.indexOf(before) - 4,
                      reversed(littleEndian(4, {data.size()})) + body + reversed(littleEndian(4, {crc})));
}

QByteArray exifBlock(int orientation, bool bigEndian) {
    const auto number = [&](int width, int value) {
        return bigEndian ? reversed(littleEndian(width, {value})) : littleEndian(width, {value});
    };
    const auto entry = [&](int tag, int value) {
        return number(2, tag) + number(2, TIFF_SHORT) + number(4, 1) + number(2, value) + number(2, 0);
    };
    return (bigEndian ? "MM" : "II") + number(2, 42) + number(4, 8) + number(2, 2) + entry(TIFFTAG_COMPRESSION, 6) +
           entry(TIFFTAG_ORIENTATION, orientation) + number(4, 0);
}

QByteArray littleEndian(int width, std::initializer_list<std::int64_t> numbers) {
    QByteArray bytes;
    for (const std::int64_t number : numbers)
        for (int i = 0; i < width; ++i) bytes += static_cast<char>(number >> (8 * i));
    return bytes;
}

QByteArray gifFile(const QImage& image, const FrameOptions& options) {
    QByteArray bytes;
    const auto write = [](GifFileType* gif, const GifByteType* data, int count) {
        static_cast<QByteArray*>(gif->UserData)->append(reinterpret_cast<const char*>(data), count);
        return count;
    };
    GifColorType colors[256] = {};
    for (int i = 0; const QRgb color : image.colorTable())
        colors[i++] = {static_cast<GifByteType>(qRed(color)), static_cast<GifByteType>(qGreen(color)),
                       static_cast<GifByteType>(qBlue(color))};
    const ColorMapObject palette = {256, 8, false, colors};
    GifFileType* gif = EGifOpen(&bytes, write, nullptr);
    EGifSetGifVersion(gif, true);
    EGifPutScreenDesc(gif, image.width() + options.offset.x(), image.height() + options.offset.y(), 8, 0, &palette);
    for (int i = 0; i < options.frames; ++i) writeGifFrame(gif, i == 0 ? image : flipped(image, Qt::Vertical), options);
    EGifCloseFile(gif, nullptr);
    return bytes;
}

QByteArray losslessWebpFile(const QImage& image, const FrameOptions& options) {
    const auto pixelChunk = [](const QImage& frame) {
        const QImage rgba = frame.convertToFormat(QImage::Format_RGBA8888);
        std::uint8_t* bytes = nullptr;
        const qsizetype size =
            WebPEncodeLosslessRGBA(rgba.constBits(), rgba.width(), rgba.height(), rgba.bytesPerLine(), &bytes);
        const std::unique_ptr<std::uint8_t, decltype(&WebPFree)> owned(bytes, WebPFree);
        return QByteArray(reinterpret_cast<const char*>(bytes), size).mid(12);
    };
    const bool animated = options.frames > 1;
    const int flags = (options.profile.isEmpty() ? 0 : 32) | (image.hasAlphaChannel() ? 16 : 0) |
                      (options.exif.isEmpty() ? 0 : 8) | (animated ? 2 : 0);
    const auto [x, y] = std::pair(options.offset.x(), options.offset.y());
    QByteArray chunks =
        riffChunk("VP8X", littleEndian(4, {flags}) + littleEndian(3, {x + image.width() - 1, y + image.height() - 1}));
    if (!options.profile.isEmpty()) chunks += riffChunk("ICCP", options.profile);
    chunks += animated ? riffChunk("ANIM", QByteArray(6, '\0')) : pixelChunk(image);
    for (int i = 0; animated && i < options.frames; ++i)
        chunks += riffChunk("ANMF", littleEndian(3, {x / 2, y / 2, image.width() - 1, image.height() - 1, 100}) + '\0' +
                                        pixelChunk(i == 0 ? image : flipped(image, Qt::Vertical)));
    if (!options.exif.isEmpty()) chunks += riffChunk("EXIF", options.exif);
    return riffChunk("RIFF", "WEBP" + chunks);
}

QByteArray tiffFile(const QByteArray& samples, const TiffOptions& options) {
    const ScratchFolder folder;
    const QString path = folder.filePath("image");
    TIFF* tiff = TIFFOpen(qPrintable(path), options.mode);
    const int planes = options.tags.contains(TIFFTAG_PLANARCONFIG) ? options.samplesPerPixel : 1;
    const int step = planes > 1 ? options.bits / 8 : samples.size();
    for (int page = 0; page < options.pages; ++page) {
        writeTiffTags(tiff, options);
        for (int plane = 0; plane < planes; ++plane) {
            QByteArray part;
            for (int i = plane * step; i < samples.size(); i += planes * step) part += samples.mid(i, step);
            writeTiffPlane(tiff, part, options.size, plane);
        }
        TIFFWriteDirectory(tiff);
    }
    TIFFClose(tiff);
    return contentsOf(path);
}

QByteArray tiffFile(const QImage& image, TiffOptions options) {
    const QImage rgb = image.convertToFormat(QImage::Format_RGB888);
    QByteArray samples;
    for (int y = 0; y < rgb.height(); ++y)
        samples.append(reinterpret_cast<const char*>(rgb.constScanLine(y)), 3 * rgb.width());
    options.size = image.size();
    return tiffFile(samples, options);
}

LoadedImage readBytes(const QByteArray& file, Pacer pacer) {
    const ScratchFolder folder;
    return readImage(folder.add("image.png", file), pacer);
}

LoadedImage readThroughPipe(const QByteArray& file) {
    const ScratchFolder folder;
    if (mkfifo(qPrintable(folder.filePath("pipe")), 0600) != 0) qFatal("Cannot make a pipe.");
    const std::jthread writer([&] { folder.add("pipe", file); });
    Pacer pacer;
    return readImage(folder.filePath("pipe"), pacer);
}

QString hexPixels(const QImage& image) {
    QStringList pixels;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) pixels += QString::asprintf("%08x", image.pixel(x, y));
    return pixels.join(' ');
}

} // namespace lloyd::test
