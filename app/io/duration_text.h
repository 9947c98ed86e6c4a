#pragma once

#include <string>

namespace lloyd {

/// Formats a time as "12.7 µs", "1.55 ms" or "2.1 s".
std::string duration(double milliseconds);

} // namespace lloyd
