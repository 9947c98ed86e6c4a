#include "gui/export/frame_folder.h"

#include "app/formats/images/qt_images.h"
#include "app/io/output_file.h"

#include <lloyd/error.h>

namespace lloyd {
namespace {

Error folderError(const QString& path, const QString& cause) {
    return Error(QString("Cannot make the folder \"%1\": %2.").arg(path, cause).toStdString());
}

} // namespace

FrameFolder::FrameFolder(const QString& path) : m_path(path), m_draft(path + ".XXXXXX") {
    if (QFileInfo::exists(path)) throw folderError(path, "that name is taken. Choose a new one");
    if (const QFileInfo parent(QFileInfo(path).path()); parent.isDir() && !parent.isWritable())
        throw folderError(path, "its folder is read-only. Choose another folder");
    // Frames go in a subfolder, since a temporary folder is readable by its owner alone.
    if (!m_draft.isValid() || !QDir(m_draft.path()).mkdir("frames")) throw folderError(path, m_draft.errorString());
}

void FrameFolder::add(const QImage& picture, Pacer& pacer) {
    const QByteArray bytes = encodePng(picture, pacer);
    writeFile(m_draft.filePath(QString("frames/frame-%1.png").arg(++m_count, 5, 10, QChar('0'))), bytes, pacer);
    m_bytes += bytes.size();
}

qint64 FrameFolder::commit() {
    if (!QDir().rename(m_draft.filePath("frames"), m_path)) throw folderError(m_path, "that name has been taken");
    m_draft.remove();
    return m_bytes;
}

} // namespace lloyd
