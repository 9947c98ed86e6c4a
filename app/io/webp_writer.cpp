#include "app/io/webp_writer.h"

#include "app/io/image_format.h"
#include "compute/core/parallel.h"

#include <QScopeGuard>

#include <webp/encode.h>

namespace lloyd {
namespace {

/// Polls for libwebp, through which no exception may pass.
struct Watcher {
    Pacer& pacer;
    std::exception_ptr failure = {};

    static int poll(int, const WebPPicture* picture) noexcept {
        auto& watcher = *static_cast<Watcher*>(picture->user_data);
        try {
            watcher.pacer.poll();
        } catch (...) {
            watcher.failure = std::current_exception();
        }
        return watcher.failure ? 0 : 1;
    }
};

} // namespace

QByteArray encodeLosslessWebP(const IndexedImage& image, Pacer& pacer) {
    checkImageSize(ImageFormat::WebP, image.size);
    Buffer<Argb> pixels(image.labels.size());
    parallelFor(pixels.size(), 1 << 16, pacer, [&, labels = image.labels.view()](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) pixels[i] = image.palette[labels[i]];
    });

    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture))
        throw Error("Cannot make the WebP: libwebp is not the version that Lloydscope was built with.");
    config.lossless = 1;
    config.exact = 1;

    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    const auto release = qScopeGuard([&] {
        WebPPictureFree(&picture);
        WebPMemoryWriterClear(&writer);
    });
    Watcher watcher{pacer};
    picture.use_argb = 1;
    picture.width = picture.argb_stride = image.size.width();
    picture.height = image.size.height();
    picture.argb = pixels.data();
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &writer;
    picture.progress_hook = Watcher::poll;
    picture.user_data = &watcher;
    const bool encoded = WebPEncode(&config, &picture);
    if (watcher.failure) std::rethrow_exception(watcher.failure);
    if (!encoded) throw std::bad_alloc(); // The size and the settings are valid, which leaves only memory.
    return {reinterpret_cast<const char*>(writer.mem), static_cast<qsizetype>(writer.size)};
}

} // namespace lloyd
