#include "app/io/qt_images.h"

#include "app/io/image/image_builder.h"

#include <QBuffer>
#include <QColorSpace>

#include <cstring>

namespace lloyd {
namespace {

/// No exception may pass through a codec, so what a poll throws fails the transfer and is kept for `rethrow`.
class PacedBuffer : public QBuffer {
public:
    explicit PacedBuffer(Pacer& pacer) : m_pacer(&pacer) {}

    void rethrow() const {
        if (m_failure) std::rethrow_exception(m_failure);
    }

private:
    qint64 readData(char* bytes, qint64 count) override { return poll() ? QBuffer::readData(bytes, count) : -1; }
    qint64 writeData(const char* bytes, qint64 count) override {
        return poll() ? QBuffer::writeData(bytes, count) : -1;
    }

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
    PacedBuffer buffer(pacer);
    const bool encoded = picture.save(&buffer, "PNG");
    buffer.rethrow();
    if (!encoded) throw std::bad_alloc();
    return buffer.data();
}

LoadedImage adoptImage(const QImage& image, Pacer& pacer) try {
    constexpr int bandRows = 64;
    const bool wide = image.depth() > 32 || image.format() == QImage::Format_Grayscale16;
    ImageBuilder builder({.width = image.width(),
                          .height = image.height(),
                          .layout = {.alpha = true, .wide = wide},
                          .profile = image.colorSpace().iccProfile()},
                         pacer);
    for (int top = 0; top < image.height(); top += bandRows) {
        const QImage band = image.copy(0, top, image.width(), std::min(bandRows, image.height() - top))
                                .convertToFormat(wide ? QImage::Format_RGBA64 : QImage::Format_RGBA8888);
        if (band.isNull()) throw std::bad_alloc();
        for (int y = 0; y < band.height(); ++y) {
            const std::span row = builder.addRow(top + y);
            std::memcpy(row.data(), band.constScanLine(y), row.size());
        }
    }
    return builder.finish();
} catch (const ImageFault& fault) {
    throw Error(std::string("Cannot use the image: ") + fault.what() + ".");
}

} // namespace lloyd
