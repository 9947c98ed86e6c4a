#include "app/io/checksum.h"

#include "app/io/input_file.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace lloyd {

QString checksumOf(const QString& path, Pacer& pacer) {
    if (const QFileInfo info(path); info.exists() && !info.isFile() && !info.isDir())
        throw readError(path, "a scene needs its data in an ordinary file, and this is a pipe or a device");
    QFile file(path);
    openInput(file);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    while (!file.atEnd()) {
        pacer.poll();
        const QByteArray bytes = file.read(1 << 20);
        if (bytes.isEmpty()) throw readError(path, file.errorString());
        hash.addData(bytes);
    }
    return hash.result().toHex();
}

} // namespace lloyd
