#pragma once

#include <QFile>
#include <QTemporaryDir>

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
