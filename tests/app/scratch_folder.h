#pragma once

#include <QDirIterator>
#include <QFile>
#include <QMap>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <csignal>
#include <sys/resource.h>
#include <unistd.h>

namespace lloyd::test {

/// A folder that lasts for one test.
class ScratchFolder : public QTemporaryDir {
public:
    /// Makes a file in the folder and returns its path.
    QString add(const QString& name, const QByteArray& bytes) const {
        QFile file(filePath(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) qFatal("Cannot write a test file.");
        return file.fileName();
    }
};

inline QByteArray contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// The contents of every file in a folder and below it, by path.
inline QMap<QString, QByteArray> snapshotOf(const ScratchFolder& folder) {
    QMap<QString, QByteArray> files;
    for (QDirIterator each(folder.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); each.hasNext();) {
        const QString path = each.next();
        files[QDir(folder.path()).relativeFilePath(path)] = contentsOf(path);
    }
    return files;
}

/// Leaves out what a killed process may leave: a file or a folder called NAME.XXXXXX, with six random letters.
inline QMap<QString, QByteArray> withoutDrafts(QMap<QString, QByteArray> files) {
    static const QRegularExpression draft(R"(\.[a-zA-Z]{6}(/|$))");
    files.removeIf([](const auto& file) { return file.key().contains(draft); });
    return files;
}

/// While it lives, no file can grow past a few bytes. The write that tries fails as on a full disk, or calls `handler`.
class FullDisk {
public:
    static constexpr const char* cause = "file too large";

    explicit FullDisk(rlim_t bytes = 10, sighandler_t handler = SIG_IGN) : m_handler(std::signal(SIGXFSZ, handler)) {
        getrlimit(RLIMIT_FSIZE, &m_usual);
        const rlimit small = {bytes, m_usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &m_usual);
        std::signal(SIGXFSZ, m_handler);
    }
    Q_DISABLE_COPY_MOVE(FullDisk)

private:
    sighandler_t m_handler;
    rlimit m_usual = {};
};

/// Makes file permissions apply while it lives, by acting as the user "nobody" if the tests run as root.
class OrdinaryUser {
public:
    OrdinaryUser() : m_wasRoot(geteuid() == 0 && setresuid(nobody, nobody, 0) == 0) {}
    ~OrdinaryUser() {
        if (m_wasRoot && setresuid(0, 0, 0) != 0) qFatal("Cannot return to the original user.");
    }
    Q_DISABLE_COPY_MOVE(OrdinaryUser)

private:
    static constexpr uid_t nobody = 65534;
    bool m_wasRoot;
};

} // namespace lloyd::test
