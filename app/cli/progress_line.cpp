#include "app/cli/progress_line.h"

#include <iostream>
#include <unistd.h>

namespace lloyd::cli {

using namespace std::chrono_literals;

ProgressLine::ProgressLine() : m_onTerminal(isatty(STDERR_FILENO) == 1), m_next(Clock::now() + 300ms) {}

void ProgressLine::show(const std::string& text) {
    std::string line = '\r' + text;
    if (text.size() < m_shownLength) line.append(m_shownLength - text.size(), ' ');
    std::cerr << line;
    m_shownLength = text.size();
    m_next = Clock::now() + 100ms;
}

void ProgressLine::clear() {
    if (m_shownLength > 0) std::cerr << '\r' + std::string(m_shownLength, ' ') + '\r';
    m_shownLength = 0;
}

} // namespace lloyd::cli
