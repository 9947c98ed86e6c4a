#pragma once

#include "app/report/table_result.h"

namespace lloyd {

/// How to get a result again, in the folder of its data.
struct Repeat {
    QString explanation;
    QString command; ///< For a POSIX shell. It names files without their folders.
};

/// Gives a `cluster` command wherever its options can say all that decided the run, and otherwise a `replay` command.
/// Where the table was read by a scene's decisions, it reads the file again to find options that lead to the same ones.
Repeat repeatOf(const TableResult& result, Pacer& pacer);

/// Quotes a word for a POSIX shell, if it needs that.
QString shellWord(const QString& word);

} // namespace lloyd
