#pragma once

#include "app/python/qt_stand_ins/geometry.h"
#include "compute/core/buffer.h"

#include <cstdint>
#include <memory>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

// The quantizer computes with the engine, but keeps its pixels, sizes and notes in a few of Qt's value types. For the
// Python module, which has no Qt, the same sources are compiled with the headers of this folder in the place of Qt's.
// They have only what those sources use, so anything more fails to compile; add it here, with Qt's meaning.
// tests/python/quantize_test.py holds both builds to the same pixels.

using qint64 = long long;
using qsizetype = std::ptrdiff_t;
using uchar = unsigned char;

class QIODevice;

constexpr int qAlpha(std::uint32_t color) {
    return static_cast<int>(color >> 24);
}

constexpr int qRed(std::uint32_t color) {
    return static_cast<int>(color >> 16 & 255);
}

constexpr int qGreen(std::uint32_t color) {
    return static_cast<int>(color >> 8 & 255);
}

constexpr int qBlue(std::uint32_t color) {
    return static_cast<int>(color & 255);
}

constexpr std::uint32_t qRgb(int red, int green, int blue) {
    return 0xff000000U | (red & 255) << 16 | (green & 255) << 8 | (blue & 255);
}

template <typename Flag>
class QFlags {
public:
    QFlags& operator|=(Flag flag) { return add(static_cast<unsigned>(flag)); }
    QFlags& operator|=(QFlags other) { return add(other.m_bits); }

private:
    QFlags& add(unsigned bits) {
        m_bits |= bits;
        return *this;
    }

    unsigned m_bits = 0;
};

using QString = std::string;

struct QStringList : std::vector<QString> {
    QStringList& operator<<(QString text) {
        push_back(std::move(text));
        return *this;
    }
};

struct QByteArray : std::string {
    using std::string::string;
    explicit QByteArray(std::string bytes) : std::string(std::move(bytes)) {}

    /// Unlike Qt's, it needs spaces to lie between whole bytes.
    static QByteArray fromHex(const std::string& hex) {
        QByteArray bytes;
        std::istringstream digits(hex);
        for (char high = 0, low = 0; digits >> high >> low;)
            bytes.push_back(static_cast<char>(std::stoi(std::string{high, low}, nullptr, 16)));
        return bytes;
    }

    const char* constData() const { return data(); }
    bool isEmpty() const { return empty(); }
    QByteArray& replace(std::size_t at, std::size_t count, const QByteArray& with) {
        std::string::replace(at, count, with);
        return *this;
    }
};

/// Pixels of 32 bits, which copies share until one is written to.
class QImage {
public:
    enum Format { Format_RGB32, Format_ARGB32 };

    QImage() = default;
    QImage(int width, int height, Format format) : QImage({width, height}, format) {}
    QImage(QSize size, Format format)
        : m_size(size),
          m_format(format),
          m_bytes(std::make_shared<lloyd::Buffer<uchar>>(std::size_t{4} * size.width() * size.height())) {}

    bool isNull() const { return !m_bytes; }
    QSize size() const { return m_size; }
    QRect rect() const { return {QPoint(), m_size}; }
    int width() const { return m_size.width(); }
    int height() const { return m_size.height(); }
    Format format() const { return m_format; }
    bool hasAlphaChannel() const { return m_format == Format_ARGB32; }

    const uchar* constBits() const { return m_bytes ? m_bytes->data() : nullptr; }
    uchar* bits() {
        if (m_bytes.use_count() > 1) {
            const auto shared = std::exchange(m_bytes, std::make_shared<lloyd::Buffer<uchar>>(m_bytes->size()));
            std::copy_n(shared->data(), shared->size(), m_bytes->data());
        }
        return m_bytes ? m_bytes->data() : nullptr;
    }

private:
    QSize m_size{0, 0};
    Format m_format = Format_RGB32;
    std::shared_ptr<lloyd::Buffer<uchar>> m_bytes;
};
