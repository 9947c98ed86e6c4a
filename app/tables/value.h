#pragma once

#include <cstdint>
#include <string_view>

namespace lloyd {

enum class ValueType : std::uint8_t { Empty, Text, Integer, Number, Boolean, Date, DateTime, Time };

/// A cell of a typed format.
struct Value {
    ValueType type = ValueType::Empty;
    std::string_view text = {}; ///< The text in the user's file, whatever the type.
    double number = 0;          ///< The value of a `Number` or an `Integer`.
    /// An integer, a boolean, or the microseconds since 1970 of a date, or since midnight of a time.
    std::int64_t whole = 0;
};

constexpr std::int64_t microsecondsPerDay = 86'400'000'000;

} // namespace lloyd
