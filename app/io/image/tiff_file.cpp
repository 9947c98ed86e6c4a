#include "app/io/image/tiff_file.h"

#include "app/io/image/image_fault.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace lloyd {
namespace {

TiffFile& owner(void* handle) {
    return *static_cast<TiffFile*>(handle);
}

bool pixelsLieBeyond(TIFF* tiff, std::uint64_t size) {
    const std::uint32_t blocks = TIFFIsTiled(tiff) ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    for (std::uint32_t block = 0; block < blocks; ++block)
        if (TIFFGetStrileOffset(tiff, block) + TIFFGetStrileByteCount(tiff, block) > size) return true;
    return false;
}

bool mentionsAny(const char* complaint, std::initializer_list<const char*> signs) {
    return std::ranges::any_of(signs, [&](const char* sign) { return std::strstr(complaint, sign) != nullptr; });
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

/// The JPEG and fax decoders complain of damage, and then go on as if all were well. Returns whether it is fatal:
/// a fax that came over a telephone line often has a few bad lines.
bool TiffFile::noteDamage(const char* complaint) {
    m_hasBadLines |= mentionsAny(complaint, {"Premature EOL", "Bad code word", "Line length mismatch"});
    const bool fatal =
        mentionsAny(complaint, {"premature end of data", "bad Huffman code", "Premature end of JPEG", "Premature EOF"});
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
