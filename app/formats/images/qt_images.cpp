#include "app/formats/images/qt_images.h"

#include "app/formats/images/image_builder.h"
#include "app/formats/images/jump_guard.h"

#include <QBuffer>
#include <QColorSpace>

#include <png.h>

#include <bit>
#include <cstring>

namespace lloyd {
namespace {

/// No exception may pass through a codec, so an exception from a poll fails the read and is kept for `rethrow`.
class PacedBuffer : public QBuffer {
public:
    explicit PacedBuffer(Pacer& pacer) : m_pacer(&pacer) {}

    void rethrow() const {
        if (m_failure) std::rethrow_exception(m_failure);
    }

private:
    qint64 readData(char* bytes, qint64 count) override { return poll() ? QBuffer::readData(bytes, count) : -1; }

    bool poll() noexcept try {
        if (!m_failure) m_pacer->poll();
        return !m_failure;
    } catch (...) {
        m_failure = std::current_exception();
        return false;
    }

    Pacer* m_pacer;
    std::exception_ptr m_failure;
};

/// Has libpng write to memory. Qt's own writer leaks when it is stopped part-way.
struct PngWriter {
    PngWriter() {
        png_set_write_fn(png, &file, append, [](png_structp) {});
    }
    ~PngWriter() { png_destroy_write_struct(&png, &info); }
    Q_DISABLE_COPY_MOVE(PngWriter)

    void call(const auto& calls) {
        if (!info || !succeeds(target, calls)) throw std::bad_alloc();
    }

    [[noreturn]] static void fail(png_structp failed, const char*) {
        jumpOut(static_cast<PngWriter*>(png_get_error_ptr(failed))->target);
    }

    static void append(png_structp writing, png_bytep bytes, std::size_t count) {
        try {
            static_cast<QByteArray*>(png_get_io_ptr(writing))->append(QByteArrayView(bytes, bytes + count));
            return;
        } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): a jump must not leave a handler.
        }
        fail(writing, nullptr);
    }

    QByteArray file;
    std::jmp_buf target{};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, const char*) {});
    png_infop info = png_create_info_struct(png);
};

bool isWide(const QImage& image) {
    return image.depth() > 32 || image.format() == QImage::Format_Grayscale16;
}

/// Converting a row at a time takes no copy of the whole, and lets the caller poll.
QImage rowOf(const QImage& image, int y, QImage::Format format) {
    QImage row = image.copy(0, y, image.width(), 1).convertToFormat(format);
    if (row.isNull()) throw std::bad_alloc();
    return row;
}

/// The format of the rows that libpng is given, and their colour type.
std::pair<QImage::Format, int> pngFormOf(const QImage& image) {
    const bool rgbProfile = image.colorSpace().iccProfile().mid(16, 4) == "RGB "; // A grey PNG cannot carry one.
    if (image.pixelFormat().colorModel() == QPixelFormat::Grayscale && !rgbProfile)
        return {image.format(), PNG_COLOR_TYPE_GRAY};
    if (isWide(image)) return {QImage::Format_RGBA64, PNG_COLOR_TYPE_RGBA};
    if (image.hasAlphaChannel()) return {QImage::Format_RGBA8888, PNG_COLOR_TYPE_RGBA};
    return {QImage::Format_RGB888, PNG_COLOR_TYPE_RGB};
}

/// Qt gives the screen's resolution to an image that has none, so that value counts as none.
std::optional<Resolution> resolutionOf(const QImage& image) {
    const QImage blank(1, 1, QImage::Format_RGB32);
    if (image.dotsPerMeterX() == blank.dotsPerMeterX() && image.dotsPerMeterY() == blank.dotsPerMeterY())
        return std::nullopt;
    return Resolution::of(image.dotsPerMeterX(), image.dotsPerMeterY(), 1);
}

} // namespace

QImage decodeWithQt(const QByteArray& file, Pacer& pacer) {
    PacedBuffer buffer(pacer);
    buffer.setData(file);
    QImage image;
    image.load(&buffer, nullptr);
    buffer.rethrow();
    return image;
}

QByteArray encodePng(const QImage& picture, Pacer& pacer) {
    const auto [format, colorType] = pngFormOf(picture);
    const QByteArray profile = picture.colorSpace().iccProfile();
    const bool hasResolution = resolutionOf(picture).has_value();
    PngWriter writer;
    writer.call([&, type = colorType] {
        png_set_benign_errors(writer.png, 1); // libpng then leaves out a profile that it rejects.
        png_set_IHDR(writer.png, writer.info, picture.width(), picture.height(), isWide(picture) ? 16 : 8, type,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        if (hasResolution)
            png_set_pHYs(writer.png, writer.info, picture.dotsPerMeterX(), picture.dotsPerMeterY(),
                         PNG_RESOLUTION_METER);
        if (!profile.isEmpty())
            png_set_iCCP(writer.png, writer.info, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                         reinterpret_cast<png_const_bytep>(profile.constData()), profile.size());
        png_write_info(writer.png, writer.info);
        if (std::endian::native == std::endian::little) png_set_swap(writer.png);
    });
    for (int y = 0; y < picture.height(); ++y, pacer.poll()) {
        const QImage row = rowOf(picture, y, format);
        writer.call([&] { png_write_row(writer.png, row.constBits()); });
    }
    writer.call([&] { png_write_end(writer.png, nullptr); });
    return std::move(writer.file);
}

LoadedImage adoptImage(const QImage& image, Pacer& pacer, const ImageReading& reading) try {
    const bool wide = isWide(image);
    const ImageHeader header = {.width = image.width(),
                                .height = image.height(),
                                .layout = {.alpha = true, .wide = wide},
                                .colors = {.profile = image.colorSpace().iccProfile()},
                                .resolution = resolutionOf(image)};
    const QImage::Format format = wide ? QImage::Format_RGBA64 : QImage::Format_RGBA8888;
    return decodeFully(reading, [&](const ImageReading& decisions) {
        ImageBuilder builder(header, decisions, pacer);
        if (!wide && image.pixelFormat().redSize() > 8) builder.lose(Loss::Bits);
        for (int y = 0; y < image.height(); ++y) {
            const std::span row = builder.addRow(y);
            std::memcpy(row.data(), rowOf(image, y, format).constBits(), row.size());
        }
        return builder.finish();
    });
} catch (const ImageFault& fault) {
    throw Error(std::string("Cannot use the image: ") + fault.what() + ".");
}

} // namespace lloyd
