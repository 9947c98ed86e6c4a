#include "app/formats/images/codec_library.h"
#include "app/formats/images/image_format.h"
#include "app/formats/images/whole_picture.h"
#include "app/io/input_file.h"
#include "app/io/side_thread.h"
#include "compute/core/parallel.h"

#include <jxl/decode.h>
#include <jxl/version.h>

#include <atomic>

namespace lloyd {
namespace {

constexpr auto formatName = "JPEG XL";

const CodecLibrary& library() {
    static const QString abi = QStringLiteral("%1.%2").arg(JPEGXL_MAJOR_VERSION).arg(JPEGXL_MINOR_VERSION);
    static const CodecLibrary loaded(formatName, "libjxl.so." + abi, "libjxl" + abi);
    return loaded;
}

/// Runs libjxl's tasks on our threads.
JxlParallelRetCode runTasks(void* /*runner*/, void* state, JxlParallelRunInit prepare, JxlParallelRunFunction run,
                            std::uint32_t first, std::uint32_t end) {
    const std::size_t workers = std::clamp<std::size_t>(end - first, 1, threadCount());
    if (const JxlParallelRetCode failure = prepare(state, workers)) return failure;
    std::atomic<std::size_t> next = first;
    parallelFor(workers, 1, [&](std::size_t worker, std::size_t) {
        for (std::size_t task = next++; task < end; task = next++) run(state, task, worker);
    });
    return 0;
}

std::optional<ColorCoding> codingOf(const JxlColorEncoding& encoding) {
    const Chromaticities xy = {encoding.white_point_xy[0],     encoding.white_point_xy[1],
                               encoding.primaries_red_xy[0],   encoding.primaries_red_xy[1],
                               encoding.primaries_green_xy[0], encoding.primaries_green_xy[1],
                               encoding.primaries_blue_xy[0],  encoding.primaries_blue_xy[1]};
    if (encoding.transfer_function == JXL_TRANSFER_FUNCTION_GAMMA) return codingOfGamma(xy, 1 / encoding.gamma);
    if (encoding.transfer_function == JXL_TRANSFER_FUNCTION_DCI) return codingOfGamma(xy, 2.6);
    // The other functions have their numbers from ITU-T H.273.
    std::optional<ColorCoding> coding = codingOfCicp(1, encoding.transfer_function, true);
    if (coding) coding->chromaticities = codingOfGamma(xy, std::nullopt).chromaticities;
    return coding;
}

/// One pass over a file. Copies share it, so a copy can go to the thread that decodes.
class JxlFile {
public:
    /// `events` are those that `next` is to stop at.
    JxlFile(QByteArray bytes, int events)
        : m_bytes(std::move(bytes)), m_decoder(LLOYD_CODEC(JxlDecoderCreate)(nullptr), LLOYD_CODEC(JxlDecoderDestroy)) {
        check(LLOYD_CODEC(JxlDecoderSubscribeEvents)(get(), events));
        check(LLOYD_CODEC(JxlDecoderSetParallelRunner)(get(), runTasks, nullptr));
        check(LLOYD_CODEC(JxlDecoderSetInput)(get(), reinterpret_cast<const std::uint8_t*>(m_bytes.constData()),
                                              m_bytes.size()));
    }

    /// Goes through the boxes. Only the start of the EXIF block is read, since its first directory lies there.
    Exif exif() const {
        LLOYD_CODEC(JxlDecoderSetDecompressBoxes)(get(), JXL_TRUE);
        for (JxlBoxType type; next() == JXL_DEC_BOX;) {
            if (LLOYD_CODEC(JxlDecoderGetBoxType)(get(), type, JXL_TRUE) != JXL_DEC_SUCCESS ||
                QByteArray(type, sizeof type) != "Exif")
                continue;
            QByteArray item(1 << 16, 0);
            check(
                LLOYD_CODEC(JxlDecoderSetBoxBuffer)(get(), reinterpret_cast<std::uint8_t*>(item.data()), item.size()));
            next();
            return readExifItem(item);
        }
        return {};
    }

    /// Returns all but the samples. Throws if the image is too large.
    WholePicture describe() const {
        expect(JXL_DEC_BASIC_INFO);
        JxlBasicInfo info;
        check(LLOYD_CODEC(JxlDecoderGetBasicInfo)(get(), &info));
        const SampleLayout layout{info.num_color_channels == 1 ? ColorModel::Grey : ColorModel::Rgb,
                                  info.alpha_bits > 0};
        // We hold the samples in up to 16 bits, and libjxl holds up to two copies of them in 32.
        WholePicture picture{.header = {.width = info.xsize,
                                        .height = info.ysize,
                                        .layout = layout,
                                        .workingBytes = 10.0 * layout.channels() * info.xsize * info.ysize},
                             .channels = layout.channels(),
                             .bits = info.bits_per_sample > 8 ? 16 : 8,
                             .premultiplied = info.alpha_premultiplied != 0,
                             .animated = info.have_animation != 0};
        checkedSize(picture.header);
        expect(JXL_DEC_COLOR_ENCODING);
        describeColors(picture, info.uses_original_profile != 0);
        return picture;
    }

    /// Completes the result of `describe`. libjxl turns the image upright.
    WholePicture decode(WholePicture picture) const {
        const JxlPixelFormat format = {static_cast<std::uint32_t>(picture.channels),
                                       picture.bits > 8 ? JXL_TYPE_UINT16 : JXL_TYPE_UINT8, JXL_NATIVE_ENDIAN, 0};
        picture.stride = picture.header.width * picture.channels * picture.bits / 8;
        const auto buffer = std::make_shared<Buffer<std::uint8_t>>(picture.stride * picture.header.height);
        expect(JXL_DEC_NEED_IMAGE_OUT_BUFFER);
        check(LLOYD_CODEC(JxlDecoderSetImageOutBuffer)(get(), &format, buffer->data(), buffer->size()));
        expect(JXL_DEC_FULL_IMAGE);
        picture.samples = {buffer, buffer->data()};
        return picture;
    }

private:
    JxlDecoder* get() const { return m_decoder.get(); }
    JxlDecoderStatus next() const { return LLOYD_CODEC(JxlDecoderProcessInput)(get()); }
    void expect(JxlDecoderStatus event) const { check(next(), event); }

    static void check(JxlDecoderStatus status, JxlDecoderStatus expected = JXL_DEC_SUCCESS) {
        if (status == JXL_DEC_NEED_MORE_INPUT) throw ImageFault::cutShort(formatName);
        if (status != expected) throw ImageFault::damaged(formatName, "it cannot be decoded");
    }

    /// Asks about the colours of the decoded samples. Before libjxl 0.9, such functions take a further argument.
    bool ask(auto* function, auto... results) const {
        if constexpr (JPEGXL_MAJOR_VERSION == 0 && JPEGXL_MINOR_VERSION < 9)
            return function(get(), nullptr, JXL_COLOR_PROFILE_TARGET_DATA, results...) == JXL_DEC_SUCCESS;
        else
            return function(get(), JXL_COLOR_PROFILE_TARGET_DATA, results...) == JXL_DEC_SUCCESS;
    }

    void describeColors(WholePicture& picture, bool inOwnSpace) const {
        ColorDescription& colors = picture.header.colors;
        JxlColorEncoding encoding = {}; // NOLINT(bugprone-invalid-enum-default-initialization): libjxl fills it.
        if (!ask(LLOYD_CODEC(JxlDecoderGetColorAsEncodedProfile), &encoding)) {
            std::size_t size = 0;
            if (!ask(LLOYD_CODEC(JxlDecoderGetICCProfileSize), &size)) return;
            colors.profile.resize(static_cast<qsizetype>(size));
            ask(LLOYD_CODEC(JxlDecoderGetColorAsICCProfile), reinterpret_cast<std::uint8_t*>(colors.profile.data()),
                size);
            if (colors.profile.mid(16, 4) == "CMYK") throw ImageFault::unsupported(formatName, "CMYK");
            return;
        }
        // libjxl cannot decode a lossy image into the space of an ICC profile. It offers linear sRGB instead, which
        // would clip the gamut and lose the shadows.
        if (!inOwnSpace && encoding.transfer_function == JXL_TRANSFER_FUNCTION_LINEAR) {
            encoding.primaries = JXL_PRIMARIES_2100;
            encoding.transfer_function = JXL_TRANSFER_FUNCTION_SRGB;
            check(LLOYD_CODEC(JxlDecoderSetPreferredColorProfile)(get(), &encoding));
            ask(LLOYD_CODEC(JxlDecoderGetColorAsEncodedProfile), &encoding);
            picture.bits = 16;
        }
        colors.fallback = codingOf(encoding);
    }

    QByteArray m_bytes;
    std::shared_ptr<JxlDecoder> m_decoder;
};

LoadedImage decodeJxl(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    const QByteArray bytes = readToEnd(device, pacer);
    const JxlFile file(bytes, JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE);
    WholePicture described = file.describe();
    described.header.exif = JxlFile(bytes, JXL_DEC_BOX).exif();
    std::future picture = startAside([file, described] { return file.decode(described); });
    return buildImage(awaitResult(picture, pacer), reading, pacer);
}

} // namespace

ImageFormat jxlFormat() {
    return {
        .name = formatName,
        .suffixes = {"jxl"},
        .recognises =
            [](const QByteArray& start) { return start.startsWith("\xff\x0a") || start.mid(4, 8) == "JXL \r\n\x87\n"; },
        .decode = decodeJxl};
}

} // namespace lloyd
