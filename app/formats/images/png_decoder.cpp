#include "app/formats/images/apng_decoder.h"
#include "app/formats/images/image_builder.h"
#include "app/formats/images/image_format.h"
#include "app/formats/images/jump_guard.h"
#include "app/formats/images/png_tags.h"
#include "app/formats/images/png_writer.h"
#include "app/images/timing.h"

#include <png.h>

#include <bit>

namespace lloyd {
namespace {

class PngDecoder {
public:
    explicit PngDecoder(QIODevice& device) : m_device(device) {}
    ~PngDecoder() { png_destroy_read_struct(&m_png, &m_info, nullptr); }
    Q_DISABLE_COPY_MOVE(PngDecoder)

    LoadedImage decode(const ImageReading& reading, Pacer& pacer) {
        const PngTags tags = readPngTags(m_device, pacer);
        readInfo();
        const int colorType = png_get_color_type(m_png, m_info);
        ImageHeader header = {
            .width = png_get_image_width(m_png, m_info),
            .height = png_get_image_height(m_png, m_info),
            .layout = {.model = colorType & PNG_COLOR_MASK_COLOR ? ColorModel::Rgb : ColorModel::Grey,
                       .alpha = colorType & PNG_COLOR_MASK_ALPHA || png_get_valid(m_png, m_info, PNG_INFO_tRNS),
                       .wide = png_get_bit_depth(m_png, m_info) == 16},
            .colors = {tags.cicp, profile(), tags.coding},
            .resolution = tags.resolution,
            .exif = tags.exif};
        header.lostProfile = tags.hasProfile && header.colors.profile.isEmpty() && !(tags.cicp && reading.colorTags);
        ImageBuilder builder(header, reading, pacer);
        if (tags.animated) builder.loseFrames();
        readPixels(header, builder);
        return builder.finish();
    }

private:
    void call(const auto& calls) {
        if (succeeds(m_jump, calls)) return;
        throw m_cutShort ? ImageFault::cutShort("PNG") : ImageFault::damaged("PNG", m_message);
    }

    [[noreturn]] static void fail(png_structp png, const char* message) {
        auto& self = *static_cast<PngDecoder*>(png_get_error_ptr(png));
        qstrncpy(self.m_message, message, sizeof self.m_message);
        jumpOut(self.m_jump);
    }

    static void read(png_structp png, png_bytep bytes, std::size_t count) {
        auto& self = *static_cast<PngDecoder*>(png_get_io_ptr(png));
        self.m_cutShort = std::cmp_not_equal(self.m_device.read(reinterpret_cast<char*>(bytes), count), count);
        if (self.m_cutShort) png_error(png, "");
    }

    void readInfo() {
        call([&] {
            m_png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, const char*) {});
            m_info = png_create_info_struct(m_png);
            if (!m_info) throw std::bad_alloc();
            png_set_read_fn(m_png, this, read);
            png_set_user_limits(m_png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
            // Of the optional chunks libpng reads only tRNS and iCCP, as a faulty gAMA or cHRM would void the profile.
            png_set_keep_unknown_chunks(m_png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_set_keep_unknown_chunks(m_png, PNG_HANDLE_CHUNK_AS_DEFAULT, reinterpret_cast<png_const_bytep>("iCCP"),
                                        1);
            png_read_info(m_png, m_info);
        });
    }

    QByteArray profile() const {
        png_charp name = nullptr;
        int compression = 0;
        png_bytep bytes = nullptr;
        png_uint_32 size = 0;
        png_get_iCCP(m_png, m_info, &name, &compression, &bytes, &size);
        return {reinterpret_cast<const char*>(bytes), size};
    }

    void readPixels(const ImageHeader& header, ImageBuilder& builder) {
        call([&] {
            png_set_expand(m_png);
            if (std::endian::native == std::endian::little) png_set_swap(m_png);
            png_read_update_info(m_png, m_info);
        });
        // libpng writes a row's full width even for the shorter rows of an interlaced pass.
        std::vector<std::uint8_t> row(png_get_rowbytes(m_png, m_info));
        const auto readPass = [&](int left, int top, int stepX, int stepY) {
            const int count = static_cast<int>((header.width - left + stepX - 1) / stepX);
            for (int y = top; count > 0 && y < header.height; y += stepY) {
                call([&] { png_read_row(m_png, row.data(), nullptr); });
                const std::span samples = builder.addRun({.x = left, .y = y, .count = count, .step = stepX});
                std::copy_n(row.begin(), samples.size(), samples.begin());
            }
        };
        if (png_get_interlace_type(m_png, m_info) == PNG_INTERLACE_NONE) return readPass(0, 0, 1, 1);
        for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass)
            readPass(PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass), PNG_PASS_COL_OFFSET(pass),
                     PNG_PASS_ROW_OFFSET(pass));
    }

    QIODevice& m_device;
    png_structp m_png = nullptr;
    png_infop m_info = nullptr;
    std::jmp_buf m_jump = {};
    char m_message[200] = {};
    bool m_cutShort = false;
};

LoadedImage decodePng(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    return PngDecoder(device).decode(reading, pacer);
}

} // namespace

ImageFormat pngFormat() {
    constexpr qsizetype colorTypeOffset = 25; // Type 3 is indexed colour.
    return {.name = "PNG",
            .suffixes = {"png"},
            .recognises = [](const QByteArray& start) { return start.startsWith("\x89PNG"); },
            .decode = decodePng,
            .encode = encodeIndexedPng,
            .couldHaveEncoded = [](const QByteArray& start) { return start.mid(colorTypeOffset, 1) == "\3"; },
            .choice = "Indexed PNG",
            .subject = "An indexed PNG",
            .holdsProfile = true,
            .decodeAnimation = decodeApng,
            .heldTiming = [](const Timing& wanted) { return wanted; }};
}

} // namespace lloyd
