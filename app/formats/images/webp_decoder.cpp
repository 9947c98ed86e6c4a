#include "app/formats/images/animation_builder.h"
#include "app/formats/images/image_builder.h"
#include "app/formats/images/image_format.h"
#include "app/formats/images/webp_writer.h"
#include "app/io/input_file.h"
#include "compute/core/limits.h"

#include <QScopeGuard>
#include <QtEndian>

#include <webp/decode.h>
#include <webp/demux.h>

namespace lloyd {
namespace {

QByteArray chunk(const WebPDemuxer* demuxer, const char* name) {
    WebPChunkIterator found = {};
    if (!WebPDemuxGetChunk(demuxer, name, 1, &found)) return {};
    const auto release = qScopeGuard([&] { WebPDemuxReleaseChunkIterator(&found); });
    return {reinterpret_cast<const char*>(found.chunk.bytes), static_cast<qsizetype>(found.chunk.size)};
}

/// libwebp decodes only into a buffer for the whole frame. It is fed the data in chunks, so that the pacer can be
/// polled in between.
Buffer<std::uint8_t> decodeFrame(const WebPIterator& frame, SampleLayout layout, Pacer& pacer) {
    constexpr std::size_t bytesPerStep = 32 * 1024;
    const std::size_t rowBytes = frame.width * layout.bytesPerPixel();
    Buffer<std::uint8_t> samples(rowBytes * frame.height);
    const std::unique_ptr<WebPIDecoder, decltype(&WebPIDelete)> decoder(
        WebPINewRGB(layout.alpha ? MODE_RGBA : MODE_RGB, samples.data(), samples.size(), static_cast<int>(rowBytes)),
        WebPIDelete);
    if (!decoder) throw std::bad_alloc();
    VP8StatusCode status = VP8_STATUS_SUSPENDED;
    for (std::size_t shown = 0; status == VP8_STATUS_SUSPENDED && shown < frame.fragment.size; pacer.poll()) {
        shown = std::min(shown + bytesPerStep, frame.fragment.size);
        status = WebPIUpdate(decoder.get(), frame.fragment.bytes, shown);
    }
    if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
    if (status != VP8_STATUS_OK) throw ImageFault::damaged("WebP", "its pixels cannot be decoded");
    return samples;
}

/// A file's bytes, with libwebp's index of its chunks.
struct WebpFile {
    QByteArray bytes;
    WebPData data;
    std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> demuxer{nullptr, WebPDemuxDelete};
    WebPIterator frame = {}; ///< It starts at the first frame.

    WebpFile(QIODevice& device, Pacer& pacer)
        : bytes(readToEnd(device, pacer)),
          data{reinterpret_cast<const std::uint8_t*>(bytes.constData()), static_cast<std::size_t>(bytes.size())} {
        constexpr qint64 riffHeaderBytes = 8;
        if (bytes.size() < riffHeaderBytes ||
            bytes.size() < riffHeaderBytes + qFromLittleEndian<quint32>(data.bytes + 4))
            throw ImageFault::cutShort("WebP");
        demuxer.reset(WebPDemux(&data));
        if (!demuxer || !WebPDemuxGetFrame(demuxer.get(), 1, &frame))
            throw ImageFault::damaged("WebP", "its header is not valid");
    }
    ~WebpFile() { WebPDemuxReleaseIterator(&frame); }
    Q_DISABLE_COPY_MOVE(WebpFile)

    std::uint32_t feature(WebPFormatFeature which) const { return WebPDemuxGetI(demuxer.get(), which); }

    ImageHeader header() const {
        return {.width = feature(WEBP_FF_CANVAS_WIDTH),
                .height = feature(WEBP_FF_CANVAS_HEIGHT),
                .layout = {.alpha = frame.has_alpha || feature(WEBP_FF_FORMAT_FLAGS) & ALPHA_FLAG},
                .colors = {.profile = chunk(demuxer.get(), "ICCP")},
                .exif = readExif(chunk(demuxer.get(), "EXIF"))};
    }
};

LoadedImage decodeWebp(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    const WebpFile file(device, pacer);
    const WebPIterator& frame = file.frame;
    ImageHeader header = file.header();
    header.hasGaps = frame.width != header.width || frame.height != header.height;
    header.workingBytes = 8.0 * frame.width * frame.height; // Our samples, and libwebp's own of a lossless frame.
    ImageBuilder builder(header, reading, pacer);
    if (frame.num_frames > 1) builder.loseFrames();
    const Buffer<std::uint8_t> samples = decodeFrame(frame, header.layout, pacer);
    for (int y = 0; y < frame.height; ++y) {
        const std::span row = builder.addRun({.x = frame.x_offset, .y = frame.y_offset + y, .count = frame.width});
        std::copy_n(&samples[y * row.size()], row.size(), row.begin());
    }
    return builder.finish();
}

/// libwebp blends and disposes of the frames itself, and gives the whole canvas each time.
std::optional<LoadedImage> decodeAnimatedWebp(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    WebpFile file(device, pacer);
    if (file.frame.num_frames < 2) return std::nullopt;
    ImageHeader header = file.header();
    header.layout.alpha = true;
    const QSize stored(static_cast<int>(header.width), static_cast<int>(header.height));
    AnimationBuilder animation(ImageOrientation(stored, header.exif.orientation).uprightSize(), file.frame.num_frames,
                               file.feature(WEBP_FF_LOOP_COUNT), reading, pacer);
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
        WebPAnimDecoderNew(&file.data, nullptr), WebPAnimDecoderDelete);
    do {
        std::uint8_t* canvas = nullptr;
        if (int time = 0; !decoder || !WebPAnimDecoderGetNext(decoder.get(), &canvas, &time))
            throw ImageFault::damaged("WebP", "its pixels cannot be decoded");
        animation.add({.delay = 1.0 * file.frame.duration}, [&](const ImageReading& decisions, Pacer& within) {
            ImageBuilder builder(header, decisions, within);
            for (int y = 0; y < stored.height(); ++y) {
                const std::span row = builder.addRow(y);
                std::copy_n(canvas + y * row.size(), row.size(), row.begin());
            }
            return builder.finish();
        });
    } while (WebPDemuxNextFrame(&file.frame));
    return animation.finish();
}

} // namespace

ImageFormat webpFormat() {
    return {.name = "WebP",
            .suffixes = {"webp"},
            .recognises = [](const QByteArray& start) { return start.startsWith("RIFF") && start.mid(8, 4) == "WEBP"; },
            .decode = decodeWebp,
            .encode = encodeLosslessWebP,
            // The lossless chunk comes first, unless there is a profile or an animation.
            .couldHaveEncoded =
                [](const QByteArray& start) {
                    return start.contains("VP8L") || start.contains("ICCP") || start.contains("ANIM");
                },
            .choice = "Lossless WebP",
            .subject = "A WebP",
            .mostColors = maxClusters,
            .longestSide = 16'383,
            .holdsProfile = true,
            .decodeAnimation = decodeAnimatedWebp,
            .heldTiming = heldWebPTiming};
}

} // namespace lloyd
