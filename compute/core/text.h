#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lloyd {

/// "1,234,567".
std::string grouped(std::uint64_t number);

/// "1 row", "1,200 rows".
std::string counted(std::uint64_t number, std::string_view noun);

/// "512 B", "1.5 GB": decimal units, to three digits at most.
std::string byteSize(double bytes);

} // namespace lloyd
