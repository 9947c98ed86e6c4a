#pragma once

#include <chrono>
#include <string>

namespace lloyd::cli {

/// A line on standard error that is rewritten in place. It shows only on a terminal, and only after 300 ms.
class ProgressLine {
public:
    ProgressLine();
    ~ProgressLine() { clear(); }

    /// Whether it is time to call `show`.
    bool due() const { return m_onTerminal && Clock::now() >= m_next; }
    void show(const std::string& text);
    void clear();

private:
    using Clock = std::chrono::steady_clock;

    bool m_onTerminal;
    Clock::time_point m_next;
    std::size_t m_shownLength = 0;
};

} // namespace lloyd::cli
