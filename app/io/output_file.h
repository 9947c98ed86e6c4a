#pragma once

#include "compute/core/pacer.h"

#include <QByteArrayView>
#include <QFile>
#include <QStringList>

#include <memory>
#include <optional>

namespace lloyd {

/// A `QSaveFile` that throws, where each `Error` names the file and the cause. The bytes go to a temporary file, the
/// draft, and an earlier file of the same name is untouched until `commit`. A pipe or a device, such as /dev/stdout,
/// is written directly.
class OutputFile {
public:
    /// `pacer` is polled during a long `write`, and must outlive this object.
    OutputFile(const QString& path, Pacer& pacer);

    /// Throws if the disk has less free space than `leastBytes`, so that long work does not end in a full disk.
    void requireRoom(double leastBytes) const;

    void write(QByteArrayView bytes);

    /// Flushes the draft to the disk. Files that should appear together are all synced before any is committed.
    void sync();
    void commit();

    /// Commits unless a file has the name by now. In that case it returns false and keeps the draft.
    [[nodiscard]] bool commitIfNew();

    /// Returns a path at which the draft can be read after `sync`.
    QString draftPath() const;

    /// Whether killing the process now would leave a temporary file. Qt makes a draft with no name (`O_TMPFILE`) where
    /// the file system allows that. This function is safe in a signal handler.
    static bool anyDraftHasAName();

private:
    /// Counts towards `anyDraftHasAName` while it lives.
    struct NamedDraft {
        NamedDraft();
        ~NamedDraft();
        Q_DISABLE_COPY_MOVE(NamedDraft)
    };

    QString nameForQt();
    bool isDraft() const;

    QString m_path;
    Pacer* m_pacer;
    QFile m_folder; ///< Open only if `nameForQt` needs it.
    std::optional<NamedDraft> m_named;
    std::unique_ptr<QFileDevice> m_file;
    qint64 m_unsavedBytes = 0; ///< Written since write-back was last started.
};

/// Writes a whole `OutputFile` at once.
void writeFile(const QString& path, QByteArrayView bytes, Pacer& pacer);
void writeFile(const QString& path, QByteArrayView bytes);

/// Makes a folder, and those above it, unless it exists. Throws an `Error` if it cannot.
void makeFolder(const QString& path);

/// Throws an `Error` if `output` is one of `inputs`, under that name or through a link.
void refuseToOverwrite(const QString& output, const QStringList& inputs);

} // namespace lloyd
