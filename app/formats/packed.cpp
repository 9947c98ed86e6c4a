#include "app/formats/archive.h"
#include "app/formats/registry.h"
#include "app/formats/sheet_choice.h"
#include "app/tables/table_error.h"
#include "compute/core/inner_pacers.h"

#include <QDir>
#include <QtEndian>
#include <zlib.h>

#include <algorithm>

// A table of any other format inside a compressed file or a ZIP archive.

namespace lloyd {
namespace {

constexpr std::string_view gzipSignature = "\x1f\x8b";

bool isZip(const Input& input) {
    return input.start().starts_with(zipSignature);
}

bool recognises(Input& input, Pacer& /*pacer*/) {
    const std::string_view start = input.start();
    const bool bzip2 = start.starts_with("BZh") && start.find("1AY&SY") == 4;
    return isZip(input) || start.starts_with(gzipSignature) || start.starts_with("\x28\xb5\x2f\xfd") ||
           start.starts_with("\xfd\x37zXZ") || bzip2;
}

/// A device that reads one file of an archive as it is unpacked. Its `read` throws on a failure.
class Unpacking : public QIODevice {
public:
    /// `size` is the unpacked size, or 0 if that is unknown.
    Unpacking(QIODevice& packed, const std::string& path, std::size_t size) : m_reader(packed), m_size(size) {
        if (!(path.empty() ? m_reader.next().has_value() : m_reader.find(path))) throw TableError("it is empty");
        m_size = m_reader.statedSize().value_or(size);
        QIODevice::open(ReadOnly);
    }

    bool isSequential() const override { return true; }
    qint64 size() const override { return static_cast<qint64>(m_size); }

    /// Makes reading fail unless the last `count` bytes have this CRC-32.
    void expectAtEnd(std::size_t count, std::uint32_t checksum) {
        if (count > m_size) throw TableError("it is damaged or cut short");
        m_checkedFrom = m_size - count;
        m_expected = checksum;
    }

protected:
    qint64 readData(char* out, qint64 most) override {
        const std::size_t count = m_reader.read(out, static_cast<std::size_t>(most));
        const std::size_t before = std::exchange(m_done, m_done + count);
        if (m_expected && m_done > m_checkedFrom && count > 0) {
            const std::size_t skipped = std::max(before, m_checkedFrom) - before;
            m_checksum = crc32_z(m_checksum, reinterpret_cast<const Bytef*>(out) + skipped, count - skipped);
            if (m_done == m_size && m_checksum != *m_expected) throw TableError("it is damaged: its checksum is wrong");
        }
        return static_cast<qint64>(count);
    }

    qint64 writeData(const char* /*bytes*/, qint64 /*count*/) override { return -1; }

private:
    ArchiveReader m_reader;
    std::size_t m_size, m_done = 0, m_checkedFrom = 0;
    uLong m_checksum = 0;
    std::optional<std::uint32_t> m_expected;
};

/// Counts a compressed stream's unpacked bytes, which it does not state. Counting takes no memory, so a stream past the
/// limit is refused before any is allocated.
std::size_t unpackedSize(QIODevice& packed, Pacer& pacer) {
    ArchiveReader reader(packed);
    if (!reader.next()) return 0;
    Buffer<char> part(1 << 18);
    std::size_t size = 0;
    while (const std::size_t count = reader.read(part.data(), part.size())) {
        size += count;
        pacer.report(Phase::Preparation, static_cast<double>(packed.pos()) / static_cast<double>(packed.size()));
    }
    return size;
}

/// The files of a ZIP archive that are most likely to be tables.
std::vector<std::string> tablesIn(QIODevice& packed, Pacer& pacer) {
    std::vector<std::string> paths = filesIn(packed, pacer);
    const auto nameOf = [](const std::string& path) {
        return QString::fromStdString(path.substr(path.rfind('/') + 1));
    };
    // macOS adds a hidden twin of each file.
    std::erase_if(paths, [&](const std::string& path) { return path.empty() || nameOf(path).startsWith('.'); });
    if (paths.empty()) throw TableError("it is an archive with no files");
    if (paths.size() == 1) return paths;
    const QString patterns = tableFilePatterns();
    std::erase_if(paths, [&](const std::string& path) { return !QDir::match(patterns, nameOf(path)); });
    if (paths.empty()) throw TableError("it is an archive of several files, and none is named as a table is");
    const auto isNotes = [&](const std::string& path) { return QDir::match("*.txt", nameOf(path)); };
    if (!std::ranges::all_of(paths, isNotes)) std::erase_if(paths, isNotes);
    return paths;
}

/// Where an archive holds several tables, they take the place of a workbook's sheets.
template <typename Result>
Result readPacked(Input& input, const TableOptions& options, Pacer& pacer) {
    constexpr bool whole = std::same_as<Result, Table>;
    if (input.depth() >= 2) throw TableError("it is packed three times over. Unpack it first");
    QIODevice& packed = input.seekable();
    const std::vector<std::string> paths = isZip(input) ? tablesIn(packed, pacer) : std::vector<std::string>{""};
    TableOptions inner = options;
    std::size_t chosen = 0;
    if (paths.size() > 1) {
        chosen = chosenSheet(paths, options).value_or(0);
        inner.sheet.clear();
        if (inner.reading) inner.reading->sheet.clear();
    }

    const bool counts = whole && !isZip(input);
    Pacer counting = partOf(pacer, 0, 0.3), reading = partOf(pacer, counts ? 0.3 : 0, 1);
    const std::size_t size = counts ? unpackedSize(packed, counting) : 0;
    // libarchive does not check gzip's trailer, which has the checksum and the size of the last part.
    const bool gzip = counts && input.start().starts_with(gzipSignature) && packed.seek(packed.size() - 8);
    const QByteArray trailer = gzip ? packed.read(8) : QByteArray();
    Unpacking unpacking(packed, paths[chosen], size);
    if (trailer.size() == 8)
        unpacking.expectAtEnd(qFromLittleEndian<quint32>(trailer.data() + 4),
                              qFromLittleEndian<quint32>(trailer.data()));

    Input content(unpacking, pacer, input.depth() + 1);
    auto result = readAs<Result>(formatOf(content, pacer), content, inner, reading);
    if (paths.size() > 1) noteSheet(result, paths, chosen, options, "file");
    return result;
}

} // namespace

Format packedFormat() {
    return {"Compressed table",
            {"gz", "zst", "zip", "xz", "bz2", "npz"},
            recognises,
            readPacked<Table>,
            readPacked<TablePreview>};
}

} // namespace lloyd
