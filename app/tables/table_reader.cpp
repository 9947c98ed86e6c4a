#include "app/tables/table_reader.h"

#include "app/io/input_file.h"
#include "app/tables/npy_header.h"
#include "app/tables/npy_reader.h"
#include "app/tables/table_error.h"
#include "app/tables/text_reader.h"

#include <array>

namespace lloyd {
namespace {

using namespace std::string_view_literals;

/// A file's content, mapped where it can be and otherwise, as for a pipe, read.
class FileBytes {
public:
    FileBytes(const QString& path, Pacer& pacer) : m_file(path) {
        openInput(m_file);
        if (const uchar* mapped = m_file.size() > 0 ? m_file.map(0, m_file.size()) : nullptr) {
            m_view = {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(m_file.size())};
            return;
        }
        constexpr qint64 step = 1 << 20;
        for (QByteArray part; !(part = m_file.read(step)).isEmpty(); pacer.poll()) {
            m_copy.append(part.constData(), static_cast<std::size_t>(part.size()));
            if (part.contains('\0') && !m_copy.starts_with(npyMagic)) break; // It is no table, and may have no end.
        }
        if (m_file.error() == QFile::ReadError) throw readError(path, m_file.errorString());
        m_view = m_copy;
    }

    std::string_view view() const { return m_view; }

private:
    QFile m_file;
    std::string m_copy;
    std::string_view m_view;
};

void refuseOtherFormats(std::string_view bytes) {
    constexpr auto wideText = "it is UTF-16 or UTF-32 text. Save it as UTF-8 (\"CSV UTF-8\" in a spreadsheet)";
    constexpr auto image = "it is an image, not a table";
    constexpr std::array<std::pair<std::string_view, const char*>, 8> signatures{{
        {"PK\x03\x04", "it is a workbook or another ZIP archive. Save the sheet as CSV, or unpack the archive"},
        {"\xd0\xcf\x11\xe0", "it is a workbook or another office document. Save the sheet as CSV"},
        {"\x1f\x8b", "it is compressed with gzip. Unpack it first"},
        {"\xff\xfe", wideText},
        {"\xfe\xff", wideText},
        {"\0\0\xfe\xff"sv, wideText},
        {"\x89PNG", image},
        {"\xff\xd8\xff", image},
    }};
    for (const auto& [signature, cause] : signatures)
        if (bytes.starts_with(signature)) throw TableError(cause);
    if (bytes.substr(0, 4096).find('\0') != std::string_view::npos)
        throw TableError("it is binary data or UTF-16 text, where UTF-8 text or a .npy array is needed");
}

} // namespace

Table readTable(const QString& path, const TableOptions& options, Pacer& pacer) try {
    const auto file = std::make_shared<const FileBytes>(path, pacer);
    if (file->view().starts_with(npyMagic)) return readNpy(file->view(), file, options);
    refuseOtherFormats(file->view());
    return readText(file->view(), options, pacer);
} catch (const TableError& error) {
    throw readError(path, QString::fromUtf8(error.what()));
}

} // namespace lloyd
