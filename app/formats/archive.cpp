#include "app/formats/archive.h"

#include "app/formats/plain_locale.h"
#include "app/tables/table_error.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"

#include <archive.h>
#include <archive_entry.h>

namespace lloyd {

void checkUnpackedSize(double bytes) {
    if (bytes > mostUnpackedBytes)
        throw TableError("it unpacks to more than " + byteSize(mostUnpackedBytes) +
                         ", which is the limit. Save the table as a plain CSV file");
}

ArchiveReader::ArchiveReader(QIODevice& device) : m_device(&device), m_archive(archive_read_new(), archive_read_free) {
    archive* const reader = m_archive.get();
    if (!reader) throw std::bad_alloc();
    device.seek(0);
    if (device.peek(zipSignature.size()).toStdString() == zipSignature) {
        archive_read_support_format_zip_seekable(reader);
    } else {
        archive_read_support_filter_gzip(reader);
        archive_read_support_filter_zstd(reader);
        archive_read_support_filter_xz(reader);
        archive_read_support_filter_bzip2(reader);
        archive_read_support_format_raw(reader);
        archive_read_support_format_empty(reader);
    }
    archive_read_set_callback_data(reader, this);
    archive_read_set_read_callback(reader, [](archive*, void* data, const void** bytes) -> la_ssize_t {
        auto& self = *static_cast<ArchiveReader*>(data);
        *bytes = self.m_packed.data();
        return self.m_device->read(self.m_packed.data(), static_cast<qint64>(self.m_packed.size()));
    });
    archive_read_set_seek_callback(reader, [](archive*, void* data, la_int64_t offset, int origin) -> la_int64_t {
        QIODevice& file = *static_cast<ArchiveReader*>(data)->m_device;
        const qint64 base = origin == SEEK_SET ? 0 : (origin == SEEK_CUR ? file.pos() : file.size());
        const bool inside = offset >= -base && offset <= file.size() - base;
        return inside && file.seek(base + offset) ? base + offset : ARCHIVE_FATAL;
    });
    if (archive_read_open1(reader) != ARCHIVE_OK) fail();
}

std::optional<std::string> ArchiveReader::next() {
    const auto guard = usePlainLocale(); // libarchive drops names that the locale cannot encode.
    m_unpacked = 0;
    do {
        const int status = archive_read_next_header(m_archive.get(), &m_entry);
        if (status == ARCHIVE_EOF) return std::nullopt;
        if (status < ARCHIVE_WARN) fail();
    } while (archive_entry_filetype(m_entry) != AE_IFREG);
    return QString::fromUtf8(archive_entry_pathname(m_entry)).toStdString(); // Repairs invalid UTF-8.
}

bool ArchiveReader::find(const std::string& path) {
    while (const std::optional<std::string> found = next()) {
        if (qstricmp(found->c_str(), path.c_str()) != 0) continue;
        if (archive_entry_is_encrypted(m_entry)) throw TableError("it has a password. Unpack it first");
        checkUnpackedSize(static_cast<double>(statedSize().value_or(0)));
        return true;
    }
    return false;
}

void ArchiveReader::require(const std::string& path) {
    if (!find(path)) throw TableError("it is damaged, and lacks its part " + excerpt(path));
}

std::optional<std::size_t> ArchiveReader::statedSize() const {
    if (!archive_entry_size_is_set(m_entry)) return std::nullopt;
    return static_cast<std::size_t>(archive_entry_size(m_entry));
}

std::size_t ArchiveReader::read(char* out, std::size_t size) {
    const la_ssize_t count = archive_read_data(m_archive.get(), out, size);
    if (count < 0) fail();
    m_unpacked += static_cast<std::size_t>(count);
    checkUnpackedSize(static_cast<double>(m_unpacked));
    if (m_unpacked > statedSize().value_or(m_unpacked))
        throw TableError("it is damaged, with a file that is larger than it says");
    return static_cast<std::size_t>(count);
}

void ArchiveReader::fail() const {
    const QString cause = QString(archive_error_string(m_archive.get())).simplified();
    // libarchive does not recognise a ZIP archive that has lost the directory at its end.
    if (cause.isEmpty() || cause.startsWith("Unrecognized")) throw TableError("it is damaged or cut short");
    throw TableError("it is damaged, or packed in a way that cannot be read (" + cause.toStdString() + ')');
}

std::vector<std::string> filesIn(QIODevice& device, Pacer& pacer) {
    ArchiveReader reader(device);
    std::vector<std::string> paths;
    while (std::optional<std::string> path = reader.next()) {
        paths.push_back(std::move(*path));
        pacer.poll();
    }
    return paths;
}

std::string unpackFile(QIODevice& device, const std::string& path, Pacer& pacer) {
    ArchiveReader reader(device);
    reader.require(path);
    const std::size_t size = reader.statedSize().value_or(0);
    requireHostMemory(static_cast<double>(size), "a workbook that unpacks to " + byteSize(static_cast<double>(size)));
    std::string bytes;
    bytes.reserve(size + 64); // With room for what `parseXml` appends.
    preferHugePages(bytes.data(), size);
    Buffer<char> part(1 << 18);
    while (const std::size_t count = reader.read(part.data(), part.size())) {
        bytes.append(part.data(), count);
        pacer.poll();
    }
    return bytes;
}

} // namespace lloyd
