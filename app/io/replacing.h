#pragma once

#include <lloyd/error.h>

#include <QSet>
#include <QStringList>

// A name that the program chose, such as that of a mask or of a file in a batch's folder, never replaces a file with
// other bytes unless the user agrees. Writing equal bytes loses nothing, so a command can be repeated.

namespace lloyd {

class OutputFile;
class Pacer;

/// The error for existing files that would have been overwritten. None of them was touched.
class NamesTaken : public Error {
public:
    /// `advice` is a sentence that says how to agree.
    NamesTaken(const QStringList& taken, const QString& advice);

    QStringList paths;
};

/// Lists the first few paths in quotation marks, and says how many more there are.
QString listOfFiles(const QStringList& paths);

/// The files that the user has agreed to overwrite.
struct Replacing {
    bool anything = false;
    QSet<QString> agreed = {};                                    ///< Names that the user typed, or was asked about.
    QString advice = "Export again to be asked about replacing."; ///< See `NamesTaken`.

    /// Returns the command line's policy, where `given` tells whether --force was given.
    static Replacing byForce(bool given);

    /// Whether `path` leads to an existing file that the user has not agreed to overwrite.
    bool protects(const QString& path) const;

    /// Whether the file at `path` is protected, and differs from `bytes`, or from the draft of `file`.
    bool forbids(const QString& path, const QByteArray& bytes, Pacer& pacer) const;
    bool forbids(const QString& path, OutputFile& file, Pacer& pacer) const;

    /// Throws `NamesTaken`, unless `paths` is empty.
    void refuse(const QStringList& paths) const;

    /// Commits `file`, whose name is `path`, or throws `NamesTaken` if a protected file has appeared there.
    void commit(const QString& path, OutputFile& file, Pacer& pacer) const;
};

} // namespace lloyd
