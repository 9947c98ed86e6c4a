#include "app/formats/images/codec_library.h"
#include "app/formats/images/image_format.h"
#include "app/formats/images/whole_picture.h"
#include "app/io/input_file.h"
#include "app/io/side_thread.h"
#include "compute/core/parallel.h"

#include <avif/avif.h>

namespace lloyd {
namespace {

const CodecLibrary& library() {
    static const CodecLibrary loaded("AVIF", "libavif.so." LLOYD_AVIF_ABI, "libavif" LLOYD_AVIF_ABI);
    return loaded;
}

/// Returns the EXIF orientation that turns an image as its `irot` and then its `imir` do.
int orientationOf(const avifImage& image) {
    constexpr int orientations[3][4] = {{1, 8, 3, 6}, {4, 5, 2, 7}, {2, 7, 4, 5}};
    const auto [leftToRight] = image.imir; // The member's name depends on the version of libavif.
    const int mirror = image.transformFlags & AVIF_TRANSFORM_IMIR ? 1 + (leftToRight & 1) : 0;
    return orientations[mirror][image.transformFlags & AVIF_TRANSFORM_IROT ? image.irot.angle & 3 : 0];
}

/// Returns the clean aperture, or the whole image if it has none that is valid.
avifCropRect visiblePartOf(const avifImage& image) {
    avifCropRect part = {};
    avifDiagnostics unused = {};
    // The samples are cropped as RGB, where an odd offset is no obstacle.
    const bool cropped = (image.transformFlags & AVIF_TRANSFORM_CLAP) &&
                         LLOYD_CODEC(avifCropRectConvertCleanApertureBox)(&part, &image.clap, image.width, image.height,
                                                                          AVIF_PIXEL_FORMAT_YUV444, &unused);
    return cropped ? part : avifCropRect{0, 0, image.width, image.height};
}

QByteArray bytesOf(const avifRWData& data) {
    return {reinterpret_cast<const char*>(data.data), static_cast<qsizetype>(data.size)};
}

/// An open file. Copies share it, so a copy can go to the thread that decodes.
class AvifFile {
public:
    explicit AvifFile(QByteArray bytes)
        : m_bytes(std::move(bytes)), m_decoder(LLOYD_CODEC(avifDecoderCreate)(), LLOYD_CODEC(avifDecoderDestroy)) {
        m_decoder->maxThreads = threadCount();
        m_decoder->strictFlags = AVIF_STRICT_DISABLED; // Early encoders left out boxes that browsers do without.
        m_decoder->ignoreXMP = AVIF_TRUE;
        m_decoder->imageDimensionLimit = 0;
        check(LLOYD_CODEC(avifDecoderSetIOMemory)(
            m_decoder.get(), reinterpret_cast<const std::uint8_t*>(m_bytes.constData()), m_bytes.size()));
        check(LLOYD_CODEC(avifDecoderParse)(m_decoder.get()));
    }

    /// Throws if the image is too large. libavif holds its planes, and we hold the interleaved samples.
    void checkSize() const {
        const avifImage& image = *m_decoder->image;
        checkedSize({.width = image.width,
                     .height = image.height,
                     .workingBytes = (image.depth > 8 ? 16.0 : 8.0) * image.width * image.height});
    }

    WholePicture decode() const {
        check(LLOYD_CODEC(avifDecoderNextImage)(m_decoder.get()));
        const avifImage& image = *m_decoder->image;
        const bool alpha = image.alphaPlane != nullptr;
        const int channels = alpha ? 4 : 3;
        const std::size_t pixelBytes = channels * (image.depth > 8 ? 2 : 1);

        avifRGBImage rgb;
        LLOYD_CODEC(avifRGBImageSetDefaults)(&rgb, &image);
        rgb.format = alpha ? AVIF_RGB_FORMAT_RGBA : AVIF_RGB_FORMAT_RGB;
        rgb.avoidLibYUV = AVIF_TRUE; // Its results are coarser, and depend on the processor.
        rgb.rowBytes = image.width * pixelBytes;
        const auto buffer = std::make_shared<Buffer<std::uint8_t>>(std::size_t{rgb.rowBytes} * image.height);
        rgb.pixels = buffer->data();
        check(LLOYD_CODEC(avifImageYUVToRGB)(&image, &rgb));

        const avifCropRect part = visiblePartOf(image);
        ImageHeader header{.width = part.width,
                           .height = part.height,
                           .layout = {.alpha = alpha},
                           .exif = {orientationOf(image), readExif(bytesOf(image.exif)).resolution}};
        describeHeifColors(header, bytesOf(image.icc), image.colorPrimaries, image.transferCharacteristics);
        return {.header = header,
                .samples = {buffer, rgb.pixels + std::size_t{part.y} * rgb.rowBytes + part.x * pixelBytes},
                .stride = rgb.rowBytes,
                .channels = channels,
                .bits = static_cast<int>(image.depth),
                .animated = m_decoder->imageCount > 1};
    }

private:
    void check(avifResult result) const {
        if (result == AVIF_RESULT_OK) return;
        const QString detail = m_decoder->diag.error;
        const QString message = detail.isEmpty() ? LLOYD_CODEC(avifResultToString)(result) : detail;
        if (result == AVIF_RESULT_TRUNCATED_DATA || detail.contains("truncated")) throw ImageFault::cutShort("AVIF");
        if (detail.contains("too large"))
            throw ImageFault(QStringLiteral("it has more than the %1 megapixels that an AVIF may have")
                                 .arg(m_decoder->imageSizeLimit / 1'000'000));
        if (result == AVIF_RESULT_NOT_IMPLEMENTED || result == AVIF_RESULT_REFORMAT_FAILED)
            throw ImageFault::unsupported("AVIF", message);
        throw ImageFault::damaged("AVIF", message);
    }

    QByteArray m_bytes;
    std::shared_ptr<avifDecoder> m_decoder;
};

LoadedImage decodeAvif(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    const AvifFile file(readToEnd(device, pacer));
    file.checkSize();
    std::future picture = startAside([file] { return file.decode(); });
    return buildImage(awaitResult(picture, pacer), reading, pacer);
}

} // namespace

ImageFormat avifFormat() {
    return {.name = "AVIF",
            .suffixes = {"avif"},
            .recognises = [](const QByteArray& start) { return hasBrand(start, {"avif", "avis"}); },
            .decode = decodeAvif};
}

} // namespace lloyd
