#include "app/formats/images/webp_writer.h"

#include "app/formats/images/exif.h"
#include "app/formats/images/frame_patcher.h"
#include "app/formats/images/image_format.h"
#include "app/io/side_thread.h"
#include "compute/core/limits.h"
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

using Mux = std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)>;

WebPData dataOf(const QByteArray& bytes) {
    return {reinterpret_cast<const std::uint8_t*>(bytes.constData()), static_cast<std::size_t>(bytes.size())};
}

/// The mux is given only valid data, so a failure means no memory.
void check(WebPMuxError status) {
    if (status != WEBP_MUX_OK) throw std::bad_alloc();
}

QByteArray assembled(const Mux& mux) {
    WebPData whole = {};
    const auto release = qScopeGuard([&] { WebPDataClear(&whole); });
    check(WebPMuxAssemble(mux.get(), &whole));
    return {reinterpret_cast<const char*>(whole.bytes), static_cast<qsizetype>(whole.size)};
}

QByteArray withChunk(const QByteArray& file, const char* name, const QByteArray& content) {
    const WebPData plain = dataOf(file), chunk = dataOf(content);
    const Mux mux(WebPMuxCreate(&plain, 0), WebPMuxDelete);
    check(WebPMuxSetChunk(mux.get(), name, &chunk, 0));
    return assembled(mux);
}

QByteArray compressStill(const IndexedImage& image, Pacer& pacer) {
    Buffer<Argb> pixels(image.labels.size());
    parallelFor(pixels.size(), 1 << 16, pacer, [&, labels = image.labels.view()](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) pixels[i] = image.palette[labels[i]];
    });
    pacer.poll();
    return compressAside(std::move(pixels), image.size, true, pacer);
}

/// libwebp's own `WebPAnimEncoder` is not used, as it merges equal frames and so changes their number and delays.
QByteArray compressFrames(const IndexedImage& image, Pacer& pacer) {
    const Timing timing = heldWebPTiming(image.animation->timing());
    // libwebp compresses far better with a palette, which a 257th colour would rule out.
    FramePatcher patcher(image, {.mostColors = image.palette.size() <= 256 ? 256 : maxClusters, .alignment = 2});
    const Mux mux(WebPMuxNew(), WebPMuxDelete);
    for (const double delay : timing.delays) {
        const FramePatch patch = patcher.next();
        const QByteArray bytes = compressStill(patch.image, pacer);
        WebPMuxFrameInfo frame = {};
        frame.bitstream = dataOf(bytes);
        frame.x_offset = patch.corner.x();
        frame.y_offset = patch.corner.y();
        frame.duration = static_cast<int>(delay);
        frame.id = WEBP_CHUNK_ANMF;
        frame.blend_method = patch.blends ? WEBP_MUX_BLEND : WEBP_MUX_NO_BLEND;
        check(WebPMuxPushFrame(mux.get(), &frame, 1));
    }
    const WebPMuxAnimParams looping{.bgcolor = 0, .loop_count = static_cast<int>(timing.plays)};
    check(WebPMuxSetAnimationParams(mux.get(), &looping));
    return assembled(mux);
}

} // namespace

QByteArray encodeLosslessWebP(const IndexedImage& image, Pacer& pacer) {
    webpFormat().checkSize(image.size);
    QByteArray bytes = image.animation ? compressFrames(image, pacer) : compressStill(image, pacer);
    if (image.gamut.isWide()) bytes = withChunk(bytes, "ICCP", image.gamut.profile());
    return image.resolution ? withChunk(bytes, "EXIF", exifBlockOf(*image.resolution)) : bytes;
}

Timing heldWebPTiming(const Timing& wanted) {
    return heldWithin(wanted, {.tick = 1, .mostTicks = 0xffffff, .mostPlays = 0xffff});
}

QByteArray encodeLossyWebP(const QImage& picture, Pacer& pacer) {
    Buffer<Argb> pixels(picture.sizeInBytes() / sizeof(Argb));
    std::memcpy(pixels.data(), picture.constBits(), picture.sizeInBytes());
    return compressAside(std::move(pixels), picture.size(), false, pacer);
}

} // namespace lloyd
