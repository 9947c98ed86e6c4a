#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lloyd {

/// Formats a number with thousands separators: "1,234,567".
std::string grouped(std::uint64_t number);

/// Formats a count with its noun: "1 row", "1,200 rows".
std::string counted(std::uint64_t number, std::string_view noun);

/// Formats a size in decimal units, to at most three digits: "512 B", "1.5 GB".
std::string byteSize(double bytes);

} // namespace lloyd
