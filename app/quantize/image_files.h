#pragma once

#include "app/images/indexed_image.h"
#include "app/io/replacing.h"

namespace lloyd {

/// The files of one quantized image. All are made in memory before any is written, since only then are the masks' names
/// known, and whether an existing file has the same bytes.
class ImageFiles {
public:
    ImageFiles(const QString& path, const QByteArray& bytes);

    /// Adds the masks of `image`, as FOLDER/NAME-01-rrggbb.png and so on, where NAME is that of the image's file.
    void addMasks(const IndexedImage& image, const QString& folder, Pacer& pacer);

    QStringList maskPaths() const;

    /// The total size of the files, in bytes.
    qint64 size() const;

    /// Throws an `Error` if a mask would overwrite one of `inputs`, and `NamesTaken` if `replacing` forbids any file.
    void check(const QStringList& inputs, const Replacing& replacing, Pacer& pacer) const;

    /// Writes the masks and then the image, to `output`, which was opened with its path. Call `check` first.
    void write(OutputFile& output, const Replacing& replacing, Pacer& pacer) const;

    /// Returns a note if the masks leave out an animation's frames, and one if their folder holds older masks of the
    /// same image name.
    QStringList maskNotes() const;

private:
    struct File {
        QString path;
        QByteArray bytes;
    };

    QString name() const;
    QStringList staleMaskNotes() const;

    File m_image;
    QString m_masksFolder;
    std::vector<File> m_masks;
    bool m_masksLackFrames = false;
};

/// Returns the files in `folder` that are named like masks, keyed by the NAME of their image.
QHash<QString, QStringList> masksIn(const QString& folder);

} // namespace lloyd
