#pragma once

#include <QTemporaryDir>

class QImage;

namespace lloyd {

class Pacer;

/// A new folder of numbered PNG files, which appears whole at `commit` or not at all. Every failure throws an `Error`
/// that names the cause.
class FrameFolder {
public:
    explicit FrameFolder(const QString& path);

    void add(const QImage& picture, Pacer& pacer);

    /// Returns the size of all its files in bytes.
    qint64 commit();

private:
    QString m_path;
    QTemporaryDir m_draft;
    int m_count = 0;
    qint64 m_bytes = 0;
};

} // namespace lloyd
