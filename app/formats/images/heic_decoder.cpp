#include "app/formats/images/codec_library.h"
#include "app/formats/images/image_format.h"
#include "app/formats/images/whole_picture.h"
#include "app/io/input_file.h"
#include "app/io/side_thread.h"
#include "compute/core/parallel.h"

#include <libheif/heif.h>

#include <bit>

namespace lloyd {
namespace {

const CodecLibrary& library() {
    static const CodecLibrary loaded("HEIC", "libheif.so.1", "libheif1");
    return loaded;
}

void check(const heif_error& error) {
    if (error.code == heif_error_Ok) return;
    const QString message = QString(error.message).simplified();
    if (error.subcode == heif_suberror_End_of_data) throw ImageFault::cutShort("HEIC");
    if (error.subcode == heif_suberror_Security_limit_exceeded)
        throw ImageFault("it is past a limit of the HEIC decoder (" + message.section(": ", -1) + ")");
    if (error.code == heif_error_Unsupported_feature || error.code == heif_error_Unsupported_filetype)
        throw ImageFault::unsupported("HEIC", message);
    throw ImageFault::damaged("HEIC", message);
}

/// An open file. Copies share it, so a copy can go to the thread that decodes.
class HeicFile {
public:
    explicit HeicFile(QByteArray bytes)
        : m_bytes(std::move(bytes)), m_context(LLOYD_CODEC(heif_context_alloc)(), LLOYD_CODEC(heif_context_free)) {
        // Later versions of libheif have their decoders in plugins.
        if (!LLOYD_CODEC(heif_have_decoder_for_format)(heif_compression_HEVC))
            throw ImageFault("this system's libheif has no HEVC decoder. Install the package libheif-plugin-libde265");
        LLOYD_CODEC(heif_context_set_max_decoding_threads)(m_context.get(), threadCount());
        check(LLOYD_CODEC(heif_context_read_from_memory_without_copy)(m_context.get(), m_bytes.constData(),
                                                                      m_bytes.size(), nullptr));
        heif_image_handle* primary = nullptr;
        check(LLOYD_CODEC(heif_context_get_primary_image_handle)(m_context.get(), &primary));
        m_primary = {primary, LLOYD_CODEC(heif_image_handle_release)};
    }

    /// Returns what is known before decoding.
    WholePicture describe() const {
        const heif_image_handle* primary = m_primary.get();
        const bool alpha = LLOYD_CODEC(heif_image_handle_has_alpha_channel)(primary) != 0;
        WholePicture picture{
            .header = {.width = LLOYD_CODEC(heif_image_handle_get_width)(primary),
                       .height = LLOYD_CODEC(heif_image_handle_get_height)(primary),
                       .layout = {.alpha = alpha},
                       .exif = exif()},
            .channels = alpha ? 4 : 3,
            .bits = LLOYD_CODEC(heif_image_handle_get_luma_bits_per_pixel)(primary),
            .premultiplied = alpha && LLOYD_CODEC(heif_image_handle_is_premultiplied_alpha)(primary) != 0,
            .animated = hasBrand(m_bytes, {"msf1"}),
            .hasOtherImages = LLOYD_CODEC(heif_context_get_number_of_top_level_images)(m_context.get()) > 1};
        // libheif holds the planes, a turned copy of them, and the interleaved samples.
        picture.header.workingBytes = 3.0 * picture.channels * (picture.bits > 8 ? 2 : 1) *
                                      static_cast<double>(picture.header.width * picture.header.height);
        return picture;
    }

    /// Completes the result of `describe`. libheif joins the tiles, and crops, turns and mirrors the image.
    WholePicture decode(WholePicture picture) const {
        const std::unique_ptr<heif_decoding_options, void (*)(heif_decoding_options*)> options(
            LLOYD_CODEC(heif_decoding_options_alloc)(), LLOYD_CODEC(heif_decoding_options_free));
        heif_image* image = nullptr;
        check(LLOYD_CODEC(heif_decode_image)(m_primary.get(), &image, heif_colorspace_RGB, chromaFor(picture),
                                             options.get()));
        const std::shared_ptr<heif_image> owner(image, LLOYD_CODEC(heif_image_release));
        int stride = 0;
        picture.samples = {owner, LLOYD_CODEC(heif_image_get_plane_readonly)(image, heif_channel_interleaved, &stride)};
        picture.stride = stride;
        picture.bits = LLOYD_CODEC(heif_image_get_bits_per_pixel_range)(image, heif_channel_interleaved);
        if (!picture.samples || picture.bits < 8 || picture.bits > 16)
            throw ImageFault::damaged("HEIC", "its pixels cannot be decoded");
        picture.header.width = LLOYD_CODEC(heif_image_get_width)(image, heif_channel_interleaved);
        picture.header.height = LLOYD_CODEC(heif_image_get_height)(image, heif_channel_interleaved);
        describeColors(picture.header, image);
        return picture;
    }

private:
    static heif_chroma chromaFor(const WholePicture& picture) {
        const bool alpha = picture.header.layout.alpha;
        if (picture.bits <= 8) return alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB;
        if (std::endian::native == std::endian::little)
            return alpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE;
        return alpha ? heif_chroma_interleaved_RRGGBBAA_BE : heif_chroma_interleaved_RRGGBB_BE;
    }

    Exif exif() const {
        heif_item_id id = 0;
        if (LLOYD_CODEC(heif_image_handle_get_list_of_metadata_block_IDs)(m_primary.get(), "Exif", &id, 1) < 1)
            return {};
        QByteArray item(static_cast<qsizetype>(LLOYD_CODEC(heif_image_handle_get_metadata_size)(m_primary.get(), id)),
                        0);
        LLOYD_CODEC(heif_image_handle_get_metadata)(m_primary.get(), id, item.data());
        return readExifItem(item);
    }

    /// The container's code points come first, and then those of the HEVC stream, which `image` has.
    void describeColors(ImageHeader& header, const heif_image* image) const {
        QByteArray profile(
            static_cast<qsizetype>(LLOYD_CODEC(heif_image_handle_get_raw_color_profile_size)(m_primary.get())), 0);
        if (!profile.isEmpty())
            check(LLOYD_CODEC(heif_image_handle_get_raw_color_profile)(m_primary.get(), profile.data()));
        heif_color_profile_nclx* found = nullptr;
        LLOYD_CODEC(heif_image_handle_get_nclx_color_profile)(m_primary.get(), &found);
        if (!found) LLOYD_CODEC(heif_image_get_nclx_color_profile)(image, &found);
        const std::unique_ptr<heif_color_profile_nclx, void (*)(heif_color_profile_nclx*)> codes(
            found, LLOYD_CODEC(heif_nclx_color_profile_free));
        describeHeifColors(header, profile, codes ? codes->color_primaries : heif_color_primaries_unspecified,
                           codes ? codes->transfer_characteristics : heif_transfer_characteristic_unspecified);
    }

    QByteArray m_bytes;
    std::shared_ptr<heif_context> m_context;
    std::shared_ptr<heif_image_handle> m_primary;
};

WholePicture pictureOf(const QByteArray& bytes, Pacer& pacer) {
    const HeicFile file(bytes);
    const WholePicture described = file.describe();
    checkedSize(described.header);
    std::future picture = startAside([file, described] { return file.decode(described); });
    return awaitResult(picture, pacer);
}

/// libheif 1.15 cannot mirror samples of over 8 bits. Mirroring is a file's last transform, so its box is then hidden
/// from libheif, and the builder mirrors the image.
WholePicture mirroredPictureOf(QByteArray bytes, Pacer& pacer) try {
    return pictureOf(bytes, pacer);
} catch (const ImageFault& fault) {
    const qsizetype box = bytes.indexOf(QByteArrayView("\0\0\0\x09imir", 8));
    if (box < 0 || !QByteArray(fault.what()).contains("only mirror")) throw;
    WholePicture picture = pictureOf(bytes.replace(box + 4, 4, "free"), pacer);
    picture.header.exif.orientation = bytes.mid(box + 8, 1) == "\1" ? 2 : 4;
    return picture;
}

LoadedImage decodeHeic(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    return buildImage(mirroredPictureOf(readToEnd(device, pacer), pacer), reading, pacer);
}

} // namespace

ImageFormat heicFormat() {
    return {.name = "HEIC",
            .suffixes = {"heic", "heif", "hif"},
            .recognises =
                [](const QByteArray& start) {
                    return hasBrand(start, {"heic", "heix", "mif1", "msf1"}) && !avifFormat().recognises(start);
                },
            .decode = decodeHeic};
}

} // namespace lloyd
