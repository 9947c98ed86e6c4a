#include "app/formats/images/webp_writer.h"

#include "app/formats/images/exif.h"
#include "app/formats/images/image_format.h"
#include "app/io/side_thread.h"
#include "compute/core/parallel.h"

#include <QScopeGuard>

#include <webp/encode.h>
#include <webp/mux.h>

#include <cstring>
#include <stop_token>

namespace lloyd {
namespace {

/// This runs on a detached thread, because libwebp calls its progress hook only every few seconds.
QByteArray compress(Buffer<Argb> pixels, QSize size, bool lossless, std::stop_token stop) {
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture))
        throw Error("Cannot make the WebP: libwebp is not the version that Lloydscope was built with.");
    config.lossless = config.exact = lossless ? 1 : 0;
    if (!lossless) {
        config.quality = 60;
        config.method = 2;
        config.alpha_quality = 50;
    }

    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    const auto release = qScopeGuard([&] {
        WebPPictureFree(&picture);
        WebPMemoryWriterClear(&writer);
    });
    picture.use_argb = 1;
    picture.width = picture.argb_stride = size.width();
    picture.height = size.height();
    picture.argb = pixels.data();
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &writer;
    picture.progress_hook = [](int, const WebPPicture* own) {
        return static_cast<const std::stop_token*>(own->user_data)->stop_requested() ? 0 : 1;
    };
    picture.user_data = &stop;
    // The size and the settings are valid, so a failure means no memory, or a cancelled job whose result is unused.
    if (!WebPEncode(&config, &picture)) throw std::bad_alloc();
    return {reinterpret_cast<const char*>(writer.mem), static_cast<qsizetype>(writer.size)};
}

QByteArray compressAside(Buffer<Argb> pixels, QSize size, bool lossless, Pacer& pacer) {
    std::stop_source stop;
    const auto abandon = qScopeGuard([&] { stop.request_stop(); });
    std::future file = startAside(compress, std::move(pixels), size, lossless, stop.get_token());
    return awaitResult(file, pacer);
}

QByteArray withChunk(const QByteArray& file, const char* name, const QByteArray& content) {
    const auto dataOf = [](const QByteArray& bytes) {
        return WebPData{reinterpret_cast<const std::uint8_t*>(bytes.constData()),
                        static_cast<std::size_t>(bytes.size())};
    };
    const WebPData plain = dataOf(file), chunk = dataOf(content);
    const std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)> mux(WebPMuxCreate(&plain, 0), WebPMuxDelete);
    WebPData whole = {};
    const auto release = qScopeGuard([&] { WebPDataClear(&whole); });
    if (!mux || WebPMuxSetChunk(mux.get(), name, &chunk, 0) != WEBP_MUX_OK ||
        WebPMuxAssemble(mux.get(), &whole) != WEBP_MUX_OK)
        throw std::bad_alloc();
    return {reinterpret_cast<const char*>(whole.bytes), static_cast<qsizetype>(whole.size)};
}

} // namespace

QByteArray encodeLosslessWebP(const IndexedImage& image, Pacer& pacer) {
    webpFormat().checkSize(image.size);
    Buffer<Argb> pixels(image.labels.size());
    parallelFor(pixels.size(), 1 << 16, pacer, [&, labels = image.labels.view()](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) pixels[i] = image.palette[labels[i]];
    });
    pacer.poll();
    QByteArray bytes = compressAside(std::move(pixels), image.size, true, pacer);
    if (image.gamut.isWide()) bytes = withChunk(bytes, "ICCP", image.gamut.profile());
    return image.resolution ? withChunk(bytes, "EXIF", exifBlockOf(*image.resolution)) : bytes;
}

QByteArray encodeLossyWebP(const QImage& picture, Pacer& pacer) {
    Buffer<Argb> pixels(picture.sizeInBytes() / sizeof(Argb));
    std::memcpy(pixels.data(), picture.constBits(), picture.sizeInBytes());
    return compressAside(std::move(pixels), picture.size(), false, pacer);
}

} // namespace lloyd
