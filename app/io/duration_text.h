#pragma once

#include <string>

namespace lloyd {

/// "12.7 µs", "1.55 ms", "2.1 s".
std::string duration(double milliseconds);

} // namespace lloyd
