#include "app/io/output_file.h"

#include "compute/core/text.h"

#include <lloyd/error.h>

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

#include <atomic>
#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <system_error>
#include <unistd.h>

namespace lloyd {
namespace {

std::atomic<int> namedDrafts = 0;

Error writeError(const QString& path, const QString& cause) {
    return Error(QStringLiteral("Cannot write \"%1\": %2.").arg(path, cause).toStdString());
}

/// Gives the system's own words for the call that has just failed, such as "no space left on device". Qt's
/// `errorString` loses them after a partial write, which is how a disk usually fills.
Error systemError(const QString& path) {
    const QString cause = QString::fromStdString(std::generic_category().message(errno));
    return writeError(path, cause.left(1).toLower() + cause.mid(1));
}

Error openError(const QString& path, const QFileDevice& file) {
    const QFileInfo target(path);
    const QFileInfo folder(target.path());
    if (target.isDir()) return writeError(path, "it is a folder");
    if (!folder.isDir()) return writeError(path, QStringLiteral("there is no folder \"%1\"").arg(target.path()));
    if (target.exists() && !target.isWritable()) return writeError(path, "the file is read-only");
    if (!folder.isWritable()) return writeError(path, "its folder is read-only. Choose another folder");
    return writeError(path, file.errorString());
}

bool isSameFile(const QString& path, const struct stat& other) {
    struct stat own = {};
    return stat(QFile::encodeName(path).constData(), &own) == 0 && S_ISREG(own.st_mode) && own.st_dev == other.st_dev &&
           own.st_ino == other.st_ino;
}

bool isSameFile(const QString& first, const QString& second) {
    struct stat other = {};
    return stat(QFile::encodeName(second).constData(), &other) == 0 && isSameFile(first, other);
}

/// Whether standard output or error has been redirected to this file.
bool isStandardStream(const QString& path) {
    struct stat stream = {};
    return (fstat(STDOUT_FILENO, &stream) == 0 && isSameFile(path, stream)) ||
           (fstat(STDERR_FILENO, &stream) == 0 && isSameFile(path, stream));
}

/// Throws if `fsync` or a similar call failed, unless the file system merely lacks that call.
void checkSaved(int status, const QString& path) {
    if (status != 0 && errno != EINVAL && errno != ENOTSUP && errno != ENOSYS) throw systemError(path);
}

} // namespace

OutputFile::NamedDraft::NamedDraft() {
    ++namedDrafts;
}

OutputFile::NamedDraft::~NamedDraft() {
    --namedDrafts;
}

bool OutputFile::anyDraftHasAName() {
    return namedDrafts > 0;
}

bool OutputFile::isDraft() const {
    return qobject_cast<QSaveFile*>(m_file.get()) != nullptr;
}

/// QSaveFile works with the absolute path, which a QString cannot hold if a folder on it is not named in UTF-8. Such a
/// folder is opened here, and Qt is given a path through its descriptor.
QString OutputFile::nameForQt() {
    std::error_code ignored;
    const auto real = std::filesystem::weakly_canonical("." / QFileInfo(m_path).filesystemFilePath(), ignored);
    if (QByteArrayView(real.native()).isValidUtf8()) return m_path;
    const std::string name = real.filename();
    if (!QByteArrayView(name).isValidUtf8()) throw writeError(m_path, "it links to a name that is not valid UTF-8");
    const int folder = open(real.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0 || !m_folder.open(folder, QIODevice::ReadOnly, QFile::AutoCloseHandle)) return m_path;
    return QStringLiteral("/proc/self/fd/%1/").arg(folder) + QString::fromStdString(name);
}

OutputFile::OutputFile(const QString& path, Pacer& pacer) : m_path(path), m_pacer(&pacer) {
    if (path.isEmpty()) throw Error("The output file has no name.");
    if (isStandardStream(path))
        throw writeError(
            path, "the program's own messages go to that file, and would be lost. Choose another name, or use a pipe");
    // QSaveFile would put a regular file in the place of a pipe or a device.
    if (const QFileInfo target(path); target.exists() && !target.isFile())
        m_file = std::make_unique<QFile>(path);
    else
        m_file = std::make_unique<QSaveFile>(nameForQt());
    if (!m_file->open(QIODevice::WriteOnly)) throw openError(path, *m_file);
    if (struct stat draft = {}; isDraft() && fstat(m_file->handle(), &draft) == 0 && draft.st_nlink > 0)
        m_named.emplace();
}

void OutputFile::requireRoom(double leastBytes) const {
    struct statvfs disk = {};
    // Some network and virtual file systems give a size of 0.
    if (!isDraft() || fstatvfs(m_file->handle(), &disk) != 0 || disk.f_blocks == 0) return;
    const double free = static_cast<double>(disk.f_bavail) * static_cast<double>(disk.f_frsize);
    if (leastBytes > free)
        throw writeError(m_path, QString::fromStdString("it would take at least " + byteSize(leastBytes) +
                                                        ", and the disk has " + byteSize(free) + " free"));
}

void OutputFile::write(QByteArrayView bytes) {
    constexpr qint64 chunkBytes = 4 << 20, writeBackBytes = 32 << 20;
    for (qint64 done = 0; done < bytes.size(); done += chunkBytes) {
        if (done > 0) m_pacer->poll();
        const qint64 count = std::min(chunkBytes, bytes.size() - done);
        if (m_file->write(bytes.data() + done, count) != count) throw systemError(m_path);
        if (m_unsavedBytes += count; m_unsavedBytes < writeBackBytes || !isDraft()) continue;
        // Not even a signal interrupts `fsync`, so write-back starts early and leaves it little to do.
        checkSaved(sync_file_range(m_file->handle(), 0, 0, SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE),
                   m_path);
        m_unsavedBytes = 0;
    }
}

void OutputFile::sync() {
    // QSaveFile::commit overlooks a failure of either step, and a network disk may say only now that it is full.
    if (!m_file->flush()) throw systemError(m_path);
    if (isDraft()) checkSaved(fsync(m_file->handle()), m_path);
}

void OutputFile::commit() {
    sync();
    if (!isDraft()) return m_file->close();
    if (!m_named) m_named.emplace(); // Qt links the draft under a temporary name, and then renames it.
    if (!static_cast<QSaveFile&>(*m_file).commit()) throw writeError(m_path, m_file->errorString());
    m_named.reset();
}

bool OutputFile::commitIfNew() {
    sync();
    // Unlike renaming, linking never replaces a file. Some file systems, such as FAT, have no links.
    if (isDraft() && linkat(AT_FDCWD, qPrintable(draftPath()), AT_FDCWD, QFile::encodeName(m_path).constData(),
                            AT_SYMLINK_FOLLOW) == 0) {
        m_file.reset();
        m_named.reset();
        return true;
    }
    if (QFileInfo(m_path).isFile()) return false;
    commit();
    return true;
}

QString OutputFile::draftPath() const {
    return QStringLiteral("/proc/self/fd/%1").arg(m_file->handle());
}

void writeFile(const QString& path, QByteArrayView bytes, Pacer& pacer) {
    OutputFile file(path, pacer);
    file.write(bytes);
    file.commit();
}

void writeFile(const QString& path, QByteArrayView bytes) {
    Pacer unwatched;
    writeFile(path, bytes, unwatched);
}

void makeFolder(const QString& path) {
    const QFileInfo folder(path);
    if (folder.exists() && !folder.isDir()) throw writeError(path, "it is a file, and a folder is needed");
    if (!QDir().mkpath(path)) throw writeError(path, "the folder cannot be made there");
}

void refuseToOverwrite(const QString& output, const QStringList& inputs) {
    for (const QString& input : inputs)
        if (isSameFile(output, input))
            throw writeError(output,
                             QStringLiteral("that would overwrite the input \"%1\". Choose another name").arg(input));
}

} // namespace lloyd
