#include "app/formats/images/image_builder.h"
#include "app/formats/images/image_format.h"
#include "app/formats/images/jump_guard.h"

#include <cstdio> // jpeglib.h needs FILE.
#include <jpeglib.h>

#include <jerror.h>

namespace lloyd {
namespace {

constexpr int exifMarker = JPEG_APP0 + 1;
constexpr int profileMarker = JPEG_APP0 + 2;

class JpegDecoder {
public:
    explicit JpegDecoder(QIODevice& device) : m_device(device) {
        m_jpeg.client_data = this;
        m_jpeg.err = jpeg_std_error(&m_errors);
        m_errors.error_exit = fail;
        m_errors.emit_message = warn;
        m_source.init_source = m_source.term_source = [](j_decompress_ptr) {};
        m_source.fill_input_buffer = refill;
        m_source.skip_input_data = skip;
        m_source.resync_to_restart = jpeg_resync_to_restart;
    }
    ~JpegDecoder() { jpeg_destroy_decompress(&m_jpeg); }
    Q_DISABLE_COPY_MOVE(JpegDecoder)

    LoadedImage decode(const ImageReading& reading, Pacer& pacer) {
        call([&] {
            jpeg_create_decompress(&m_jpeg);
            m_jpeg.src = &m_source;
            jpeg_save_markers(&m_jpeg, exifMarker, 0xffff);
            jpeg_save_markers(&m_jpeg, profileMarker, 0xffff);
            jpeg_read_header(&m_jpeg, TRUE);
        });
        const ColorModel model = colorModel();
        const QByteArray icc = profile();
        ImageBuilder builder({.width = m_jpeg.image_width,
                              .height = m_jpeg.image_height,
                              .layout = {.model = model},
                              .colors = {.profile = icc},
                              .lostProfile = m_lostProfile,
                              .resolution = jfifResolution(),
                              .exif = readExif(segment(exifMarker, "Exif")),
                              .workingBytes = coefficientBytes()},
                             reading, pacer);
        // A multi-picture file has a second view, an HDR gain map or a preview after its first image.
        if (!segment(profileMarker, "MPF").isEmpty()) builder.lose(Loss::Pages);
        start(pacer);
        const bool inverted = model == ColorModel::Cmyk && m_jpeg.saw_Adobe_marker;
        while (m_jpeg.output_scanline < m_jpeg.output_height) {
            const std::span samples = builder.addRow(static_cast<int>(m_jpeg.output_scanline));
            JSAMPROW row = samples.data();
            call([&] { jpeg_read_scanlines(&m_jpeg, &row, 1); });
            if (inverted)
                for (std::uint8_t& sample : samples) sample = 255 - sample;
        }
        return builder.finish();
    }

private:
    static JpegDecoder& owner(auto jpeg) { return *static_cast<JpegDecoder*>(jpeg->client_data); }

    void call(const auto& calls) {
        if (succeeds(m_jump, calls)) return;
        if (m_ended) throw ImageFault::cutShort("JPEG");
        char message[JMSG_LENGTH_MAX];
        m_errors.format_message(reinterpret_cast<j_common_ptr>(&m_jpeg), message);
        switch (m_errors.msg_code) {
        case JERR_OUT_OF_MEMORY: throw std::bad_alloc();
        case JERR_BAD_PRECISION:
        case JERR_IMAGE_TOO_BIG:
        case JERR_SOF_UNSUPPORTED: throw ImageFault::unsupported("JPEG", message);
        default: throw ImageFault::damaged("JPEG", message);
        }
    }

    [[noreturn]] static void fail(j_common_ptr jpeg) { jumpOut(owner(jpeg).m_jump); }

    /// Fails where libjpeg would make up the pixels that it lacks. Most other warnings are about harmless oddities.
    static void warn(j_common_ptr jpeg, int /*level*/) {
        const int code = jpeg->err->msg_code;
        owner(jpeg).m_lostProfile |= code == JWRN_BOGUS_ICC;
        if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) fail(jpeg);
    }

    static boolean refill(j_decompress_ptr jpeg) {
        JpegDecoder& self = owner(jpeg);
        std::vector<JOCTET>& buffer = self.m_buffer;
        qint64 count = self.m_device.read(reinterpret_cast<char*>(buffer.data()), std::ssize(buffer));
        if (count <= 0) {
            self.m_ended = true;
            if (!self.m_mayLackEndMarker) fail(reinterpret_cast<j_common_ptr>(jpeg));
            buffer[0] = 0xff;
            buffer[1] = JPEG_EOI;
            count = 2;
        }
        self.m_source.next_input_byte = buffer.data();
        self.m_source.bytes_in_buffer = count;
        return TRUE;
    }

    static void skip(j_decompress_ptr jpeg, long count) {
        if (count <= 0) return;
        const long buffered = std::min<long>(count, jpeg->src->bytes_in_buffer);
        jpeg->src->next_input_byte += buffered;
        jpeg->src->bytes_in_buffer -= buffered;
        owner(jpeg).m_device.skip(count - buffered);
    }

    ColorModel colorModel() const {
        switch (m_jpeg.out_color_space) {
        case JCS_GRAYSCALE: return ColorModel::Grey;
        case JCS_RGB: return ColorModel::Rgb;
        case JCS_CMYK: return ColorModel::Cmyk;
        default: throw ImageFault::unsupported("JPEG", QStringLiteral("%1 channels").arg(m_jpeg.num_components));
        }
    }

    QByteArray profile() {
        JOCTET* bytes = nullptr;
        unsigned size = 0;
        call([&] { jpeg_read_icc_profile(&m_jpeg, &bytes, &size); });
        const std::unique_ptr<JOCTET, void (*)(void*)> owned(bytes, std::free);
        return {reinterpret_cast<const char*>(bytes), size};
    }

    /// Returns the first segment with this marker whose data starts with `name`, or nothing.
    QByteArrayView segment(int code, QByteArrayView name) const {
        for (jpeg_saved_marker_ptr marker = m_jpeg.marker_list; marker; marker = marker->next)
            if (const QByteArrayView data(marker->data, marker->data_length);
                marker->marker == code && data.startsWith(name))
                return data;
        return {};
    }

    std::optional<Resolution> jfifResolution() const {
        const int unit = m_jpeg.density_unit;
        return Resolution::of(m_jpeg.X_density, m_jpeg.Y_density, unit == 1 ? metresPerInch : unit == 2 ? 0.01 : 0);
    }

    /// libjpeg keeps all the coefficients of a multi-scan file in memory.
    double coefficientBytes() {
        double blocks = 0;
        for (const jpeg_component_info& channel : std::span(m_jpeg.comp_info, m_jpeg.num_components))
            blocks += static_cast<double>(channel.width_in_blocks) * channel.height_in_blocks;
        return jpeg_has_multiple_scans(&m_jpeg) ? blocks * sizeof(JBLOCK) : 0;
    }

    /// A file of several scans must be read to its end before any row is known. Buffered mode does that in steps.
    void start(Pacer& pacer) {
        call([&] {
            m_jpeg.buffered_image = jpeg_has_multiple_scans(&m_jpeg);
            jpeg_start_decompress(&m_jpeg);
        });
        // Only in a single Huffman scan does libjpeg notice missing pixels without the help of the end marker.
        m_mayLackEndMarker = !m_jpeg.buffered_image && !m_jpeg.arith_code;
        if (!m_jpeg.buffered_image) return;
        for (int status = 0; status != JPEG_REACHED_EOI; pacer.poll())
            call([&] { status = jpeg_consume_input(&m_jpeg); });
        call([&] { jpeg_start_output(&m_jpeg, m_jpeg.input_scan_number); });
    }

    QIODevice& m_device;
    std::vector<JOCTET> m_buffer = std::vector<JOCTET>(64 * 1024);
    jpeg_decompress_struct m_jpeg = {};
    jpeg_error_mgr m_errors = {};
    jpeg_source_mgr m_source = {};
    std::jmp_buf m_jump = {};
    bool m_mayLackEndMarker = false;
    bool m_ended = false;
    bool m_lostProfile = false;
};

LoadedImage decodeJpeg(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    return JpegDecoder(device).decode(reading, pacer);
}

} // namespace

ImageFormat jpegFormat() {
    return {"JPEG",
            {"jpg", "jpeg", "jfif"},
            [](const QByteArray& start) { return start.startsWith("\xff\xd8\xff"); },
            decodeJpeg};
}

} // namespace lloyd
