#pragma once

#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <string>

// How the values of typed formats are spelt as cells. The Parquet module uses this too, so it needs no Qt.

namespace lloyd {

/// Formats a number in the fewest digits that read back the same, with an exponent only if very large or small.
template <std::floating_point T>
std::string spellNumber(T value) {
    std::array<char, 48> digits{};
    const bool plain = value == 0 || (std::abs(value) >= T(1e-5) && std::abs(value) < T(1e15));
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, format).ptr};
}

/// Formats a number with leading zeros, to at least `digits` digits.
inline std::string padded(long long number, std::size_t digits) {
    std::string text = std::to_string(number);
    return number < 0 || text.size() >= digits ? text : text.insert(0, digits - text.size(), '0');
}

/// Formats a time of day as "13:05:09" or "13:05:09.25".
inline std::string spellTime(std::chrono::nanoseconds sinceMidnight) {
    const std::chrono::hh_mm_ss time(sinceMidnight);
    std::string text = padded(time.hours().count(), 2) + ':' + padded(time.minutes().count(), 2) + ':' +
                       padded(time.seconds().count(), 2);
    if (time.subseconds().count() == 0) return text;
    text += '.' + padded(time.subseconds().count(), 9);
    return text.erase(text.find_last_not_of('0') + 1);
}

/// Formats a date as "2024-01-31".
inline std::string spellDate(std::chrono::sys_days day) {
    const std::chrono::year_month_day date(day);
    return padded(static_cast<int>(date.year()), 4) + '-' + padded(static_cast<unsigned>(date.month()), 2) + '-' +
           padded(static_cast<unsigned>(date.day()), 2);
}

/// Appends text as a cell of RFC 4180 in quotation marks, which is what marks it as text in a typed table.
inline void appendQuoted(std::string& line, std::string_view text) {
    line += '"';
    for (std::size_t mark = 0; (mark = text.find('"')) != std::string_view::npos; text.remove_prefix(mark + 1))
        line.append(text.substr(0, mark + 1)) += '"';
    line.append(text) += '"';
}

} // namespace lloyd
