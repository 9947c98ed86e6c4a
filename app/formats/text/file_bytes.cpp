#include "app/formats/text/file_bytes.h"

#include "app/tables/table_error.h"
#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/portable.h"
#include "compute/core/text.h"

#include <QFile>

#include <algorithm>
#include <cerrno>
#include <unistd.h>

namespace lloyd {
namespace {

constexpr std::size_t partSize = 1 << 18;
constexpr std::size_t startSize = 4 << 20;

void refuseOtherFormats(std::string_view start) {
    constexpr auto image = "it is an image, not a table";
    constexpr auto markup = "it is a workbook or a page in XML or HTML. Open it in a spreadsheet, and save it as CSV";
    constexpr std::array<std::pair<std::string_view, const char*>, 7> signatures{{
        {"<?xml", markup},
        {"<html", markup},
        {"<table", markup},
        {"<!doctype", markup},
        {"%PDF-", "it is a PDF document, not a table"},
        {"\x89PNG", image},
        {"\xff\xd8\xff", image},
    }};
    const QByteArray first = QByteArrayView(start.substr(0, 64)).trimmed().toByteArray().toLower();
    for (const auto& [signature, cause] : signatures)
        if (first.startsWith(QByteArrayView(signature).toByteArray().toLower())) throw TableError(cause);
}

/// A stray zero byte in a cell does not make a file binary.
bool isBinary(std::string_view start) {
    start = start.substr(0, 4096);
    const auto isControl = [](unsigned char letter) { return letter < '\t' || (letter > '\r' && letter < ' '); };
    return start.find('\0') != std::string_view::npos &&
           std::ranges::count_if(start, isControl) * 25 > std::ssize(start);
}

} // namespace

FileBytes::FileBytes(QIODevice& device) : m_device(&device), m_part(partSize), m_encoding(utf8Name) {
    append(readPart());
}

FileBytes::FileBytes(QIODevice& device, const std::optional<std::string>& givenEncoding)
    : m_device(&device), m_part(partSize) {
    const std::string_view first = readPart();
    refuseOtherFormats(first);
    const std::optional<std::string> marked = markedEncoding(first);
    m_hasByteOrderMark = marked.has_value();
    useEncoding(marked ? marked : givenEncoding);
    append(first);
    while (!m_complete && m_size < startSize) append(readPart());
    if (!m_encoding) useEncoding(detectedEncoding(text()));
    refuseOtherFormats(text());
    if (isBinary(text()))
        throw TableError("it is binary data, in no format that holds a table. If it is text, give --encoding");
}

void FileBytes::readRest(Pacer& pacer) {
    const auto fileSize = static_cast<double>(m_device->size()); // 0 for a pipe.
    if (!m_complete) reserve(static_cast<std::size_t>(expectedSize() * (m_decoder ? 1.05 : 1)) + partSize);
    if (!m_complete && !m_decoder) readOnAllThreads(pacer);
    while (!m_complete) {
        append(readPart());
        pacer.report(Phase::Preparation, fileSize > 0 ? std::min(1.0, static_cast<double>(m_sizeRead) / fileSize) : 0);
    }
    if (!m_encoding) useEncoding(detectedEncoding(text()));
}

double FileBytes::expectedSize() const {
    const auto size = static_cast<double>(m_size);
    if (m_complete) return size;
    return std::max(size, size / static_cast<double>(m_sizeRead) * static_cast<double>(m_device->size()));
}

std::string_view FileBytes::text() const {
    std::string_view text = bytes();
    const std::string_view mark = "\ufeff";
    while (text.starts_with(mark)) text.remove_prefix(mark.size());
    if (m_complete) return text.ends_with('\x1a') ? text.substr(0, text.size() - 1) : text;
    const std::size_t lastLineEnd = text.find_last_of("\r\n");
    return lastLineEnd == std::string_view::npos ? text : text.substr(0, lastLineEnd + 1);
}

/// Reads as far as a plain file now reaches. One thread could neither copy nor fault in the pages as fast as the page
/// cache or an SSD delivers them.
void FileBytes::readOnAllThreads(Pacer& pacer) {
    auto* file = qobject_cast<QFile*>(m_device);
    if (!file || file->isSequential() || file->handle() < 0) return;
    const qint64 start = file->pos();
    const auto size = std::min<std::size_t>(std::max<qint64>(file->size() - start, 0), m_buffer.size() - m_size);
    // A piece is one of the buffer's huge pages, since two threads that faulted in the same one would both clear it.
    // With a grain of one piece, the first poll comes soon even from a slow disk.
    constexpr std::size_t piece = 2 << 20;
    parallelFor(divideUp(m_size + size, piece), 1, pacer, Phase::Preparation, [&](std::size_t index, std::size_t) {
        const std::size_t end = std::clamp((index + 1) * piece, m_size, m_size + size) - m_size;
        for (std::size_t begin = std::max(index * piece, m_size) - m_size; begin < end;) {
            const auto count = pread(file->handle(), &m_buffer[m_size + begin], end - begin, start + begin);
            if (count == 0) throw TableError("it was cut short while it was being read");
            if (count < 0 && errno != EINTR) throw TableError(qt_error_string().toStdString());
            begin += std::max<ssize_t>(count, 0);
        }
    });
    m_size += size;
    m_sizeRead += size;
    if (!file->seek(start + static_cast<qint64>(size))) throw TableError(file->errorString().toStdString());
}

std::string_view FileBytes::readPart() {
    std::size_t size = 0;
    while (size < partSize && !m_complete) {
        const qint64 count = m_device->read(m_part.data() + size, static_cast<qint64>(partSize - size));
        if (count < 0) throw TableError(m_device->errorString().toStdString());
        size += static_cast<std::size_t>(count);
        m_complete = count == 0;
    }
    m_sizeRead += size;
    return {m_part.data(), size};
}

void FileBytes::append(std::string_view part) {
    const QByteArray utf8 = m_decoder ? (*m_decoder)(part) : QByteArray();
    if (m_decoder) part = {utf8.constData(), static_cast<std::size_t>(utf8.size())};
    if (m_size + part.size() > m_buffer.size()) reserve(std::max(m_size + part.size(), m_size + m_size / 2));
    std::ranges::copy(part, m_buffer.data() + m_size);
    m_size += part.size();
}

void FileBytes::reserve(std::size_t capacity) {
    if (capacity <= m_buffer.size()) return;
    requireHostMemory(static_cast<double>(capacity), "a table of " + byteSize(static_cast<double>(capacity)));
    Buffer<char> larger(capacity);
    std::ranges::copy(bytes(), larger.data());
    m_buffer = std::move(larger);
}

/// Converts what has been read, and has `append` convert the rest.
void FileBytes::useEncoding(std::optional<std::string> encoding) {
    m_encoding = std::move(encoding);
    if (!m_encoding || m_encoding == utf8Name) return;
    m_decoder.emplace(*m_encoding);
    const Buffer<char> raw = std::exchange(m_buffer, {});
    const std::string_view read(raw.data(), std::exchange(m_size, 0));
    reserve(read.size() + read.size() / 20);
    for (std::size_t offset = 0; offset < read.size(); offset += partSize) append(read.substr(offset, partSize));
}

} // namespace lloyd
