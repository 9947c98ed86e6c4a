#include "compute/core/text.h"

#include <array>
#include <charconv>

namespace lloyd {

std::string grouped(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t position = text.size(); position > 3; position -= 3) text.insert(position - 3, 1, ',');
    return text;
}

std::string counted(std::uint64_t number, std::string_view noun) {
    return grouped(number).append(" ").append(noun).append(number == 1 ? "" : "s");
}

std::string byteSize(double bytes) {
    constexpr std::array units{" B", " kB", " MB", " GB", " TB", " PB"};
    std::size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit) bytes /= 1000;
    std::array<char, 32> digits{};
    char* end = std::to_chars(digits.data(), digits.data() + digits.size(), bytes, std::chars_format::general, 3).ptr;
    return std::string(digits.data(), end) + units[unit];
}

} // namespace lloyd
