#include "app/formats/images/tiff_file.h"

#include "app/formats/images/image_fault.h"

#include <QScopeGuard>

#include <zlib.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <vector>

namespace lloyd {
namespace {

TiffFile& owner(void* handle) {
    return *static_cast<TiffFile*>(handle);
}

std::uint32_t blockCount(TIFF* tiff) {
    return TIFFIsTiled(tiff) ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
}

bool pixelsLieBeyond(TIFF* tiff, std::uint64_t size) {
    for (std::uint32_t block = 0; block < blockCount(tiff); ++block)
        if (TIFFGetStrileOffset(tiff, block) + TIFFGetStrileByteCount(tiff, block) > size) return true;
    return false;
}

bool mentionsAny(const char* complaint, std::initializer_list<const char*> signs) {
    return std::ranges::any_of(signs, [&](const char* sign) { return std::strstr(complaint, sign) != nullptr; });
}

/// Inflates the next `count` bytes of `device`, to verify their checksum. Gives up after `mostOutput` bytes.
void checkZlibStream(QIODevice& device, qint64 count, double mostOutput, Pacer& pacer) {
    z_stream stream = {};
    if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
    const auto release = qScopeGuard([&] { inflateEnd(&stream); });
    constexpr qint64 pieceBytes = 1 << 16;
    QByteArray input, output(pieceBytes, Qt::Uninitialized);
    for (int status = Z_OK; status == Z_OK && static_cast<double>(stream.total_out) <= mostOutput; pacer.poll()) {
        if (stream.avail_in == 0) {
            input = device.read(std::min(count, pieceBytes));
            count -= input.size();
            stream.next_in = reinterpret_cast<Bytef*>(input.data());
            stream.avail_in = input.size();
        }
        stream.next_out = reinterpret_cast<Bytef*>(output.data());
        stream.avail_out = output.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_DATA_ERROR) throw ImageFault::damaged("TIFF", stream.msg);
    }
}

} // namespace

TiffFile::TiffFile(QIODevice& device) : m_device(device) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), noteError, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), noteWarning, this);
    const auto write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; };
    const auto close = [](thandle_t) { return 0; };
    const auto size = [](thandle_t handle) -> toff_t { return owner(handle).m_device.size(); };
    m_tiff.reset(
        TIFFClientOpenExt("image", "rm", this, read, write, seek, close, size, nullptr, nullptr, options.get()));
    check(m_tiff != nullptr);
    if (const int compression = field(TIFFTAG_COMPRESSION); !TIFFIsCODECConfigured(compression))
        throw ImageFault::unsupported("TIFF", QStringLiteral("compression %1").arg(compression));
}

void TiffFile::check(bool succeeded) const {
    if (succeeded && !m_cutShort && !m_corrupt) return;
    const QString message = m_message;
    if (m_cutShort || (m_tiff && pixelsLieBeyond(get(), m_device.size()))) throw ImageFault::cutShort("TIFF");
    throw ImageFault::damaged("TIFF", message);
}

void TiffFile::skipPreview() {
    if (!isAtPreview()) return;
    const auto isPicture = [&] {
        return field<std::uint32_t>(TIFFTAG_SUBFILETYPE) == 0 && field(TIFFTAG_PHOTOMETRIC) <= PHOTOMETRIC_CIELAB &&
               TIFFIsCODECConfigured(field(TIFFTAG_COMPRESSION));
    };
    // It is one of the preview's subdirectories, or the next page.
    std::uint16_t count = 0;
    const std::uint64_t* offsets = nullptr;
    TIFFGetField(get(), TIFFTAG_SUBIFD, &count, &offsets);
    for (const std::uint64_t offset : std::vector(offsets, offsets + count))
        if (TIFFSetSubDirectory(get(), offset) && isPicture()) return;
    if (TIFFSetDirectory(get(), 0) && TIFFReadDirectory(get()) && isPicture()) return;
    m_cutShort = false; // A damaged directory elsewhere does not spoil the preview.
    check(TIFFSetDirectory(get(), 0));
}

Exif TiffFile::exif() const {
    const qint64 position = m_device.pos();
    Exif found = readExif(m_device, static_cast<qint64>(TIFFCurrentDirOffset(get())));
    m_device.seek(position);
    found.orientation = field(TIFFTAG_ORIENTATION);
    return found;
}

double TiffFile::blockBytes() const {
    return static_cast<double>(TIFFIsTiled(get()) ? TIFFTileSize64(get()) : TIFFStripSize64(get()));
}

void TiffFile::checkChecksums(Pacer& pacer) const {
    const int compression = field(TIFFTAG_COMPRESSION);
    if (compression != COMPRESSION_ADOBE_DEFLATE && compression != COMPRESSION_DEFLATE) return;
    if (field(TIFFTAG_FILLORDER) != FILLORDER_MSB2LSB) return; // The bits of each byte are then reversed.
    for (std::uint32_t block = 0; block < blockCount(get()); ++block) {
        const auto count = std::min<std::uint64_t>(TIFFGetStrileByteCount(get(), block), m_device.size());
        if (m_device.seek(static_cast<qint64>(TIFFGetStrileOffset(get(), block))))
            checkZlibStream(m_device, static_cast<qint64>(count), 2 * blockBytes(), pacer);
    }
}

tmsize_t TiffFile::read(thandle_t handle, void* bytes, tmsize_t count) {
    const qint64 got = owner(handle).m_device.read(static_cast<char*>(bytes), count);
    owner(handle).m_cutShort |= got != count;
    return std::max<qint64>(got, 0);
}

toff_t TiffFile::seek(thandle_t handle, toff_t offset, int whence) {
    QIODevice& device = owner(handle).m_device;
    const toff_t size = device.size();
    const toff_t target = offset + (whence == SEEK_SET ? 0 : whence == SEEK_CUR ? device.pos() : size);
    owner(handle).m_cutShort |= target > size;
    return target <= size && device.seek(static_cast<qint64>(target)) ? target : static_cast<toff_t>(-1);
}

/// The JPEG, PackBits and fax decoders complain of damage, and then go on as if all were well. Returns whether the
/// damage is fatal: a fax that came over a telephone line often has a few bad lines.
bool TiffFile::noteDamage(const char* complaint) {
    m_hasBadLines |= mentionsAny(complaint, {"Premature EOL", "Bad code word", "Line length mismatch"});
    const bool fatal = mentionsAny(complaint, {"premature end of data", "bad Huffman code", "instead of RST",
                                               "Premature end of JPEG", "Premature EOF", "to avoid buffer overrun"});
    m_corrupt |= fatal;
    return fatal;
}

int TiffFile::noteError(TIFF*, void* handle, const char*, const char* format, va_list arguments) {
    TiffFile& self = owner(handle);
    std::vsnprintf(self.m_message, sizeof m_message, format, arguments);
    self.noteDamage(self.m_message);
    return 1;
}

/// Most warnings are about unknown tags.
int TiffFile::noteWarning(TIFF*, void* handle, const char*, const char* format, va_list arguments) {
    char text[sizeof m_message];
    std::vsnprintf(text, sizeof text, format, arguments);
    if (owner(handle).noteDamage(text)) qstrcpy(owner(handle).m_message, text);
    return 1;
}

} // namespace lloyd
