#pragma once

#include <QtGlobal>

namespace lloyd {

/// Has a small process hold a file open for as long as this object lives, or this process.
///
/// The system may take a second to free a few gigabytes, and whoever lets go of a deleted file last must wait for that,
/// even a process that has been killed. With a keeper it is never we who wait. If none can be started, we do.
class FileKeeper {
public:
    explicit FileKeeper(int descriptor);
    ~FileKeeper();
    Q_DISABLE_COPY_MOVE(FileKeeper)

private:
    int m_leash = -1; ///< One end of a pipe. The keeper reads the other, and ends when this one is closed.
};

} // namespace lloyd
