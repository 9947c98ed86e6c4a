#include "app/io/input_file.h"

#include <QFileInfo>

#include <algorithm>
#include <cerrno>
#include <unistd.h>

namespace lloyd {

Error readError(const QString& path, const QString& cause) {
    return Error(QStringLiteral("Cannot read \"%1\": %2.").arg(path, cause).toStdString());
}

void openInput(QFile& file) {
    const QString path = file.fileName();
    if (QFileInfo(path).isDir()) throw readError(path, "it is a folder, not a file");
    if (!path.isEmpty() && file.open(QIODevice::ReadOnly)) return;
    const int cause = access(QFile::encodeName(path).constData(), R_OK) == 0 ? 0 : errno;
    if (cause == ENOENT && QFileInfo(path).path().contains(QChar::ReplacementCharacter))
        throw readError(path, "the name of a folder above it is not valid UTF-8. Rename that folder");
    if (cause == ENOENT && path.contains(QChar::ReplacementCharacter))
        throw readError(path, "its name is not valid UTF-8. Rename it");
    if (cause == ENOENT || cause == ENOTDIR) throw readError(path, "there is no such file");
    throw readError(path, cause == EACCES ? "you have no permission to read it" : file.errorString());
}

bool isText(const QByteArray& bytes) {
    return std::ranges::all_of(bytes, [](unsigned char byte) { return byte >= ' ' || (byte >= '\t' && byte <= '\r'); });
}

QByteArray readToEnd(QIODevice& device, Pacer& pacer) {
    QByteArray bytes;
    bytes.reserve(device.bytesAvailable());
    for (QByteArray part; !(part = device.read(1 << 20)).isEmpty(); pacer.poll()) bytes += part;
    return bytes;
}

} // namespace lloyd
