#include "gui/shell/incoming.h"

#include "app/formats/images/image_format.h"
#include "app/formats/registry.h"
#include "app/io/input_file.h"

#include <QDir>
#include <QMimeData>
#include <QUrl>

namespace lloyd {
namespace {

constexpr const char* pngType = "image/png";

FileType typeOfContent(const QByteArray& start) {
    const bool wideText = start.startsWith("\xff\xfe") || start.startsWith("\xfe\xff");
    if (wideText || startsLikeATable(start.toStdString())) return FileType::Table;
    if (!isText(start) || start.startsWith('<')) return FileType::Image;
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
    if (QDir::match(tableFilePatterns() + " *.xls *.xls? *.numbers", info.fileName())) return FileType::Table;
    QFile file(path);
    // Only regular files are sniffed, since bytes read from a pipe would be lost to its reader.
    return info.isFile() && file.open(QIODevice::ReadOnly) ? typeOfContent(file.read(512)) : FileType::Image;
}

QString filterOf(FileType type) {
    if (type == FileType::Scene) return "Scenes (*.lloyd)";
    return type == FileType::Table ? "Tables (" + tableFilePatterns() + ')' : "Images (" + imageFilePatterns() + ')';
}

QString filterOfAllKinds() {
    return QString("Tables, images and scenes (%1 %2 *.lloyd);;%3;;%4;;%5")
        .arg(tableFilePatterns(), imageFilePatterns(), filterOf(FileType::Table), filterOf(FileType::Image),
             filterOf(FileType::Scene));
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
