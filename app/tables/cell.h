#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Functions that interpret the UTF-8 text of one cell.

namespace lloyd {

constexpr bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// The finite number that the whole of `text` spells, with a decimal point.
inline std::optional<double> parseNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

/// The number in a cell as people format it: 1.234,5 or 1'234.5, −3 or (3) or 3-, $5, 12% (which is 12). It is
/// infinite if it is too large for a double, and NaN if the cell holds no number with this decimal mark.
double anyNumberIn(std::string_view text, char decimal);

/// Like `anyNumberIn`, with a fast path for plain digits and a decimal mark. Up to 15 digits are exact in a double, as
/// is the power of ten, so the one division rounds correctly.
inline double numberIn(std::string_view text, char decimal) {
    static constexpr std::array powers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    const std::size_t first = text.starts_with('-') ? 1 : 0;
    if (text.empty() || text.size() - first > powers.size() || !isDigit(text.back())) return anyNumberIn(text, decimal);
    std::int64_t digits = 0;
    std::size_t places = 0;
    for (std::size_t i = first; i < text.size(); ++i) {
        if (isDigit(text[i]))
            digits = digits * 10 + (text[i] - '0');
        else if (text[i] == decimal && places == 0)
            places = text.size() - 1 - i;
        else
            return anyNumberIn(text, decimal);
    }
    const double magnitude = places == 0 ? static_cast<double>(digits) : static_cast<double>(digits) / powers[places];
    return first == 1 ? -magnitude : magnitude;
}

/// Whether the number in the cell comes with a currency or per cent sign.
bool hasUnitSign(std::string_view text);

/// Whether the cell is empty, or a marker such as NA, NaN, null, #N/A or inf.
bool isMissing(std::string_view text);

enum class CellKind {
    Missing,
    Numeric, ///< A number, with one decimal mark or the other.
    Word,    ///< Anything else, dates included.
};

CellKind kindOf(std::string_view text);

inline bool isNumeric(std::string_view text) {
    return kindOf(text) == CellKind::Numeric;
}

inline bool isWord(std::string_view text) {
    return kindOf(text) == CellKind::Word;
}

/// Whether the cell is digits alone.
bool isWhole(std::string_view text);

/// Whether the cell is a date, a time of day or both, in any usual order.
bool isDate(std::string_view text);

} // namespace lloyd
