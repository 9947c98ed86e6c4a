#pragma once

#include <QByteArrayView>
#include <QFileDevice>
#include <QStringList>

#include <memory>

namespace lloyd {

/// A file that appears whole or not at all: until `commit`, whatever had its name is untouched. Every failure throws an
/// `Error` that names the file and the cause. A pipe or a device, such as /dev/stdout, is written directly.
class OutputFile {
public:
    explicit OutputFile(const QString& path);

    /// Throws if the disk has less room than this, so that long work does not end in a full disk.
    void requireRoom(double leastBytes) const;

    void write(QByteArrayView bytes);
    void commit();

private:
    std::unique_ptr<QFileDevice> m_file;
};

/// Writes a whole `OutputFile` at once.
void writeFile(const QString& path, QByteArrayView bytes);

/// Makes a folder, and those above it, unless it exists. Throws an `Error` if it cannot.
void makeFolder(const QString& path);

/// Throws an `Error` if `output` is one of `inputs`, under that name or through a link.
void refuseToOverwrite(const QString& output, const QStringList& inputs);

} // namespace lloyd
