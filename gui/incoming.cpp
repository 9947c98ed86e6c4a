#include "gui/incoming.h"

#include <QDir>
#include <QMimeData>
#include <QUrl>

namespace lloyd {
namespace {

constexpr const char* pngType = "image/png";

} // namespace

QString localFile(const QMimeData& mime) {
    for (const QUrl& url : mime.urls())
        if (url.isLocalFile()) return url.toLocalFile();
    return {};
}

bool isScene(const QString& path) {
    return path.endsWith(".lloyd", Qt::CaseInsensitive);
}

DataRecipe recipeOfFile(const QString& path) {
    if (QDir::match(tableFilePatterns(), QFileInfo(path).fileName())) return TableFile{{path}};
    return ImageFile{{path}};
}

QString tableFilePatterns() {
    return "*.csv *.tsv *.tab *.txt *.dat *.data *.npy";
}

bool offersData(const QMimeData& mime) {
    return mime.hasFormat(pngType) || mime.hasImage() || !localFile(mime).isEmpty();
}

std::optional<DataRecipe> recipeFrom(const QMimeData& mime) {
    if (const QString path = localFile(mime); !path.isEmpty()) return recipeOfFile(path);
    // Asking for the image would have Qt decode it here, on the GUI thread.
    if (mime.hasFormat(pngType)) return PastedImage{.encoded = mime.data(pngType)};
    if (mime.hasImage()) return PastedImage{.image = mime.imageData().value<QImage>()};
    return std::nullopt;
}

} // namespace lloyd
