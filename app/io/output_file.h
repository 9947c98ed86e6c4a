#pragma once

#include <QByteArrayView>
#include <QSaveFile>
#include <QStringList>

namespace lloyd {

/// A file that appears whole or not at all: until `commit`, whatever had its name is untouched. Every failure throws an
/// `Error` that names the file and the cause.
class OutputFile {
public:
    explicit OutputFile(const QString& path);

    void write(QByteArrayView bytes);
    void commit();

private:
    QSaveFile m_file;
};

/// Writes a whole `OutputFile` at once.
void writeFile(const QString& path, QByteArrayView bytes);

/// Throws an `Error` if `output` is one of `inputs`, under that name or through a link.
void refuseToOverwrite(const QString& output, const QStringList& inputs);

} // namespace lloyd
