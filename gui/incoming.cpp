#include "gui/incoming.h"

#include <QDir>
#include <QMimeData>
#include <QUrl>

#include <algorithm>

namespace lloyd {
namespace {

constexpr const char* pngType = "image/png";

FileType typeOfContent(const QByteArray& start) {
    // An array, text with a UTF-16 or UTF-32 byte order mark, and workbooks old and new.
    for (const char* signature : {"\x93NUMPY", "\xff\xfe", "\xfe\xff", "\xd0\xcf\x11\xe0", "PK\x03\x04"})
        if (start.startsWith(signature)) return FileType::Table;
    const auto isText = [](unsigned char byte) { return byte >= ' ' || (byte >= '\t' && byte <= '\r'); };
    if (!std::ranges::all_of(start, isText) || start.startsWith('<')) return FileType::Image;
    return start.trimmed().startsWith('{') ? FileType::Scene : FileType::Table;
}

} // namespace

QString localFile(const QMimeData& mime) {
    for (const QUrl& url : mime.urls())
        if (url.isLocalFile()) return url.toLocalFile();
    return {};
}

FileType typeOfFile(const QString& path) {
    const QFileInfo info(path);
    if (QDir::match("*.lloyd", info.fileName())) return FileType::Scene;
    if (QDir::match(imageFilePatterns(), info.fileName())) return FileType::Image;
    if (QDir::match(tableFilePatterns() + " *.xls *.xls? *.ods *.numbers", info.fileName())) return FileType::Table;
    QFile file(path);
    // Bytes that were taken from a pipe would be missing for its reader.
    return info.isFile() && file.open(QIODevice::ReadOnly) ? typeOfContent(file.read(512)) : FileType::Image;
}

QString tableFilePatterns() {
    return "*.csv *.tsv *.tab *.txt *.dat *.data *.npy";
}

bool offersData(const QMimeData& mime) {
    return mime.hasFormat(pngType) || mime.hasImage() || !localFile(mime).isEmpty();
}

std::optional<PastedImage> imageFrom(const QMimeData& mime) {
    // Asking for the image would have Qt decode it here, on the GUI thread.
    if (mime.hasFormat(pngType)) return PastedImage{.encoded = mime.data(pngType)};
    if (mime.hasImage()) return PastedImage{.image = mime.imageData().value<QImage>()};
    return std::nullopt;
}

} // namespace lloyd
