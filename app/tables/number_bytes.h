#pragma once

#include <QtEndian>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>
#include <string>

// The text and binary forms of numbers in the files that the app writes.

namespace lloyd {

/// The length of "0.0,", the shortest float with its delimiter.
constexpr std::size_t shortestFloatText = 4;

/// Appends the shortest text that reads back as this `T`, and then `after`. A float is NaN, or has a point or an
/// exponent: otherwise a first row of 0, 1, 2 could pass for a header.
template <typename T>
void appendNumber(std::string& text, T value, char after) {
    std::array<char, 32> digits{};
    char* const begin = digits.data();
    char* end = std::to_chars(begin, begin + digits.size(), value).ptr;
    if constexpr (std::is_floating_point_v<T>) {
        if (std::isnan(value))
            end = std::copy_n("NaN", 3, begin); // NumPy, pandas and R all read this spelling.
        else if (std::none_of(begin, end, [](char letter) { return letter == '.' || letter == 'e'; }))
            end = std::copy_n(".0", 2, end);
    }
    *end++ = after;
    text.append(begin, static_cast<std::size_t>(end - begin));
}

template <typename Stored, typename T>
std::string littleEndianBytes(std::span<const T> values) {
    std::string bytes(values.size() * sizeof(Stored), '\0');
    for (std::size_t i = 0; i < values.size(); ++i)
        qToLittleEndian(static_cast<Stored>(values[i]), &bytes[i * sizeof(Stored)]);
    return bytes;
}

} // namespace lloyd
