#pragma once

#include "app/formats/images/exif.h"
#include "compute/core/pacer.h"

#include <QIODevice>

#include <tiffio.h>

#include <memory>

namespace lloyd {

/// A libtiff handle on a device, at the file's first image. libtiff's complaints become `ImageFault`s.
class TiffFile {
public:
    explicit TiffFile(QIODevice& device);
    Q_DISABLE_COPY_MOVE(TiffFile)

    TIFF* get() const { return m_tiff.get(); }

    /// Returns the value of a tag, or the standard's default for it, or 0. `T` must be the type that libtiff has for
    /// the tag.
    template <typename T = std::uint16_t>
    T field(ttag_t tag) const {
        T value = {};
        TIFFGetFieldDefaulted(get(), tag, &value);
        return value;
    }

    /// Throws if a call has not `succeeded`, or has made up for data that is missing or corrupt.
    void check(bool succeeded) const;

    /// Throws if a Deflate checksum is wrong. libtiff stops as soon as it has its pixels, which may be before the
    /// checksum.
    void checkChecksums(Pacer& pacer) const;

    bool isAtPreview() const { return field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE; }

    /// Moves from a preview to the full image, if there is one that is not a camera's raw data.
    void skipPreview();

    /// Returns the resolution, the EXIF colour space and libtiff's orientation.
    Exif exif() const;

    /// Returns the decoded size of a tile or a strip.
    double blockBytes() const;

    /// Whether the fax decoder has had to guess at some lines.
    bool hasBadLines() const { return m_hasBadLines; }

private:
    bool noteDamage(const char* complaint);
    static tmsize_t read(thandle_t handle, void* bytes, tmsize_t count);
    static toff_t seek(thandle_t handle, toff_t offset, int whence);
    static int noteError(TIFF*, void* handle, const char* module, const char* format, va_list arguments);
    static int noteWarning(TIFF*, void* handle, const char* module, const char* format, va_list arguments);

    QIODevice& m_device;
    char m_message[200] = {};
    bool m_cutShort = false;
    bool m_corrupt = false;
    bool m_hasBadLines = false;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> m_tiff = {nullptr, TIFFClose};
};

} // namespace lloyd
