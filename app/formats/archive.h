#pragma once

#include "compute/core/buffer.h"
#include "compute/core/pacer.h"

#include <QIODevice>

#include <optional>
#include <string>
#include <vector>

struct archive;
struct archive_entry;

namespace lloyd {

/// The most that one file of an archive, or one part or sheet of a workbook, may unpack to.
constexpr std::size_t mostUnpackedBytes = 2'000'000'000;

/// Throws a `TableError` if `bytes` exceeds `mostUnpackedBytes`.
void checkUnpackedSize(double bytes);

inline constexpr std::string_view zipSignature = "PK\x03\x04";

/// Reads a ZIP archive, or a compressed stream as an archive of one file, once and in order. Every failure throws a
/// `TableError`.
class ArchiveReader {
public:
    /// `device` must be able to seek, and no one else may read it meanwhile.
    explicit ArchiveReader(QIODevice& device);
    Q_DISABLE_COPY_MOVE(ArchiveReader)
    ~ArchiveReader() = default;

    /// Moves to the next file and gives its path, or nothing after the last.
    std::optional<std::string> next();

    /// Moves on to the file with this path, in any case. Returns false if there is none.
    bool find(const std::string& path);
    void require(const std::string& path);

    /// The size that the archive states for the file, which `read` enforces. Only a ZIP archive states one.
    std::optional<std::size_t> statedSize() const;

    /// Unpacks up to `size` more bytes of the file, and returns how many. That is 0 at its end.
    std::size_t read(char* out, std::size_t size);

private:
    [[noreturn]] void fail() const;

    QIODevice* m_device;
    Buffer<char> m_packed{1 << 16};
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
    archive_entry* m_entry = nullptr;
    std::size_t m_unpacked = 0;
};

/// The paths of an archive's files.
std::vector<std::string> filesIn(QIODevice& device, Pacer& pacer);

/// One whole file of a ZIP archive.
std::string unpackFile(QIODevice& device, const std::string& path, Pacer& pacer);

} // namespace lloyd
