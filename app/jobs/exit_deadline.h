#pragma once

#include <thread>

namespace lloyd {

/// Bounds how long a closed window waits for its worker. If this object still exists after a tenth of a second, it ends
/// the process as soon as that would leave no temporary file behind.
class ExitDeadline {
public:
    explicit ExitDeadline(int status);

private:
    std::jthread m_thread;
};

} // namespace lloyd
