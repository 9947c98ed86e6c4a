#pragma once

#include <thread>

namespace lloyd {

/// For the time in which a window that has closed waits for its worker. If it still lives after a tenth of a second, it
/// ends the process, as soon as that leaves no temporary file.
class ExitDeadline {
public:
    explicit ExitDeadline(int status);

private:
    std::jthread m_thread;
};

} // namespace lloyd
